/* Draws a world from above, in even light from the north-west, with +y at the top. It keeps nothing
 * between calls, and any thread may call it with a canvas of its own. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/world/survey.h"

/* Where the picture lies on the world, in units. */
typedef struct {
    float left, top;
    float pixel_width, pixel_height;
} ReliefFrame;

/* Paints every pixel: the land in relief, the sea, the rivers and, close up, the houses and trees.
 * With no memory to work in, it paints a plain colour and returns false. */
bool relief_draw(Canvas *canvas, const World *world, const ReliefFrame *frame, Isa isa);

/* As relief_draw() paints that kind of tile on level ground. */
Color relief_color(const World *world, WorldTile tile, ColorDepth colors);
