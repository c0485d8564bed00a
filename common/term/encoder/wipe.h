/* A block glyph from a font may spill a pixel into the cells beside it. Xterm does so where they
 * are drawn in one run, with the same pens, and the sliver stays when the glyph is replaced or
 * moved away. A vivid frame draws such cells again. `worth` is the bytes that a unit of error is
 * worth. */
#pragma once

#include "common/term/encoder/frame.h"

/* Adds to the frame's strokes, before they are written and recorded. */
void wipe_spills(Frame *frame, float worth);

/* Before a splice parts the cell at `seam` from the one to its left: a cell of the two that holds
 * the other's spill becomes unknown. */
void wipe_seam(const Frame *frame, Place seam, float worth);
