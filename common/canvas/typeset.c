#include "common/canvas/typeset.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"

/* That of the cell's upper dot, unless only the lower one matters. */
static Color ink_at(const Canvas *canvas, int col, int row)
{
    col = CLAMP(col, 0, canvas->cols - 1);
    const Color *upper =
        canvas->pixels + MAX(row, 0) * CELL_HEIGHT * canvas->width + col * CELL_WIDTH;
    Color lower = upper[CELL_HEIGHT / 2 * canvas->width];
    return lower & ~*upper & COLOR_VITAL ? lower : *upper;
}

static char letter_at(const Canvas *canvas, int col, int row)
{
    char letter = (char)(ink_at(canvas, col, row) & TYPESET_LETTER_BITS);
    if (letter != TYPESET_OUTLINED) return letter;
    if (!ink_at(canvas, col, row - 1)) return '.';
    return ink_at(canvas, col - 1, row) && ink_at(canvas, col + 1, row) ? '\0' : letter;
}

void typeset_picture(Canvas *canvas)
{
    for (int row = 0; row < canvas->rows; row++)
        for (int col = 0; col < canvas->cols; col++) {
            TextCell *cell = &canvas->text[row * canvas->cols + col];
            if (cell->letter) continue;
            /* The letter took the lower bits of blue. Those of green stand in for them. */
            Color color = ink_at(canvas, col, row) & COLOR_BITS & ~(Color)TYPESET_LETTER_BITS;
            if (color_blue(color))
                color |= color_green(color) ? (Color)color_green(color) : TYPESET_LETTER_BITS;
            char letter = letter_at(canvas, col, row);
            *cell = letter > ' ' ? (TextCell){.letter = letter, .fg = color}
                                 : (TextCell){.letter = ' '};
        }
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0);
}
