/* Rate control: finds the price of a byte at which frames keep to their budgets. A frame may run
 * over by borrowing, and the next ones pay back. Sizes are in bytes; a zeroed Rate is valid. */
#pragma once

#include <stddef.h>

#include "common/term/encoder/frame.h"

typedef struct {
    float price;   /* for the try at hand */
    float balance; /* budgets not spent; negative when in debt */
    float budget;
    float opening_price; /* of this frame's first try, or 0 in the first frame */
    int tries;
    float too_low; /* the highest price at which this frame ran over its limit, or 0 */
    float fitting; /* the lowest at which it did not, or 0 */
    float too_low_fullness, fitting_fullness; /* their sizes, as shares of the limit */
    float portion; /* of the try's strokes that may be sent: 1, but at a cliff */
} Rate;

/* A frame's size, and the part of it that no price would remove. */
typedef struct {
    size_t total, fixed;
} FrameSize;

/* Starts a frame of a picture with so many cells. Returns false if the debt is such that the frame
 * must be skipped, which also ends it. */
bool rate_begin(Rate *rate, size_t budget, int cells);

/* Judges a try. If it will not do, sets another price and returns false. */
bool rate_accepts(Rate *rate, FrameSize size);

void rate_end(Rate *rate, FrameSize size);
