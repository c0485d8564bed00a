#include "common/scenes/walk/outing.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/walk/sight.h"

enum { NEWS_STEPS = 8 };

constexpr float RESIDENT_RESTS = 0.35f; /* of its chances to step */
constexpr float RESIDENT_TURNS = 0.15f;

const TilePoint EIGHT_WAYS[] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static const char *const WAY_NAMES[] = {"east", "south-east", "south", "south-west",
                                        "west", "north-west", "north", "north-east"};
static const char *const QUALITIES[] = {"a silver",  "a jade",   "an amber",
                                        "a dented",  "a golden", "an ivory",
                                        "a humming", "a tiny",   "an ancient"};
static const char *const TREASURES[] = {"goblet", "key",    "crown", "compass", "bell", "ring",
                                        "flute",  "mirror", "owl",   "lantern", "mask"};
static const char *const GREETINGS[] = {"Good day!", "Mind my toes!", "A traveller!",
                                        "Lost, are you?", "Fine weather!"};

[[gnu::format(printf, 2, 3)]]
static void tell(Outing *outing, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outing->news, sizeof outing->news, format, arguments);
    va_end(arguments);
    outing->news_steps = NEWS_STEPS;
}

static const char *bearing(const Outing *outing, TilePoint to)
{
    float angle = atan2f((float)(to.y - outing->hero.y), (float)(to.x - outing->hero.x));
    return WAY_NAMES[lroundf(angle / (float)M_PI_4) & 7];
}

static Actor *actor_at(const Outing *outing, TilePoint at, Tile kind)
{
    for (Actor *actor = outing->actors; actor < outing->actors + outing->map.thing_count; actor++)
        if (actor->kind == kind && !actor->taken && tile_same(actor->at, at)) return actor;
    return nullptr;
}

Outing *outing_create(const World *world, const Place *place)
{
    Outing *outing = calloc(1, sizeof *outing);
    if (!outing) return nullptr;
    LocalMap *map = &outing->map;
    if (local_map_create(map, local_plan_usual(place->kind, place->seed))) {
        size_t area = (size_t)map->width * map->height;
        outing->scenery = scenery_create(map, world, place->x, place->y);
        outing->sight = calloc(area, 1);
        outing->ways_back = malloc(area);
        outing->order = malloc(area * sizeof *outing->order);
        outing->actors = calloc((size_t)map->thing_count, sizeof *outing->actors);
        outing->props = calloc((size_t)map->thing_count + 1, sizeof *outing->props);
    }
    if (!outing->scenery || !outing->sight || !outing->ways_back || !outing->order ||
        !outing->actors || !outing->props) {
        outing_destroy(outing);
        return nullptr;
    }
    outing->place = *place;
    outing->random = random_start(place->seed, PLACE_KINDS);
    for (int i = 0; i < map->thing_count; i++) {
        Thing thing = map->things[i];
        outing->actors[i] = (Actor){.kind = thing.kind,
                                    .at = thing.at,
                                    .way = i % 4,
                                    .x = (float)thing.at.x + 0.5f,
                                    .y = (float)thing.at.y + 0.5f};
        outing->finds += thing.kind == TILE_FIND;
    }
    outing_arrive(outing, map->start);
    tell(outing, "%d treasures lie here. The way out is to the %s.", outing->finds,
         bearing(outing, map->exit));
    return outing;
}

void outing_destroy(Outing *outing)
{
    if (!outing) return;
    scenery_destroy(outing->scenery);
    local_map_destroy(&outing->map);
    free(outing->sight);
    free(outing->ways_back);
    free(outing->order);
    free(outing->actors);
    free(outing->props);
    free(outing);
}

