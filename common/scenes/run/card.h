/* A panel of centred lines, with the boards below them, that fits itself to the screen. */
#pragma once

#include "common/canvas/label.h"
#include "common/scenes/records.h"

enum { CARD_LINES_MAX = 6, CARD_LINE_MAX = 72 };

typedef struct {
    char text[CARD_LINE_MAX + 1];
    Color color;
} CardLine;

/* Start from a zeroed one. What does not fit goes: spacing, then boards, then the large digits. */
typedef struct {
    bool shows_metres; /* as a heading */
    uint32_t metres;
    Color metres_color;
    int line_count;
    CardLine lines[CARD_LINES_MAX];
    const Standings *standings; /* or NULL */
    int board_rows_max;
    bool has_footer; /* the last line goes below the boards */
} Card;

void card_add(Card *card, Color color, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Within the rows from `top` up to `bottom`, and clear of the runner if the screen is wide enough.
 */
void card_draw(const Card *card, Canvas *canvas, int top, int bottom);
