/* A block glyph from a font may spill a pixel into the cells beside it, and the spill stays when
 * the glyph is replaced. Blanks there are drawn again where the pen is already right, for a byte
 * each. */
#pragma once

#include "common/term/encoder/frame.h"

/* Adds to the frame's strokes, after the search and before they are recorded. */
void wipe_spills(Frame *frame);
