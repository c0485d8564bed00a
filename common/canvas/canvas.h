/* What a scene draws on: square pixels, 2x4 to a terminal cell, and a layer of ASCII text above
 * them that is always sent exactly. A canvas is scratch space that belongs to one thread, and keeps
 * nothing from frame to frame: a scene paints every pixel each time. A zeroed Canvas is valid. */
#pragma once

#include <stddef.h>

#include "common/canvas/color.h"
#include "common/canvas/look.h"

enum {
    CELL_WIDTH = 2,
    CELL_HEIGHT = 4,
    /* Pixels past the last that may be read or overwritten, so vector code needs no tail loop. */
    CANVAS_SLACK = 64,
};

typedef struct {
    char letter; /* printable ASCII, or 0 where the picture shows */
    Color fg, bg;
} TextCell;

typedef struct {
    int cols, rows;
    int width, height; /* in pixels */
    Look look;
    float load;    /* 0 at first; toward 1, the machine is busy and a costly scene should do less */
    Color *pixels; /* row by row, `width` to a row */
    TextCell *text; /* row by row, `cols` to a row */
    size_t cell_capacity;
    void *scratch;
    size_t scratch_size;
} Canvas;

/* Starts a frame with no text and with pixels of any colour. */
bool canvas_begin(Canvas *canvas, int cols, int rows, Look look);

/* Working memory for a renderer, good until the next call, or nullptr. It holds anything at first.
 */
void *canvas_scratch(Canvas *canvas, size_t size);

/* The mean colour of a cell's pixels. The cell must be on the canvas. */
Color canvas_cell_mean(const Canvas *canvas, int col, int row);

void canvas_free(Canvas *canvas);
