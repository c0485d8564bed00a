/* Writing on a canvas's text layer. Positions are cells. Everything clips, and a byte that is not
 * printable ASCII shows as '?'. */
#pragma once

#include "common/canvas/canvas.h"

enum { LABEL_MAX = 512 }; /* bytes of one text, with its NUL */

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    Color fg, bg; /* `bg` may be COLOR_CLEAR */
    Align align;  /* whether `col` is where the text starts, its middle, or just past its end */
    int fade;     /* 0 is solid; at 256 the text has sunk into the picture and is not written */
} LabelStyle;

/* The colours that every scene's text and panels share. */
enum {
    LABEL_INK = 0xF2F4F8,
    LABEL_DIM = 0xA0AABE,
    LABEL_ACCENT = 0xFFD166,
    LABEL_PANEL = 0x10141F,
};

/* Returns the text's length. */
[[gnu::format(printf, 5, 6)]]
int label_print(Canvas *canvas, int col, int row, LabelStyle style, const char *format, ...);

/* Whether these cells of one row are on the canvas and have no text. */
bool label_has_room(const Canvas *canvas, int col, int row, int cols);

void label_fill(Canvas *canvas, int col, int row, int cols, int rows, TextCell cell);

/* Covers a rectangle of cells with blank text. */
static inline void label_panel(Canvas *canvas, int col, int row, int cols, int rows, Color bg)
{
    label_fill(canvas, col, row, cols, rows, (TextCell){.letter = ' ', .fg = bg, .bg = bg});
}

/* Takes the text off a rectangle of cells, so that its pixels show. */
static inline void label_erase(Canvas *canvas, int col, int row, int cols, int rows)
{
    label_fill(canvas, col, row, cols, rows, (TextCell){});
}
