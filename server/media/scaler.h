/* Stretches an RGB picture of any size over a canvas. Along a side that shrinks, a pixel is the
 * mean of the area that it covers; along one that grows, it is interpolated. A zeroed Scaler is
 * ready, and keeps its tables while the sizes stay the same. One thread at a time. */
#pragma once

#include <stdint.h>

#include "common/canvas/canvas.h"

/* For each pixel along one side of the canvas: `taps` weights, from source pixel `first`. */
typedef struct {
    int from, to, taps;
    int *first;
    uint16_t *weights;
} ScalerAxis;

typedef struct {
    ScalerAxis across, down;
} Scaler;

/* Paints every pixel of a canvas that has been begun. `rgb` has three bytes a pixel. */
bool scaler_paint(Scaler *scaler, const uint8_t *rgb, int width, int height, Canvas *canvas);

void scaler_free(Scaler *scaler);
