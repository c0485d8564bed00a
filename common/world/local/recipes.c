/* Makes a local map: its kind's generator lays it out, then it gets an exit and its things. */
#include <stdlib.h>
#include <string.h>

#include "common/world/local/draft.h"

enum { LEAST_THINGS = 3, PLACING_TRIES = 12 };

typedef struct {
    void (*lay)(Draft *draft);
    int width, height;
    Tile base;                              /* what the border is made of, and pockets become */
    int tiles_per_find, tiles_per_resident; /* walkable ones; 0 for no residents */
} Recipe;

static const Recipe RECIPES[PLACE_KINDS] = {
    [PLACE_FOREST] = {draft_forest, 72, 48, TILE_BUSH, 400, 0},
    [PLACE_RIVER] = {draft_river, 72, 48, TILE_BUSH, 450, 600},
    [PLACE_TOWN] = {draft_town, 72, 48, TILE_BUSH, 380, 170},
    [PLACE_CAVE] = {draft_cave, 72, 48, TILE_ROCK, 180, 0},
    [PLACE_DUNGEON] = {draft_dungeon, 64, 40, TILE_WALL, 130, 0},
    [PLACE_MAZE] = {draft_maze, 39, 25, TILE_WALL, 90, 0},
};

LocalPlan local_plan_usual(PlaceKind kind, uint64_t seed)
{
    const Recipe *recipe = &RECIPES[kind];
    return (LocalPlan){
        .kind = kind, .seed = seed, .width = recipe->width, .height = recipe->height};
}

static TilePoint point_of(const LocalMap *map, int index)
{
    return (TilePoint){index % map->width, index / map->width};
}

/* Of a few tiles from `order`, the best for a thing: a nook for a find, a street for a resident. */
static TilePoint pick_tile(Draft *draft, const int32_t *order, int count, Tile kind)
{
    const LocalMap *map = draft->map;
    TilePoint best = {};
    int best_score = INT32_MIN;
    for (int attempt = 0; attempt < PLACING_TRIES; attempt++) {
        TilePoint at = point_of(map, order[random_between(&draft->random, 0, count - 1)]);
        Tile tile = local_map_tile(map, at.x, at.y);
        int score = kind == TILE_FIND ? -draft_open_sides(map, at.x, at.y)
                                      : tile == TILE_PAVING || tile == TILE_PATH;
        if (tile == TILE_CROWN) score -= 4;
        if (score > best_score) best = at, best_score = score;
    }
    return best;
}

/* Each thing gets a stretch of the tiles in `draft->work` to itself, which spreads them from near
 * the start to far from it. Finds and residents are dealt among the stretches evenly. */
static bool place_things(Draft *draft, const Recipe *recipe, int reached)
{
    LocalMap *map = draft->map;
    int32_t *order = draft->work;
    int vacant = 0;
    for (int i = 1; i < reached; i++)
        if (map->tiles[order[i]] != TILE_EXIT) order[vacant++] = order[i];

    int residents =
        recipe->tiles_per_resident ? MAX(vacant / recipe->tiles_per_resident, LEAST_THINGS) : 0;
    int count = residents + MAX(vacant / recipe->tiles_per_find, LEAST_THINGS);
    map->things = malloc((size_t)count * sizeof *map->things);
    if (!map->things) return false;
    map->thing_count = count;
    int stretch = vacant / count;
    for (int64_t i = 0; i < count; i++) {
        Tile kind = i * residents % count < residents ? TILE_RESIDENT : TILE_FIND;
        map->things[i] = (Thing){pick_tile(draft, order + i * stretch, stretch, kind), kind};
    }
    return true;
}

static bool make(Draft *draft, uint8_t *ways_back)
{
    LocalMap *map = draft->map;
    const Recipe *recipe = &RECIPES[map->kind];
    size_t area = (size_t)map->width * map->height;
    memset(map->tiles, (int)recipe->base, area);
    recipe->lay(draft);

    int reached = local_map_flood(map, map->start, draft->work, ways_back);
    for (size_t i = 0; i < area; i++)
        if (ways_back[i] == FLOOD_UNREACHED && tile_is_walkable(map->tiles[i]))
            map->tiles[i] = (uint8_t)recipe->base;
    if (local_map_is_underground(map)) map->exit = point_of(map, draft->work[reached - 1]);
    draft_put(map, map->exit.x, map->exit.y, TILE_EXIT);
    return place_things(draft, recipe, reached);
}

bool local_map_create(LocalMap *map, LocalPlan plan)
{
    size_t area = (size_t)plan.width * plan.height;
    *map = (LocalMap){.kind = plan.kind,
                      .seed = plan.seed,
                      .width = plan.width,
                      .height = plan.height,
                      .tiles = malloc(area)};
    Draft draft = {.map = map,
                   .method = plan.method,
                   .random = random_start(plan.seed, plan.kind),
                   .work = malloc(area * sizeof *draft.work)};
    uint8_t *ways_back = malloc(area);
    bool ok = map->tiles && draft.work && ways_back && make(&draft, ways_back);
    free(ways_back);
    free(draft.work);
    if (!ok) local_map_destroy(map);
    return ok;
}
