#include "common/render/local/rays.h"

#include <math.h>

#include "common/base/numbers.h"

static int is_open(const LocalMap *map, int x, int y)
{
    return local_map_holds(map, x, y) && !tile_is_solid(local_map_tile(map, x, y));
}

/* For a ray that is in a tile of rock from the hit's depth to `leaves`. */
static bool meets_rock(const LocalMap *map, Ray ray, float leaves, Hit *hit)
{
    int x = hit->at.x, y = hit->at.y;
    float east = (float)(is_open(map, x + 1, y) - is_open(map, x - 1, y));
    float south = (float)(is_open(map, x, y + 1) - is_open(map, x, y - 1));
    if (east == 0 || south == 0) return true;
    float outside = (ray.x - (float)x - 0.5f) * east + (ray.y - (float)y - 0.5f) * south;
    float approach = -(ray.east * east + ray.south * south);
    if (outside <= approach * hit->depth) return true;
    if (outside > approach * leaves) return false;
    *hit = (Hit){outside / approach, hit->at, east * (float)M_SQRT1_2, south * (float)M_SQRT1_2};
    return true;
}

bool ray_cast(const LocalMap *map, Ray ray, float from, float range, Hit *hit)
{
    TilePoint at = {(int)(ray.x + ray.east * from), (int)(ray.y + ray.south * from)};
    int step_x = ray.east < 0 ? -1 : 1, step_y = ray.south < 0 ? -1 : 1;
    float per_x = 1 / MAX(fabsf(ray.east), RAY_LEAST), per_y = 1 / MAX(fabsf(ray.south), RAY_LEAST);
    float next_x = fabsf((float)(at.x + (step_x > 0)) - ray.x) * per_x;
    float next_y = fabsf((float)(at.y + (step_y > 0)) - ray.y) * per_y;
    for (;;) {
        bool across = next_x < next_y;
        float depth = MIN(next_x, next_y);
        if (across)
            at.x += step_x, next_x += per_x;
        else
            at.y += step_y, next_y += per_y;
        if (depth > range || !local_map_holds(map, at.x, at.y)) return false;
        Tile tile = local_map_tile(map, at.x, at.y);
        if (!tile_is_solid(tile)) continue;
        *hit = (Hit){depth, at, (float)(across ? -step_x : 0), (float)(across ? 0 : -step_y)};
        if (tile != TILE_ROCK || meets_rock(map, ray, MIN(next_x, next_y), hit)) return true;
    }
}
