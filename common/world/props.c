/* Stands houses, gates and trees on the painted land, and paints in their shadows and lamplight. */
#include "common/base/numbers.h"
#include "common/world/generate.h"

enum {
    TOWN_LOTS = 3,   /* on each side of the tower */
    GROVE_SIZE = 32, /* units along a side of the square whose trees make a clump */
    TREE_SPACING = 4,
    SHADOW_COLOR = 0x0C1428,
    LAMPLIGHT = 0xFFA848,
};

constexpr float LOT_SIZE = 4.3f;
constexpr float BUILDING_REACH = 400.0f;
constexpr float TREE_REACH = 150.0f;
constexpr float GLINT_REACH = 175.0f;

typedef struct {
    World *world;
    Field shadows;
    const Marks *marks;
    Random random;
} Builder;

/* Tints the land around a point: by `share` of 256 there, fading to nothing at `radius`. */
static void stain(World *world, float x, float y, float radius, Color color, float share)
{
    x += WORLD_SIZE - 0.5f;
    y += WORLD_SIZE - 0.5f;
    for (int row = (int)(y - radius) + 1; row <= (int)(y + radius); row++)
        for (int col = (int)(x - radius) + 1; col <= (int)(x + radius); col++) {
            float dx = (float)col - x, dy = (float)row - y;
            float inside = MAX(1 - (dx * dx + dy * dy) / (radius * radius), 0);
            uint32_t *texel =
                &world->surface[PYRAMID_INDEX(WORLD_SIZE, col % WORLD_SIZE, row % WORLD_SIZE)];
            *texel = (*texel & ~(uint32_t)COLOR_BITS) |
                     color_mix(*texel, color, (int)(share * inside * inside));
        }
}

/* In HEIGHT_STEPS. The map's pyramid is not built yet, so world_height() cannot serve. */
static float ground_at(const World *world, float x, float y)
{
    int col = (int)world_wrap(x) % WORLD_SIZE, row = (int)world_wrap(y) % WORLD_SIZE;
    int index = PYRAMID_INDEX(WORLD_SIZE, col, row);
    return world->heights[index];
}

/* Takes the place of the last clump if that is empty. */
static void begin_clump(Features *features, float x, float y, float reach)
{
    int count = features->clump_count;
    if (count > 0 && features->clumps[count - 1].count == 0) count--;
    features->clumps[count] = (Clump){x, y, reach, .first = (uint16_t)features->prop_count};
    features->clump_count = count + 1;
}

static_assert(WORLD_PLACES + RIVER_POINTS_MAX / 5 +
                      WORLD_SIZE * WORLD_SIZE / (GROVE_SIZE * GROVE_SIZE) <=
                  CLUMPS_MAX,
              "there is room for every clump");

static void add_prop(Builder *builder, PropKind kind, float x, float y, float east, float north)
{
    World *world = builder->world;
    Features *features = &world->features;
    if (features->prop_count == PROPS_MAX) return;
    WorldProp *prop = &features->props[features->prop_count++];
    features->clumps[features->clump_count - 1].count++;
    prop->x = x = world_wrap(x);
    prop->y = y = world_wrap(y);
    prop->z = ground_at(world, x, y) / HEIGHT_STEPS;
    prop->east = east;
    prop->north = north;
    prop->kind = (uint8_t)kind;
    prop->lot = (uint8_t)random_next(&builder->random);
    float shade = builder->shadows.values[field_index(builder->shadows, (int)x, (int)y)];
    float sunlit = smoothstep(-4, 0, prop->z - shade);
    prop->sunlit = (uint8_t)(sunlit * UINT8_MAX);
    if (kind == PROP_GLINT) return;

    stain(world, x - (float)world->light_side * sunlit, y - sunlit, 2.3f, SHADOW_COLOR,
          90 + 50 * sunlit);
    if (kind >= PROP_HOUSE && world->hour->lamplight > 0)
        stain(world, x, y, 5.5f, LAMPLIGHT, 80 * world->hour->lamplight);
}

static bool is_dry_around(const World *world, float x, float y, float reach)
{
    for (int i = 0; i < 9; i++) {
        int across = i % 3 - 1, up = i / 3 - 1;
        Ground ground = world_ground(world, x + (float)across * reach, y + (float)up * reach);
        if (ground == GROUND_WATER || ground == GROUND_RIVER) return false;
    }
    return true;
}

static float jitter(Builder *builder, float reach)
{
    return (random_unit(&builder->random) * 2 - 1) * reach;
}

