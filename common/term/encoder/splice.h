/* Moves cells or rows on the terminal, and in the model and the likenesses that follow it. */
#pragma once

#include "common/term/encoder/motion.h"
#include "common/term/encoder/writer.h"

/* Columns or rows from `first` up to `end`, which move within themselves. Those that they uncover
 * become unknown, or in a vivid frame are patched with the colour that was there. A cell that
 * is parted from a glyph may become unknown too, as wipe.h says. */
typedef struct {
    int first, end;
    int distance; /* to the right or down */
    int saving;
} Move;

void splice_cells(Writer *writer, const Likenesses *likenesses, int row, Move move);
void splice_rows(Writer *writer, const Likenesses *likenesses, Move move);
