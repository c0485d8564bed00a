/* Chooses and names a world's places. Each takes the best of many sites for its setting. */
#include "common/world/places.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/world/generate.h"

enum { CANDIDATES = 220, RING_POINTS = 8, ENDINGS = 4 };

constexpr float ELBOW_ROOM = 105.0f; /* units; a site loses appeal when another place is nearer */
constexpr float DRY_HEIGHT = 0.5f;

/* The lie of the land around a site. */
typedef struct {
    float height;
    float relief; /* the mean difference in height, a few houses away */
    float sea;    /* the share of the country around */
    float bank;   /* 1 at a river's edge, to 0 a few units off */
    bool wooded;  /* known only once the land is painted */
} Lie;

static float rate_port(Lie lie)
{
    return -fabsf(lie.sea - 0.4f) * 6 - lie.relief * 0.5f - lie.height * 0.25f + lie.bank;
}

static float rate_river_town(Lie lie)
{
    return (lie.bank > 0 ? 4.0f : 0) - lie.relief * 0.7f - lie.height * 0.08f;
}

static float rate_inland(Lie lie)
{
    return -lie.sea * 12 - lie.relief - fabsf(lie.height - 9) * 0.15f - lie.bank;
}

static float rate_mountain(Lie lie)
{
    return MIN(lie.height, 36) * 0.25f - lie.relief * 0.8f;
}

static float rate_cave(Lie lie)
{
    return MIN(lie.relief, 4.5f) - fabsf(lie.height - 9) * 0.2f + lie.sea * 2 - lie.bank * 3;
}

static float rate_dungeon(Lie lie)
{
    return -fabsf(lie.height - 15) * 0.2f - lie.relief * 0.3f + lie.sea * 3 - lie.bank * 3;
}

static float rate_maze(Lie lie)
{
    return -lie.relief - fabsf(lie.height - 5) * 0.3f - lie.sea * 5 - lie.bank * 5;
}

static float rate_crossing(Lie lie)
{
    return (lie.bank > 0 ? 9.0f : 0) - lie.relief * 0.3f - lie.sea * 4;
}

static float rate_forest(Lie lie)
{
    return (lie.wooded ? 9.0f : 0) - lie.relief * 0.4f - lie.sea * 3 - lie.height * 0.04f;
}

typedef struct {
    PlaceKind kind;
    int count;
    float (*rate)(Lie lie);
    int clearing; /* its radius in units */
    float levelling;
    const char *endings[ENDINGS];
} Setting;

/* The counts add up to WORLD_PLACES. Forests come last, as they wait for the land to be painted. */
static const Setting SETTINGS[] = {
    {PLACE_TOWN, 14, rate_port, 17, 0.5f, {"haven", "wick", "port", "sea"}},
    {PLACE_TOWN, 5, rate_river_town, 16, 0.5f, {"ford", "bridge", "mouth", "brook"}},
    {PLACE_TOWN, 3, rate_inland, 16, 0.6f, {"ton", "field", "stead", "by"}},
    {PLACE_TOWN, 2, rate_mountain, 15, 0.8f, {"fell", "crag", "horn", "garth"}},
    {PLACE_MAZE, 5, rate_maze, 15, 1, {" Maze", " Labyrinth", " Hedges", " Puzzle"}},
    {PLACE_DUNGEON, 6, rate_dungeon, 10, 0.9f, {" Keep", " Crypt", " Vaults", " Hold"}},
    {PLACE_CAVE, 7, rate_cave, 7, 0.9f, {" Cave", " Grotto", " Hollow", " Cavern"}},
    {PLACE_RIVER, 7, rate_crossing, 4, 0, {" Crossing", " Ferry", " Water", " Mill"}},
    {PLACE_FOREST, 7, rate_forest, 0, 0, {" Wood", " Forest", " Glade", " Weald"}},
};

/* A prime count, so that any stride visits them all. */
static const char *const STEMS[] = {
    "Alder",  "Amber",  "Ash",    "Aspen",  "Barley", "Birch",  "Black",  "Bram",    "Briar",
    "Bright", "Cinder", "Clover", "Cold",   "Copper", "Crow",   "Dun",    "Elder",   "Elm",
    "Ember",  "Fair",   "Fallow", "Fern",   "Flint",  "Fox",    "Glim",   "Gold",    "Grey",
    "Gull",   "Hart",   "Hazel",  "Heron",  "Holly",  "Iron",   "Ivy",    "Kestrel", "Lark",
    "Linden", "Mar",    "Merry",  "Mist",   "Moss",   "Nettle", "Oak",    "Otter",   "Pen",
    "Quill",  "Raven",  "Reed",   "Rook",   "Rowan",  "Salt",   "Silver", "Sorrel",  "Stone",
    "Swan",   "Tarn",   "Thorn",  "Wester", "Willow", "Wolf",   "Wren",
};
static_assert(COUNT_OF(STEMS) == 61 && COUNT_OF(STEMS) >= WORLD_PLACES, "a stem for each place");

static float height_at(Workshop *workshop, int x, int y)
{
    return workshop->fine[0][field_index((Field){.size = WORLD_SIZE}, x, y)];
}

