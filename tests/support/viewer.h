/* An encoder wired to an independent terminal, for tests. A failure aborts. */
#pragma once

#include "common/term/encoder.h"
#include "tests/support/screen.h"

typedef struct {
    EncoderSetup setup;
    Encoder *encoder;
    EncoderScratch *scratch;
    Screen *screen;
    Buffer frame; /* the last one */
} Viewer;

/* The screen is `margin` cells wider and higher than the picture needs. */
Viewer viewer_open(EncoderSetup setup, int margin);
void viewer_close(Viewer *viewer);

EncodeResult viewer_show(Viewer *viewer, const Canvas *canvas, size_t budget);

/* Shows one canvas until it has settled. Returns the count of calls, or -1 if `calls_max` did not
 * do. */
int viewer_settle(Viewer *viewer, const Canvas *canvas, size_t budget, int calls_max);
