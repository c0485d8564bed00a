/* A panel of centred lines, with the boards below them, that fits itself to the screen. */
#pragma once

#include "common/canvas/label.h"
#include "common/scenes/records.h"

enum { CARD_LINES_MAX = 6, CARD_LINE_MAX = 72, CARD_DIGIT_ROWS = 3, CARD_NARROW_BELOW_COLS = 46 };

/* Each wording has a short form, for a narrow screen. */
typedef struct {
    const char *full, *brief;
    Color color;
} Wording;

static inline bool card_is_narrow(const Canvas *canvas)
{
    return canvas->cols < CARD_NARROW_BELOW_COLS;
}

static inline const char *card_pick(const Canvas *canvas, const char *full, const char *brief)
{
    return card_is_narrow(canvas) ? brief : full;
}

typedef struct {
    char text[CARD_LINE_MAX + 1];
    Color color;
} CardLine;

/* Start from a zeroed one. What does not fit goes: spacing, then boards, then the large digits. */
typedef struct {
    const char *unit; /* follows the score, which is the heading; nullptr for no heading */
    uint32_t score;
    Color score_color;
    /* Optional: draws the score in pixels, `size` times CARD_DIGIT_ROWS high. */
    void (*draw_large)(Canvas *canvas, int middle_col, int row, int size, uint32_t score,
                       Color color);
    int clear_cols; /* at the left of the screen, which it keeps out of if it can */
    int line_count;
    CardLine lines[CARD_LINES_MAX];
    const Standings *standings; /* or nullptr */
    int board_rows_max;
    bool has_footer; /* the last line goes below the boards */
    bool is_airy;    /* it has blank rows above and below, as one with a score or boards has */
} Card;

[[gnu::format(printf, 3, 4)]]
void card_add(Card *card, Color color, const char *format, ...);

/* Within the rows from `top` up to `bottom`. */
void card_draw(const Card *card, Canvas *canvas, int top, int bottom);

/* In the upper half, clear of the HUD and of a game that waits below it. */
static inline void card_draw_high(Card *card, Canvas *canvas)
{
    card->is_airy = true;
    card_draw(card, canvas, canvas->rows / 6, canvas->rows / 2);
}
