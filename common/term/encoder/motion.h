/* The kernels behind motion compensation. They compare likenesses, which likeness.h describes. */
#pragma once

#include "common/term/encoder/frame.h"

/* Costs are in sixteenths of a byte. */
enum { COST_OF_BYTE = 16 };

typedef struct {
    int across, down; /* cells to the right, and rows */
} Offset;

typedef struct {
    int row, first, end;
} Span;

/* For each cell, laid out as the model is. They may be read MOTION_MAX past either end. */
typedef struct {
    const Frame *frame;
    float worth; /* bytes that a unit of error is worth */
    uint32_t *wanted;
    uint32_t *shown; /* 0 where it is text or unknown */
    int32_t *redraw; /* the cost of drawing the cell, or 0 for text */
} Likenesses;

typedef struct {
    int sum, gains; /* the second counts only the columns that gain */
} Saving;

/* Fills a row of the arrays. */
typedef void Liken(const Likenesses *all, int row);
/* Sets each column's cost if nothing moves, and returns their sum. */
typedef int RowCosts(const Likenesses *all, int row, int32_t *costs);
/* Sets what each column saves on those costs if it gets the cell that is `offset` behind it. */
typedef Saving RowSavings(const Likenesses *all, int row, Offset offset, const int32_t *costs,
                          int32_t *savings);
/* Looks for some changed cells' pixels, by their hashes, in the last frame, and returns the
 * offset with the most votes, or zero. `turn` chooses the cells. This needs no likenesses, and is
 * cheap enough for every frame. */
typedef Offset PollMotion(const Frame *frame, unsigned turn);

/* Whether what a span shows stands about half a pixel to the left (-1) or the right (1) of where
 * the sharp picture has it, or neither (0). The span leaves out the first column. */
typedef int FindLean(const Likenesses *all, const Color *sharp, Span span);
/* Writes the span to the frame's restated picture, with its faint edges moved that far. */
typedef void Soften(const Likenesses *all, const Color *sharp, Span span, int lean);

KERNEL_DECLARE(FindLean, encoder_find_lean);
KERNEL_DECLARE(Soften, encoder_soften);
KERNEL_DECLARE(Liken, encoder_liken);
KERNEL_DECLARE(RowCosts, encoder_row_costs);
KERNEL_DECLARE(RowSavings, encoder_row_savings);
KERNEL_DECLARE(PollMotion, encoder_poll_motion);
