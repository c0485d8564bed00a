#include "common/scenes/walk/walker.h"

static bool has_route(const Walker *walker, const Outing *outing)
{
    return walker->goal.x && !tile_same(walker->goal, outing->hero);
}

static int way_from(const Outing *outing, TilePoint at)
{
    return outing->ways_back[at.y * outing->map.width + at.x];
}

/* The route runs along rows and columns, and this cuts its corners where there is room. */
static int way_across(const Walker *walker, const Outing *outing)
{
    const LocalMap *map = &outing->map;
    TilePoint at = outing->hero;
    int first = way_from(outing, at);
    /* The route's first bend can be taken at once if the ground up to it is two tiles wide. */
    TilePoint bend = at;
    while (way_from(outing, bend) == first && !tile_same(bend, walker->goal))
        bend = tile_step(bend, first);
    if (tile_same(bend, walker->goal)) return 2 * first;
    int second = way_from(outing, bend);
    for (TilePoint on = at;; on = tile_step(on, first)) {
        TilePoint beside = tile_step(on, second);
        if (!tile_is_walkable(local_map_tile(map, beside.x, beside.y))) return 2 * first;
        if (tile_same(on, bend)) return 2 * first + (second == (first + 1) % 4 ? 1 : -1);
    }
}

int walker_next_way(const Walker *walker, const Outing *outing, int otherwise)
{
    return has_route(walker, outing) ? way_across(walker, outing) & 7 : otherwise;
}

int walker_step(Walker *walker, Outing *outing, bool collects)
{
    if (!has_route(walker, outing)) {
        walker->goal = collects ? outing_next_goal(outing) : outing->map.exit;
        local_map_flood(&outing->map, walker->goal, outing->order, outing->ways_back);
    }
    int way = walker_next_way(walker, outing, 0);
    outing_arrive(outing, (TilePoint){outing->hero.x + EIGHT_WAYS[way].x,
                                      outing->hero.y + EIGHT_WAYS[way].y});
    return way;
}