static Lie survey(const World *world, Workshop *workshop, int x, int y)
{
    static const int8_t RING[RING_POINTS][2] = {{7, 0},  {5, 5},   {0, 7},  {-5, 5},
                                                {-7, 0}, {-5, -5}, {0, -7}, {5, -5}};
    Lie lie = {.height = height_at(workshop, x, y),
               .bank = (float)workshop->marks.river[y][x] / SHORE_MARK,
               .wooded = world->grounds[y][x] == GROUND_FOREST};
    for (int i = 0; i < RING_POINTS; i++) {
        float near = height_at(workshop, x + RING[i][0], y + RING[i][1]);
        /* A spit of sand has no room to build on. */
        lie.relief += (near < DRY_HEIGHT ? 5 : fabsf(near - lie.height)) / RING_POINTS;
        if (height_at(workshop, x + 3 * RING[i][0], y + 3 * RING[i][1]) < 0)
            lie.sea += 1.0f / RING_POINTS;
    }
    return lie;
}

static const Place *nearest_of(const Place *places, int count, float x, float y)
{
    const Place *nearest = places;
    float least = INFINITY;
    for (const Place *place = places; place < places + count; place++) {
        float distance = place_distance(place, x, y);
        if (distance < least) nearest = place;
        least = MIN(least, distance);
    }
    return nearest;
}

static void choose_site(World *world, Workshop *workshop, int index, const Setting *setting,
                        Random *random)
{
    Place *places = world->features.places;
    float best = -INFINITY;
    for (int tried = 0; tried < CANDIDATES;) {
        int x = random_between(random, 0, WORLD_SIZE - 1);
        int y = random_between(random, 0, WORLD_SIZE - 1);
        if (height_at(workshop, x, y) < DRY_HEIGHT || workshop->marks.river[y][x] > SHORE_MARK / 2)
            continue;
        tried++;
        float rating = setting->rate(survey(world, workshop, x, y));
        if (rating <= best) continue;
        float east = (float)x + 0.5f, north = (float)y + 0.5f;
        float room = index ? place_distance(nearest_of(places, index, east, north), east, north)
                           : ELBOW_ROOM;
        float crowding = 1 - MIN(room / ELBOW_ROOM, 1);
        rating -= crowding * crowding * (6 + 60 * crowding * crowding);
        if (rating <= best) continue;
        best = rating;
        places[index].x = east;
        places[index].y = north;
    }
}

/* Fells the trees and evens the ground, but leaves the shores and the rivers as they are. */
static void clear_site(Workshop *workshop, const Place *place, const Setting *setting)
{
    int radius = setting->clearing;
    float level = height_at(workshop, (int)place->x, (int)place->y);
    for (int dy = 1 - radius; dy < radius; dy++)
        for (int dx = 1 - radius; dx < radius; dx++) {
            int x = ((int)place->x + dx) & (WORLD_SIZE - 1),
                y = ((int)place->y + dy) & (WORLD_SIZE - 1);
            float inside =
                smoothstep(1, 0.2f, (float)(dx * dx + dy * dy) / (float)(radius * radius));
            float *height = &workshop->fine[0][field_index((Field){.size = WORLD_SIZE}, x, y)];
            uint8_t *mark = &workshop->marks.clearing[y][x];
            *mark = (uint8_t)MAX(*mark, inside * UINT8_MAX);
            float movable = smoothstep(0, 1.5f, *height) *
                            smoothstep(SHORE_MARK * 0.7f, 0, workshop->marks.river[y][x]);
            *height = lerp(*height, level, inside * setting->levelling * movable);
        }
}

/* A letter that ends the one and starts the other is written once. */
static void give_name(Place *place, const char *stem, const char *ending)
{
    snprintf(place->name, sizeof place->name, "%s%s", stem,
             ending + (stem[strlen(stem) - 1] == ending[0]));
}

void settle_places(World *world, Workshop *workshop, uint64_t seed, bool forests)
{
    Random naming = random_start(seed, NAMING_STREAM);
    int stem = random_between(&naming, 0, COUNT_OF(STEMS) - 1);
    int stride = random_between(&naming, 1, COUNT_OF(STEMS) - 1), index = 0;
    for (const Setting *setting = SETTINGS; setting < SETTINGS + COUNT_OF(SETTINGS); setting++)
        for (int i = 0; i < setting->count; i++, index++) {
            if ((setting->kind == PLACE_FOREST) != forests) continue;
            Random random = random_start(seed, PLACE_STREAMS + (uint64_t)index);
            Place *place = &world->features.places[index];
            bool is_first = index == 0 || place[-1].kind != setting->kind;
            place->kind = setting->kind;
            place->seed = is_first ? seed : random_next(&random);
            give_name(place, STEMS[(stem + index * stride) % COUNT_OF(STEMS)],
                      setting->endings[random_between(&random, 0, ENDINGS - 1)]);
            choose_site(world, workshop, index, setting, &random);
            clear_site(workshop, place, setting);
        }
}

const Place *world_places(const World *world)
{
    return world->features.places;
}

Place world_first_place(const World *world, PlaceKind kind)
{
    const Place *place = world->features.places;
    while (place->kind != kind) place++;
    return *place;
}

const Place *world_nearest_place(const World *world, float x, float y)
{
    return nearest_of(world->features.places, WORLD_PLACES, x, y);
}
