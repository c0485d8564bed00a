#include "common/scenes/snake/rules.h"

#include <stdlib.h>

#include "common/base/numbers.h"

enum {
    START_LENGTH = 4,
    START_SQUARE = FIELD_ROWS / 2 * FIELD_COLS + FIELD_COLS / 4,
    FIRST_APPLE_SQUARES_AHEAD = FIELD_COLS / 2,
    SLOWEST_TICKS = 17,
    FASTEST_TICKS = 11,
    APPLES_A_TICK = 4,
};

int field_neighbour(int square, Heading heading)
{
    int col = square % FIELD_COLS + (heading == HEADING_RIGHT) - (heading == HEADING_LEFT);
    int row = square / FIELD_COLS + (heading == HEADING_DOWN) - (heading == HEADING_UP);
    bool inside = col >= 0 && col < FIELD_COLS && row >= 0 && row < FIELD_ROWS;
    return inside ? row * FIELD_COLS + col : NO_SQUARE;
}

bool serpent_covers(const Serpent *serpent, int square)
{
    return serpent->entered[square] > serpent->moves - serpent->length;
}

static int pick_free_square(Serpent *serpent)
{
    int squares[FIELD_SQUARES], count = 0;
    for (int square = 0; square < FIELD_SQUARES; square++)
        if (!serpent_covers(serpent, square) && square != serpent->apple && square != serpent->gold)
            squares[count++] = square;
    return count ? squares[random_between(&serpent->random, 0, count - 1)] : NO_SQUARE;
}

void serpent_start(Serpent *serpent, uint64_t seed)
{
    *serpent = (Serpent){.random = random_start(seed, 0),
                         .moves = START_LENGTH,
                         .length = START_LENGTH,
                         .head = START_SQUARE,
                         .apple = START_SQUARE + FIRST_APPLE_SQUARES_AHEAD,
                         .gold = NO_SQUARE,
                         .heading = HEADING_RIGHT};
    for (int i = 0; i < START_LENGTH; i++) serpent->entered[START_SQUARE - i] = START_LENGTH - i;
}

bool serpent_can_move(const Serpent *serpent, Heading heading)
{
    /* The tail leaves its square as the head comes. */
    int next = field_neighbour(serpent->head, heading);
    return next != NO_SQUARE && serpent->entered[next] <= serpent->moves + 1 - serpent->length;
}

static void eat_apple(Serpent *serpent)
{
    serpent->length++;
    serpent->score += APPLE_POINTS;
    serpent->gold = serpent->length == FIELD_SQUARES - 1 ? NO_SQUARE : serpent->gold;
    serpent->apple = pick_free_square(serpent);
    serpent->over = serpent->apple == NO_SQUARE;
    if (++serpent->apples % GOLD_EVERY_APPLES) return;
    serpent->gold = pick_free_square(serpent);
    serpent->gold_until = serpent->moves + GOLD_MOVES;
}

void serpent_move(Serpent *serpent, Heading heading)
{
    serpent->heading = heading;
    serpent->over = !serpent_can_move(serpent, heading);
    if (serpent->over) return;
    serpent->head = field_neighbour(serpent->head, heading);
    serpent->entered[serpent->head] = ++serpent->moves;
    if (serpent->head == serpent->gold) serpent->score += GOLD_POINTS;
    if (serpent->head == serpent->gold || serpent->moves == serpent->gold_until)
        serpent->gold = NO_SQUARE;
    if (serpent->head == serpent->apple) eat_apple(serpent);
}

int serpent_move_ticks(const Serpent *serpent)
{
    return MAX(SLOWEST_TICKS - serpent->apples / APPLES_A_TICK, FASTEST_TICKS);
}

/* The free squares that can be reached from one, counted up to the serpent's length. */
static int room_from(const Serpent *serpent, int start)
{
    int queue[FIELD_SQUARES] = {start}, count = 1;
    bool seen[FIELD_SQUARES] = {};
    seen[start] = true;
    for (int i = 0; i < count && count < serpent->length; i++)
        for (Heading heading = 0; heading < HEADING_COUNT; heading++) {
            int next = field_neighbour(queue[i], heading);
            if (next == NO_SQUARE || seen[next] || serpent_covers(serpent, next)) continue;
            seen[next] = true;
            queue[count++] = next;
        }
    return MIN(count, serpent->length);
}

Heading serpent_advice(const Serpent *serpent)
{
    int goal = serpent->gold == NO_SQUARE ? serpent->apple : serpent->gold, best_worth = 0;
    Heading best = serpent->heading;
    for (int turn = 0; turn < HEADING_COUNT; turn++) {
        Heading heading = (serpent->heading + turn) % HEADING_COUNT;
        if (!serpent_can_move(serpent, heading)) continue;
        int next = field_neighbour(serpent->head, heading);
        int distance =
            abs(next % FIELD_COLS - goal % FIELD_COLS) + abs(next / FIELD_COLS - goal / FIELD_COLS);
        int worth = room_from(serpent, next) * (FIELD_COLS + FIELD_ROWS) - distance;
        if (worth > best_worth) best_worth = worth, best = heading;
    }
    return best;
}