/* Houses line up loosely with the tower, and thin out away from it. */
static void build_houses(Builder *builder, const Place *town, float east, float north)
{
    int spread = random_between(&builder->random, 9, 14);
    for (int row = -TOWN_LOTS; row <= TOWN_LOTS; row++)
        for (int col = -TOWN_LOTS; col <= TOWN_LOTS; col++) {
            int remoteness = row * row + col * col;
            if (remoteness == 0 || remoteness > random_between(&builder->random, 3, spread))
                continue;
            float along = (float)row * LOT_SIZE + jitter(builder, 0.6f);
            float across = (float)col * LOT_SIZE + jitter(builder, 0.6f);
            float x = town->x + east * along + north * across;
            float y = town->y + north * along - east * across;
            float size = 1.05f - (float)remoteness * 0.015f + jitter(builder, 0.12f);
            float skew = jitter(builder, 0.2f);
            float face_x = (east + north * skew) * size, face_y = (north - east * skew) * size;
            if (!is_dry_around(builder->world, x, y, 1)) continue;
            if (random_next(&builder->random) & 1)
                add_prop(builder, PROP_HOUSE, x, y, face_x, face_y);
            else
                add_prop(builder, PROP_HOUSE, x, y, face_y, -face_x);
        }
}

/* Each faces downhill. */
static void build_place(Builder *builder, const Place *place)
{
    static const PropKind LANDMARKS[PLACE_KINDS] = {
        [PLACE_FOREST] = PROP_CAMP, [PLACE_RIVER] = PROP_HOUSE,  [PLACE_TOWN] = PROP_TOWER,
        [PLACE_CAVE] = PROP_CAVE,   [PLACE_DUNGEON] = PROP_KEEP, [PLACE_MAZE] = PROP_MAZE,
    };
    const float reach = 9;
    World *world = builder->world;
    float x = place->x, y = place->y;
    /* Heights are whole steps, so the half keeps the slope from being 0. */
    float east = ground_at(world, x - reach, y) - ground_at(world, x + reach, y) + 0.5f;
    float north = ground_at(world, x, y - reach) - ground_at(world, x, y + reach);
    float length = sqrtf(east * east + north * north);
    begin_clump(&world->features, x, y, BUILDING_REACH);
    add_prop(builder, LANDMARKS[place->kind], x, y, east / length, north / length);
    if (place->kind == PLACE_TOWN) build_houses(builder, place, east / length, north / length);
}

/* One at each point of a river, but for a few left over at its end. */
static void scatter_glints(Builder *builder)
{
    enum { CLUMP_POINTS = 9 };
    Features *features = &builder->world->features;
    const RiverPoint *points = features->river_points;
    for (int first = 0, end; first < features->river_point_count; first = end) {
        end = first + 1;
        while (end < MIN(first + CLUMP_POINTS, features->river_point_count) &&
               !points[end].is_source)
            end++;
        if (end - first < CLUMP_POINTS / 2 + 1) continue;
        const RiverPoint *middle = &points[(first + end) / 2];
        begin_clump(features, middle->x, middle->y, GLINT_REACH);
        for (const RiverPoint *at = points + first; at < points + end; at++)
            add_prop(builder, PROP_GLINT, at->x + jitter(builder, at->radius / 2), at->y, 0,
                     MIN(at->radius, 2));
    }
}

/* On the grass, and on the low snow of a cold world. Some squares have many trees, and some few. */
static void plant_grove(Builder *builder, int left, int bottom)
{
    World *world = builder->world;
    const Climate *climate = world->climate;
    begin_clump(&world->features, (float)left + GROVE_SIZE / 2.0f,
                (float)bottom + GROVE_SIZE / 2.0f, TREE_REACH);
    float lushness = random_unit(&builder->random);
    for (int row = bottom; row < bottom + GROVE_SIZE; row += TREE_SPACING)
        for (int col = left; col < left + GROVE_SIZE; col += TREE_SPACING) {
            if (random_unit(&builder->random) > 0.12f + lushness * lushness * 0.45f) continue;
            int x = col + random_between(&builder->random, 0, TREE_SPACING - 1);
            int y = row + random_between(&builder->random, 0, TREE_SPACING - 1);
            Ground ground = world->grounds[y][x];
            if (ground != GROUND_GRASS && ground != GROUND_SNOW) continue;
            float loftiness =
                ground_at(world, (float)x, (float)y) / HEIGHT_STEPS / climate->tree_line;
            if (loftiness > 0.85f || builder->marks->clearing[y][x] > UINT8_MAX / 3 ||
                builder->marks->river[y][x] > SHORE_MARK / 2)
                continue;
            bool hardy = ground == GROUND_SNOW || loftiness + jitter(builder, 0.3f) > 0.35f;
            float size = 0.95f + jitter(builder, 0.25f);
            add_prop(builder, hardy && climate->snow_line < WORLD_CEILING ? PROP_FIR : PROP_OAK,
                     (float)x + 0.5f, (float)y + 0.5f, 0, size);
        }
}

void stand_props(World *world, Workshop *workshop, uint64_t seed)
{
    Builder builder = {.world = world,
                       .shadows = {WORLD_SIZE, workshop->fine[1]},
                       .marks = &workshop->marks,
                       .random = random_start(seed, PROP_STREAM)};
    for (int i = 0; i < WORLD_PLACES; i++) build_place(&builder, &world->features.places[i]);
    scatter_glints(&builder);
    for (int y = 0; y < WORLD_SIZE; y += GROVE_SIZE)
        for (int x = 0; x < WORLD_SIZE; x += GROVE_SIZE) plant_grove(&builder, x, y);
}
