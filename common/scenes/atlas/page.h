/* The atlas's picture: the land around the cursor, the places and their names, and the legend. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/world/places.h"

typedef struct {
    const World *world;
    Isa isa;
    float x, y;          /* of the cursor, which keeps to the middle */
    float scale;         /* units to a pixel */
    const Place *chosen; /* under the cursor, or nullptr */
    Spot flight;         /* marked if it is given */
    bool shows_legend, shows_cursor;
} Page;

void page_draw(const Page *page, Canvas *canvas);
