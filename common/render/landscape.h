/* Draws a world as seen from the air. Lengths are the world's units and angles are radians. It
 * keeps nothing between frames, and any thread may call it with a canvas of its own. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/world/world.h"

typedef struct {
    float x, y;     /* from 0 to WORLD_SIZE */
    float altitude; /* above the sea; it must be above the ground too */
    float heading;  /* 0 faces the sun, along +y, and a right turn is toward +x */
    float pitch;    /* up is positive; small */
    float roll;     /* right wing down is positive; small */
    /* How far it has flown, which may wrap at WORLD_SIZE. The renderer moves its samples back by
     * as much, so that they stay on the same ground and ridges do not ripple. */
    float flown;
} Camera;

/* Paints every pixel, in a plain colour if there is no memory to work in. */
void landscape_draw(Canvas *canvas, const World *world, const Camera *camera, Isa isa);

/* Where landscape_draw() puts a point, from the top left; it may be off the canvas, or hidden.
 * Returns false for a point that is not in front of the camera. */
bool landscape_locate(const Canvas *canvas, const World *world, const Camera *camera,
                      const float point[3], float pixel[2]);
