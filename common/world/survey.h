/* A world as tiles of any size, for maps made of letters. North, which is +y, is at the top. */
#pragma once

#include "common/world/places.h"
#include "common/world/tile_type.h"

/* A Ground, or WORLD_TILE_PLACES plus a PlaceKind. */
typedef int WorldTile;

enum { WORLD_TILE_PLACES = GROUND_COUNT, WORLD_TILE_COUNT = GROUND_COUNT + PLACE_KINDS };

/* The world is crossed by air, so every tile counts as walkable. */
extern const TileType WORLD_TILE_TYPES[WORLD_TILE_COUNT];

/* Tiles laid over the world. Lengths are in units. */
typedef struct {
    float left, top;
    float tile_width, tile_height;
    int cols, rows;
} Tiling;

/* Fills `tiles`, row by row, with grounds. Rivers show however narrow they are. */
void survey_grounds(const World *world, const Tiling *tiling, uint8_t *tiles);

/* The tile nearest to the tiling's middle that holds a point; it may be outside the tiling. */
TilePoint survey_locate(const Tiling *tiling, float x, float y);

static inline bool tiling_holds(const Tiling *tiling, TilePoint at)
{
    return at.x >= 0 && at.y >= 0 && at.x < tiling->cols && at.y < tiling->rows;
}
