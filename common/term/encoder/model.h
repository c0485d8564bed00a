/* What the encoder believes that one terminal shows, and what it remembers of each cell's past.
 * Each is an array of words, row by row, so that kernels can load a vector of cells at once. */
#pragma once

#include <stdint.h>

#include "common/canvas/canvas.h"

enum { CELL_DOTS = CELL_WIDTH * CELL_HEIGHT, TAG_SHIFT = 24 };

/* How to read a cell's shape. Dots and sextants are bits, row by row from the top left, set where
 * the foreground shows. Shape 0 is a blank of any kind. */
typedef enum {
    KIND_UNKNOWN, /* the terminal may show anything */
    KIND_DOTS,
    KIND_SEXTANTS,
    KIND_ART,  /* an ASCII character that stands for the picture */
    KIND_TEXT, /* an ASCII character of the text layer */
} CellKind;

typedef struct {
    uint32_t ink;   /* the foreground colour, tagged with the shape */
    uint32_t paper; /* the background colour, tagged with the kind */
} Cell;

/* The fields of a history word. */
enum {
    HISTORY_COUNT_MAX = 15,
    HISTORY_STEADY_SHIFT = 0,   /* frames for which the cell's pixels have not changed */
    HISTORY_AGE_SHIFT = 4,      /* frames since the cell was drawn */
    HISTORY_VITAL = 1 << 8,     /* it holds a vital pixel */
    HISTORY_URGENT = 1 << 9,    /* it does so now, or did a frame ago */
    HISTORY_FINISHED = 1 << 10, /* nothing more can be gained until its pixels change */
    HISTORY_HASH_SHIFT = 11,    /* the rest is a hash of its pixels */
};

/* The farthest that cells are moved, and so how far past its ends a history may be read. */
enum { MOTION_MAX = 16 };

typedef struct {
    int cols, rows;
    int stride; /* cells from row to row: whole vectors for every instruction set */
    uint32_t *ink, *paper, *history;
} Model;

/* Every cell starts unknown. */
bool model_init(Model *model, int cols, int rows);
void model_free(Model *model);

static inline Cell cell_make(CellKind kind, unsigned shape, Color fg, Color bg)
{
    return (Cell){.ink = shape << TAG_SHIFT | fg, .paper = (uint32_t)kind << TAG_SHIFT | bg};
}

static inline CellKind cell_kind(Cell cell)
{
    return (CellKind)(cell.paper >> TAG_SHIFT);
}

static inline unsigned cell_shape(Cell cell)
{
    return cell.ink >> TAG_SHIFT;
}

/* A cell's first pixel, in a picture that is laid out as a canvas's. */
static inline const Color *cell_corner(const Color *pixels, int cols, int col, int row)
{
    return pixels + (row * CELL_HEIGHT * cols + col) * CELL_WIDTH;
}

/* Of history words, or fingerprints. */
static inline bool same_pixels(uint32_t a, uint32_t b)
{
    return (a ^ b) >> HISTORY_HASH_SHIFT == 0;
}

static inline Cell model_cell(const Model *model, int col, int row)
{
    int index = row * model->stride + col;
    return (Cell){.ink = model->ink[index], .paper = model->paper[index]};
}

/* Records that a cell was drawn. */
static inline void model_draw(Model *model, int col, int row, Cell cell)
{
    int index = row * model->stride + col;
    model->ink[index] = cell.ink;
    model->paper[index] = cell.paper;
    model->history[index] &= ~(HISTORY_COUNT_MAX << HISTORY_AGE_SHIFT | HISTORY_FINISHED);
}
