/* Moving pictures for measuring encoders. They stay the same when the product's scenes change.
 * Running out of memory aborts. */
#pragma once

#include "common/canvas/canvas.h"

typedef struct {
    int cols, rows, count;
    Canvas *frames;
} Clip;

/* Appends a frame with no text, for the caller to paint. */
Canvas *clip_add_frame(Clip *clip);

/* Hills and sea from a moving camera: nearly every cell changes a little in every frame. */
Clip clip_flight(int cols, int rows, uint64_t seed, int count);

/* Three rows of flat-coloured buildings that pass at different speeds, the nearest by
 * `pixels_a_frame`. */
Clip clip_scroller(int cols, int rows, uint64_t seed, int count, int pixels_a_frame);

/* The flight's first view, with a small sprite crossing it. */
Clip clip_still(int cols, int rows, uint64_t seed, int count);

void clip_free(Clip *clip);
