/* The text layer, which is sent whatever it costs and before the picture. */
#pragma once

#include "common/term/encoder/frame.h"

/* Makes the frame's strokes those that bring the text up to date, and marks the cells that text
 * has left as unknown. A clear background may be as far out as `price` excuses. Returns whether one
 * is out at all. */
bool lettering_plan(Frame *frame, const Canvas *canvas, float price);
