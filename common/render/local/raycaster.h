/* A local map in first person: a ray for each column finds its wall, rows of ground and ceiling or
 * sky fill the rest, and figures stand among them. It keeps nothing between frames, and any thread
 * may call it with a canvas of its own. */
#pragma once

#include "common/base/isa.h"
#include "common/canvas/canvas.h"
#include "common/render/local/scenery.h"

typedef struct {
    float x, y;    /* in tiles, on the map */
    float heading; /* radians: 0 is east, and a right turn is positive */
    float seconds; /* for what moves by itself; it may wrap at any multiple of 4 */
} Eye;

/* Paints every pixel, in a plain colour if there is no memory to work in. `actors` stand among the
 * scenery's own props. Outdoors the scenery must have a world. */
void raycaster_draw(Canvas *canvas, const Scenery *scenery, Eye eye, const Prop *actors,
                    int actor_count, Isa isa);
