#include "common/canvas/sprite.h"

#include "common/base/numbers.h"

enum { FRACTION_BITS = 32, CLEAR = SPRITE_INKS };

/* The source dots that one dot on the canvas covers: from `first` to `last`, both included. */
typedef struct {
    int first, last;
} Span;

static Span span_at(int index, int64_t step, int source)
{
    int first = (int)MIN(index * step >> FRACTION_BITS, source - 1);
    int last = (int)MIN((index + 1) * step >> FRACTION_BITS, source) - 1;
    return (Span){first, MAX(last, first)};
}

static int ink_in(const Sprite *sprite, int frame, Span across, Span down)
{
    int ink = CLEAR;
    for (int y = down.first; y <= down.last; y++) {
        const char *letters = sprite->rows[y] + frame * (sprite->width + 1);
        for (int x = across.first; x <= across.last; x++) {
            if (letters[x] == '#') return 0;
            if (letters[x] == '+') ink = 1;
            if (letters[x] == 'o') ink = MIN(ink, 2);
        }
    }
    return ink;
}

/* Rounded up, so that the last dot reaches the end of the source. */
static int64_t step_between(int source, int dots)
{
    return (((int64_t)source << FRACTION_BITS) + dots - 1) / dots;
}

void sprite_draw(Canvas *canvas, const Sprite *sprite, const SpritePlace *place)
{
    int dot = sprite_dot_width(canvas->look);
    int left = place->x & -dot, top = place->y & -DOT_HEIGHT;
    int cols = MAX((place->width + dot - 1) / dot, 1), rows = MAX(place->height / DOT_HEIGHT, 1);
    int first_col = MAX(-left / dot, 0), end_col = MIN(cols, (canvas->width - left) / dot);
    int end_row = MIN(rows, (canvas->height - top) / DOT_HEIGHT);
    int64_t col_step = step_between(sprite->width, cols);
    int64_t row_step = step_between(sprite->height, rows);

    for (int row = MAX(-top / DOT_HEIGHT, 0); row < end_row; row++) {
        Span down = span_at(place->turned ? rows - 1 - row : row, row_step, sprite->height);
        Color *line = canvas->pixels + (top + row * DOT_HEIGHT) * canvas->width;
        for (int col = first_col; col < end_col; col++) {
            Span across = span_at(place->turned ? cols - 1 - col : col, col_step, sprite->width);
            int ink = ink_in(sprite, place->frame, across, down);
            if (ink == CLEAR) continue;
            Color *pixel = line + left + col * dot;
            pixel[0] = pixel[dot - 1] = place->inks[ink];
            pixel[canvas->width] = pixel[canvas->width + dot - 1] = place->inks[ink];
        }
    }
}
