/* A local map from above, with what stands on it drawn upright, as in a picture book. It keeps
 * nothing between frames, and any thread may call it with a canvas of its own. */
#pragma once

#include "common/base/isa.h"
#include "common/canvas/canvas.h"
#include "common/render/local/scenery.h"

typedef struct {
    int scale;            /* pixels along a tile, up to 16 */
    int left, top;        /* the map's pixel at the canvas's corner; either may be negative */
    const uint8_t *sight; /* for each tile; nullptr shows all */
    const Prop *actors;   /* drawn over all else */
    int actor_count;
} Overhead;

/* Paints every pixel. Returns false, leaving them plain, if there is no memory to work in. */
bool overhead_draw(Canvas *canvas, const Scenery *scenery, const Overhead *view, Isa isa);
