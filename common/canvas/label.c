#include "common/canvas/label.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

static TextCell styled(const Canvas *canvas, int col, int row, LabelStyle style, char letter)
{
    TextCell cell = {.letter = text_is_printable((unsigned char)letter) ? letter : '?',
                     .fg = style.fg,
                     .bg = style.bg};
    /* With few colours a half-faded letter is only unreadable, so it stays solid until it goes. */
    if (style.fade > 0 && canvas->look.colors >= COLORS_256) {
        Color behind = canvas_cell_mean(canvas, col, row);
        cell.fg = color_mix(cell.fg, behind, style.fade);
        if (cell.bg != COLOR_CLEAR) cell.bg = color_mix(cell.bg, behind, style.fade);
    }
    return cell;
}

int label_print(Canvas *canvas, int col, int row, LabelStyle style, const char *format, ...)
{
    char text[LABEL_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    int length = (int)strlen(text);
    if (row < 0 || row >= canvas->rows || style.fade >= 256) return length;
    int64_t start = (int64_t)col - (style.align == ALIGN_RIGHT    ? length
                                    : style.align == ALIGN_CENTER ? length / 2
                                                                  : 0);
    for (int64_t at = MAX(start, 0); at < MIN(start + length, canvas->cols); at++)
        canvas->text[row * canvas->cols + at] =
            styled(canvas, (int)at, row, style, text[at - start]);
    return length;
}

bool label_has_room(const Canvas *canvas, int col, int row, int cols)
{
    if (row < 0 || row >= canvas->rows || col < 0 || cols > canvas->cols - col) return false;
    for (int x = col; x < col + cols; x++)
        if (canvas->text[row * canvas->cols + x].letter) return false;
    return true;
}

void label_fill(Canvas *canvas, int col, int row, int cols, int rows, TextCell cell)
{
    for (int y = MAX(row, 0); y < MIN((int64_t)row + rows, canvas->rows); y++)
        for (int x = MAX(col, 0); x < MIN((int64_t)col + cols, canvas->cols); x++)
            canvas->text[y * canvas->cols + x] = cell;
}
