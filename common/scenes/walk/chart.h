/* The outing from above: the `walk` view, and the first-person view's minimap. With sixteen colours
 * or fewer, or with ASCII alone, both are letters, as in the oldest roguelikes. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/scenes/walk/outing.h"

enum { CHART_ZOOM_REACH = 2 };

/* Around the point (x, y), as far as that keeps the map and the hero in view. At `zoom` 0, tiles
 * have a size that suits the canvas. Paints every pixel. */
void chart_draw(Canvas *canvas, const Outing *outing, float x, float y, int zoom, Isa isa);

/* In the top right corner, under the first row. */
void chart_draw_minimap(Canvas *canvas, const Outing *outing, int way);
