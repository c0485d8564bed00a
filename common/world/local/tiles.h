/* The tiles of local maps. Constant data. */
#pragma once

#include "common/world/tile_type.h"

typedef enum {
    TILE_GRASS,
    TILE_FLOWERS,
    TILE_LITTER,
    TILE_CROWN,
    TILE_TRUNK,
    TILE_BUSH,
    TILE_BOULDER,
    TILE_PATH,
    TILE_BANK,
    TILE_WATER,
    TILE_BRIDGE,
    TILE_PAVING,
    TILE_WELL,
    TILE_LAMP,

    TILE_EARTH,
    TILE_POOL,
    TILE_MUSHROOMS,
    TILE_CRYSTAL,
    TILE_FLOOR,
    TILE_CORRIDOR,
    TILE_RUBBLE,
    TILE_PILLAR,
    TILE_EXIT,

    /* A generator leaves these out of the tiles, and lists them as things. */
    TILE_FIND,
    TILE_RESIDENT,

    /* From here on they are solid, and block the view. The first four make a house. */
    TILE_ROOF_SHADED,
    TILE_ROOF_LIT,
    TILE_HOUSE_FRONT,
    TILE_DOOR,
    TILE_ROCK,
    TILE_WALL,
    TILE_BROKEN_WALL,
    TILE_TORCH,
    TILE_COUNT,
} Tile;

extern const TileType TILE_TYPES[TILE_COUNT];

static inline bool tile_is_walkable(Tile tile)
{
    return TILE_TYPES[tile].walkable;
}

static inline bool tile_is_solid(Tile tile)
{
    return tile >= TILE_ROOF_SHADED;
}

static inline bool tile_is_house(Tile tile)
{
    return tile >= TILE_ROOF_SHADED && tile <= TILE_DOOR;
}
