#include "server/cli/suggest.h"

#include <ctype.h>
#include <string.h>

#include "common/base/numbers.h"

enum {
    WORD_MAX = 40,     /* letters that are compared */
    PART_MIN = 3,      /* letters that must be typed for a part to stand for the whole */
    PART_DISTANCE = 2, /* a part is as near as this many slips */
    LETTERS_PER_SLIP = 4,
};

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The least count of letters added, dropped, changed or swapped with a neighbour. */
static int edit_distance(const char *a, const char *b)
{
    int rows = (int)strnlen(a, WORD_MAX), cols = (int)strnlen(b, WORD_MAX);
    int cost[WORD_MAX + 1][WORD_MAX + 1] = {{}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= cols; j++) {
            int least = i + j;
            if (i && j) {
                least = cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]);
                least = MIN(least, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[rows][cols];
}

Suggestion suggestion_start(const char *typed)
{
    return (Suggestion){.typed = typed, .distance = WORD_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *known)
{
    const char *typed = suggestion->typed;
    int length = (int)strnlen(typed, WORD_MAX);
    int distance = edit_distance(typed, known);
    bool is_part = length >= PART_MIN && (strcasestr(known, typed) || strcasestr(typed, known));
    if (is_part) distance = MIN(distance, PART_DISTANCE);
    bool near = is_part || (distance < length && distance <= 1 + length / LETTERS_PER_SLIP);
    if (near && distance < suggestion->distance) {
        suggestion->best = known;
        suggestion->distance = distance;
    }
}