void outing_arrive(Outing *outing, TilePoint at)
{
    outing->hero = at;
    sight_update(outing->sight, &outing->map, at);
    if (outing->news_steps > 0) outing->news_steps--;
    Actor *find = actor_at(outing, at, TILE_FIND);
    if (!find) return;
    find->taken = true;
    uint64_t luck = random_mix(outing->place.seed + (uint64_t)(find - outing->actors));
    tell(outing, "You find %s %s.%s", QUALITIES[luck % COUNT_OF(QUALITIES)],
         TREASURES[(luck >> 32) % COUNT_OF(TREASURES)],
         ++outing->found == outing->finds ? " That is the last one: well done!" : "");
}

TilePoint outing_next_goal(Outing *outing)
{
    const LocalMap *map = &outing->map;
    int count = local_map_flood(map, outing->hero, outing->order, outing->ways_back);
    for (int i = 0; i < count && outing->found < outing->finds; i++) {
        TilePoint at = {outing->order[i] % map->width, outing->order[i] / map->width};
        if (actor_at(outing, at, TILE_FIND)) return at;
    }
    return map->exit;
}

static bool is_free(const Outing *outing, TilePoint at)
{
    return tile_is_walkable(local_map_tile(&outing->map, at.x, at.y)) &&
           !actor_at(outing, at, TILE_RESIDENT);
}

static void bump(Outing *outing, TilePoint at)
{
    Tile tile = local_map_tile(&outing->map, at.x, at.y);
    const Actor *resident = actor_at(outing, at, TILE_RESIDENT);
    if (tile == TILE_DOOR) tell(outing, "You knock. Everyone is out.");
    if (!resident && tile != TILE_WELL) return;
    const char *way = bearing(outing, outing_next_goal(outing));
    const char *what = outing->found < outing->finds ? "Something glints" : "The way out is";
    if (resident)
        tell(outing, "\"%s %s to the %s.\"",
             GREETINGS[(size_t)(resident - outing->actors) % COUNT_OF(GREETINGS)], what, way);
    else
        tell(outing, "The well whispers: \"%s to the %s.\"", what, way);
}

bool outing_step(Outing *outing, int way)
{
    TilePoint from = outing->hero, step = EIGHT_WAYS[way & 7];
    TilePoint to = {from.x + step.x, from.y + step.y};
    TilePoint across = {to.x, from.y}, down = {from.x, to.y};
    if (step.x && step.y &&
        !(is_free(outing, to) && is_free(outing, across) && is_free(outing, down)))
        to = is_free(outing, across) ? across : down;
    if (!is_free(outing, to)) {
        bump(outing, to);
        return false;
    }
    outing_arrive(outing, to);
    return true;
}

/* Residents keep to streets and paths once they are on them. */
static bool is_street(Tile tile)
{
    return tile == TILE_PAVING || tile == TILE_PATH || tile == TILE_BRIDGE;
}

void outing_stir(Outing *outing)
{
    const LocalMap *map = &outing->map;
    for (Actor *actor = outing->actors; actor < outing->actors + map->thing_count; actor++) {
        if (actor->kind != TILE_RESIDENT || random_unit(&outing->random) < RESIDENT_RESTS) continue;
        TilePoint to = tile_step(actor->at, actor->way);
        bool goes = is_free(outing, to) && !tile_same(to, outing->hero) &&
                    !tile_same(to, map->exit) &&
                    is_street(local_map_tile(map, to.x, to.y)) >=
                        is_street(local_map_tile(map, actor->at.x, actor->at.y));
        if (goes) actor->at = to;
        if (!goes || random_unit(&outing->random) < RESIDENT_TURNS)
            actor->way = random_between(&outing->random, 0, 3);
    }
}

int outing_list_props(const Outing *outing, bool only_known)
{
    int count = 0;
    for (int i = 0; i < outing->map.thing_count; i++) {
        const Actor *actor = &outing->actors[i];
        if (!actor->taken && (!only_known || outing_sight(outing, actor->at)))
            outing->props[count++] = scenery_thing(actor->kind, i, actor->x, actor->y);
    }
    return count;
}
