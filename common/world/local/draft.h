/* A local map while it is being made: what the generators share. A generator lays the tiles and
 * sets the start, and outdoors the exit too. Pockets that it cuts off are filled in afterwards. */
#pragma once

#include "common/world/local/local_map.h"
#include "common/world/local/mottle.h"

enum { HOUSE_DEPTH = 5 };

typedef struct {
    LocalMap *map;
    MazeMethod method;
    Random random;
    int32_t *work; /* a number for each tile, holding anything at first */
} Draft;

typedef struct {
    int x, y, width, height;
} Plot;

void draft_forest(Draft *draft);
void draft_river(Draft *draft);
void draft_town(Draft *draft);
void draft_cave(Draft *draft);
void draft_dungeon(Draft *draft);
void draft_maze(Draft *draft);

static inline bool draft_is_inside(const LocalMap *map, int x, int y)
{
    return x > 0 && y > 0 && x < map->width - 1 && y < map->height - 1;
}

static inline void draft_put(LocalMap *map, int x, int y, Tile tile)
{
    map->tiles[y * map->width + x] = (uint8_t)tile;
}

static inline bool draft_chance(Draft *draft, float share)
{
    return random_unit(&draft->random) < share;
}

/* Leaves out the border, and whatever is past it. */
static inline void draft_fill(LocalMap *map, Plot plot, Tile tile)
{
    for (int y = MAX(plot.y, 1); y < MIN(plot.y + plot.height, map->height - 1); y++)
        for (int x = MAX(plot.x, 1); x < MIN(plot.x + plot.width, map->width - 1); x++)
            draft_put(map, x, y, tile);
}

/* How many of the four tiles beside one inside the border are walkable. */
static inline int draft_open_sides(const LocalMap *map, int x, int y)
{
    int count = 0;
    for (int way = 0; way < 4; way++)
        count +=
            tile_is_walkable(local_map_tile(map, x + TILE_STEPS[way].x, y + TILE_STEPS[way].y));
    return count;
}
