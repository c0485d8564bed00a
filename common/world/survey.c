#include "common/world/survey.h"

#include "common/base/numbers.h"
#include "common/world/maps.h"

const TileType WORLD_TILE_TYPES[WORLD_TILE_COUNT] = {
    [GROUND_WATER] = {'~', "water", 0x5555FF, true},
    [GROUND_BEACH] = {':', "beach", 0xFFFF55, true},
    [GROUND_GRASS] = {'.', "grass", 0x55FF55, true},
    [GROUND_FOREST] = {'&', "trees", 0x00AA00, true},
    [GROUND_ROCK] = {'^', "rock", 0xAAAAAA, true},
    [GROUND_SNOW] = {'*', "snow", 0xFFFFFF, true},
    [GROUND_RIVER] = {'=', "river", 0x55FFFF, true},
    [WORLD_TILE_PLACES + PLACE_FOREST] = {'F', "forest", 0x7CF078, true},
    [WORLD_TILE_PLACES + PLACE_RIVER] = {'R', "crossing", 0x70E8FF, true},
    [WORLD_TILE_PLACES + PLACE_TOWN] = {'T', "town", 0xFFFFFF, true},
    [WORLD_TILE_PLACES + PLACE_CAVE] = {'C', "cave", 0xFFD860, true},
    [WORLD_TILE_PLACES + PLACE_DUNGEON] = {'D', "dungeon", 0xFF6860, true},
    [WORLD_TILE_PLACES + PLACE_MAZE] = {'M', "maze", 0xF080FF, true},
};

TilePoint survey_locate(const Tiling *tiling, float x, float y)
{
    float half_width = (float)tiling->cols * tiling->tile_width / 2;
    float half_height = (float)tiling->rows * tiling->tile_height / 2;
    float right = half_width + world_offset(tiling->left + half_width, x);
    float down = half_height + world_offset(y, tiling->top - half_height);
    return (TilePoint){(int)floorf(right / tiling->tile_width),
                       (int)floorf(down / tiling->tile_height)};
}

static void trace_rivers(const Features *features, const Tiling *tiling, uint8_t *tiles)
{
    /* Where a tile is this large, the brooks would crowd out the land. */
    float least_radius = MIN(tiling->tile_width * 0.11f, 1.6f);
    for (int i = 0; i < features->river_point_count; i++) {
        const RiverPoint *from = &features->river_points[i];
        if (from->next == RIVER_END || from->radius < least_radius) continue;
        float east = world_offset(from->x, features->river_points[from->next].x);
        float north = world_offset(from->y, features->river_points[from->next].y);
        int steps =
            1 + (int)(fabsf(east) / tiling->tile_width + fabsf(north) / tiling->tile_height);
        for (int step = 0; step < steps; step++) {
            float share = (float)step / (float)steps;
            TilePoint at = survey_locate(tiling, from->x + east * share, from->y + north * share);
            if (tiling_holds(tiling, at) && tiles[at.y * tiling->cols + at.x] != GROUND_WATER)
                tiles[at.y * tiling->cols + at.x] = GROUND_RIVER;
        }
    }
}

void survey_grounds(const World *world, const Tiling *tiling, uint8_t *tiles)
{
    for (int row = 0; row < tiling->rows; row++)
        for (int col = 0; col < tiling->cols; col++)
            tiles[row * tiling->cols + col] = (uint8_t)world_ground(
                world, tiling->left + ((float)col + 0.5f) * tiling->tile_width,
                tiling->top - ((float)row + 0.5f) * tiling->tile_height);
    trace_rivers(&world->features, tiling, tiles);
}
