/* The overlay with the link's figures and the terminal's mode. */
#pragma once

#include "common/canvas/canvas.h"

typedef struct {
    int fps, kbit_per_second;
    int round_trip_ms;    /* -1 if unknown */
    const char *terminal; /* a constant; nullptr if unknown */
} Figures;

void figures_draw(const Figures *figures, Canvas *canvas);
