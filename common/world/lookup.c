/* Reads a world. */
#include <math.h>

#include "common/base/numbers.h"
#include "common/world/maps.h"

float world_height(const World *world, float x, float y, int level)
{
    int size = WORLD_SIZE >> level;
    float column = x / (float)(1 << level) - 0.5f, row = y / (float)(1 << level) - 0.5f;
    float left = floorf(column), top = floorf(row);
    const int16_t *above =
        &world->heights[PYRAMID_INDEX(size, (int)left & (size - 1), (int)top & (size - 1))];
    const int16_t *below = above + size + 1;
    return lerp(lerp(above[0], above[1], column - left), lerp(below[0], below[1], column - left),
                row - top) /
           HEIGHT_STEPS;
}

Ground world_ground(const World *world, float x, float y)
{
    return world->grounds[(int)floorf(y) & (WORLD_SIZE - 1)][(int)floorf(x) & (WORLD_SIZE - 1)];
}

const char *world_climate_name(const World *world)
{
    return world->climate->name;
}

const char *world_hour_name(const World *world)
{
    return world->hour->name;
}

int world_light_side(const World *world)
{
    return world->light_side;
}
