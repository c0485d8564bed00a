/* The map of a place that can be walked in. It follows from its plan alone, on every machine, in
 * time and memory that grow with its area. Every walkable tile can be reached from the start by
 * steps along rows and columns, and nothing on the border is walkable. The sun stands toward +y.
 * The caller owns a map; any number of threads may read it. */
#pragma once

#include "common/world/local/tiles.h"
#include "common/world/place.h"

enum { LOCAL_SIDE_MIN = 16, LOCAL_SIDE_MAX = 4096 };

typedef enum { MAZE_BY_SEED, MAZE_BACKTRACKING, MAZE_PRIM } MazeMethod;

typedef struct {
    PlaceKind kind;
    uint64_t seed;
    int width, height; /* from LOCAL_SIDE_MIN to LOCAL_SIDE_MAX */
    MazeMethod method;
} LocalPlan;

/* It stands on a walkable tile of its own. */
typedef struct {
    TilePoint at;
    Tile kind; /* TILE_FIND or TILE_RESIDENT */
} Thing;

typedef struct {
    PlaceKind kind;
    uint64_t seed;
    int width, height;
    uint8_t *tiles; /* row by row */
    TilePoint start, exit;
    Thing *things;
    int thing_count;
} LocalMap;

/* As users write them. It ends with nullptr. */
extern const char *const PLACE_KIND_NAMES[PLACE_KINDS + 1];

/* East, south, west and north: each is a right turn from the last. */
extern const TilePoint TILE_STEPS[4];

/* With the size that the scenes show. `ttyscape map` passes the value of the seed that was typed,
 * so a world gives its own seed to its first place of each kind. */
LocalPlan local_plan_usual(PlaceKind kind, uint64_t seed);

bool local_map_create(LocalMap *map, LocalPlan plan);
void local_map_destroy(LocalMap *map);

static inline bool local_map_is_underground(const LocalMap *map)
{
    return map->kind >= PLACE_CAVE;
}

static inline bool local_map_holds(const LocalMap *map, int x, int y)
{
    return x >= 0 && y >= 0 && x < map->width && y < map->height;
}

/* The tile must be on the map. */
static inline Tile local_map_tile(const LocalMap *map, int x, int y)
{
    return (Tile)map->tiles[y * map->width + x];
}

static inline TilePoint tile_step(TilePoint from, int way)
{
    return (TilePoint){from.x + TILE_STEPS[way].x, from.y + TILE_STEPS[way].y};
}

static inline bool tile_same(TilePoint a, TilePoint b)
{
    return a.x == b.x && a.y == b.y;
}

enum { FLOOD_UNREACHED = 0xFF };

/* Spreads over walkable tiles from `from`. Fills `order` with the indexes of those reached, nearest
 * first, and returns their count. `ways_back` gets each one's step toward `from`, and
 * FLOOD_UNREACHED elsewhere. Both have room for every tile. */
int local_map_flood(const LocalMap *map, TilePoint from, int32_t *order, uint8_t *ways_back);
