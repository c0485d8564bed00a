/* The shape of the land: continents, then ranges and lone hills on them, then gullies. */
#include "common/base/numbers.h"
#include "common/world/field.h"

enum {
    COAST_BINS = 512,
    TERRACE_HEIGHT = 15, /* units */
    SEA_DEPTH = 34,      /* units that the bed falls for each 1 of continent noise */
};

constexpr float FLOOD = 1.3f; /* units that the sea has risen since the valleys were cut */

/* Keys for noise, apart by more than any count of octaves. */
enum {
    WARP_X = 0x10,
    WARP_Y = 0x20,
    CONTINENTS = 0x30,
    RANGES = 0x40,

    KNOLLS = 0x60,
    GULLIES = 0x1000,
};

/* Bends the noise's straight lattice into bays and winding ridges. */
static Points warp(Points at, uint32_t key)
{
    const float reach = 0.028f; /* tiles */
    return (Points){at.x + noise_fractal(at, 8, 2, 0.4f, key + WARP_X) * reach,
                    at.y + noise_fractal(at, 8, 2, 0.4f, key + WARP_Y) * reach};
}

static void fill_continents(Field field, uint32_t key)
{
    for (int y = 0; y < field.size; y++)
        for (int x = 0; x < field.size; x += LANES) {
            Points at = warp(field_points(field, x, y), key);
            field_store(field, x, y,
                        noise_fractal(at, 4, 5, 0.46f, key + CONTINENTS) +
                            noise_smooth(at, 2, key + CONTINENTS - 1) * 0.5f);
        }
    field_wrap(field);
}

/* The value, between -1 and 1, that `share` of the field lies below. */
static float find_level(Field field, float share)
{
    int counts[COAST_BINS] = {};
    for (int y = 0; y < field.size; y++)
        for (int x = 0; x < field.size; x++) {
            int bin = (int)((field_row(field, y)[x] + 1) * (COAST_BINS * 0.5f));
            counts[CLAMP(bin, 0, COAST_BINS - 1)]++;
        }
    int bin = 0;
    for (int left = (int)(share * (float)(field.size * field.size)); left > 0; bin++)
        left -= counts[bin];
    return (float)bin * (2.0f / COAST_BINS) - 1;
}

/* Moves the continents' 0 to the coast, and finds how fast the land is rising: slowly in plains
 * and fast in ranges. */
static void fill_uplift(Field uplift, Field continents, const World *world)
{
    float coast = find_level(continents, world->climate->sea_share);
    for (int y = 0; y < uplift.size; y++)
        for (int x = 0; x < uplift.size; x += LANES) {
            Points at = field_points(uplift, x, y);
            Floats inland = field_load(continents, x, y) - coast;
            Floats ranges = noise_fractal(at, 4, 3, 0.7f, world->key + RANGES) * 0.6f +
                            lanes_at_most(inland, 0.7f);
            Floats rate = 0.16f + lanes_smooth(-0.15f, 0.8f, ranges) * world->climate->steepness;
            field_store(continents, x, y, inland);
            field_store(uplift, x, y, rate * lanes_clamp(inland * 14, -0.3f, 1));
        }
    field_wrap(continents);
}

/* Lets the great valleys settle on a coarse grid, where that is quick, and their branches on finer
 * and finer ones. The result is in `draft[0]`. */
static void erode(Workshop *workshop, Field uplift)
{
    static const int PASSES[] = {1, 4, 8, 20}; /* on the draft's grid, and on each coarser one */
    Field land = uplift;
    for (int level = COUNT_OF(PASSES) - 1; level >= 0; level--) {
        Field finer = {DRAFT_SIZE >> level, workshop->draft[level % 2]};
        Field rates = {finer.size, workshop->draft[2]};
        field_resample(finer, land);
        field_resample(rates, uplift);
        land = finer;
        for (int pass = 0; pass < PASSES[level]; pass++)
            erosion_pass(land, rates, &workshop->drainage);
    }
}

static float find_highest(Field land)
{
    float highest = 1;
    for (int y = 0; y < land.size; y++)
        for (int x = 0; x < land.size; x++) highest = MAX(highest, field_row(land, y)[x]);
    return highest;
}

/* Draws the summits out to the climate's height, lets the sea into the mouths of the valleys, and
 * adds its bed, with knolls that fray the shore. */
static void set_levels(Field land, Field continents, const World *world)
{
    float highest = find_highest(land);
    float stretch = CLAMP(world->climate->peak_height / highest - 1, -0.3f, 0.7f) / highest;
    for (int y = 0; y < land.size; y++)
        for (int x = 0; x < land.size; x += LANES) {
            Points at = field_points(land, x, y);
            Floats height = field_load(land, x, y), inland = field_sample(continents, at);
            Floats bed = lanes_at_most(inland * (float)SEA_DEPTH, 0) - FLOOD;
            Floats knolls = noise_fractal(at, 32, 3, 0.5f, world->key + KNOLLS);
            field_store(land, x, y,
                        height * (1 + height * stretch) + bed +
                            knolls * (1.3f + lanes_ramp(2, 9, height) * 1.2f));
        }
}

/* Doubles the grid, with a wobble that hides the coarser one's straight lines. */
static void refine(Field to, Field from, uint32_t key)
{
    const float reach = 1.3f / WORLD_SIZE;
    field_wrap(from);
    for (int y = 0; y < to.size; y++)
        for (int x = 0; x < to.size; x += LANES) {
            Points at = field_points(to, x, y);
            Points bent = {at.x + noise_smooth(at, 128, key + WARP_X) * reach,
                           at.y + noise_smooth(at, 128, key + WARP_Y) * reach};
            field_store(to, x, y, field_sample(from, bent));
        }
}

/* A bell at a cell of the field, with its radius in cells. */
static void add_hill(Field land, int middle_x, int middle_y, int radius, float height)
{
    for (int y = -radius; y <= radius; y++)
        for (int x = -radius; x <= radius; x++) {
            float inside = 1 - (float)(x * x + y * y) / (float)(radius * radius);
            if (inside > 0)
                field_row(land, middle_y + y)[(middle_x + x) & (land.size - 1)] +=
                    height * inside * inside;
        }
}

/* Each hill is a cluster of bells. They keep to the lowland and the sea, where they are islands. */
static void scatter_hills(Field land, const Climate *climate, Random *random)
{
    for (int hill = 0; hill < climate->hill_count; hill++) {
        int x = random_between(random, 0, land.size - 1);
        int y = random_between(random, 0, land.size - 1);
        float size = 0.55f + random_unit(random) * 0.7f, ground = field_row(land, y)[x];
        if (ground > climate->hill_height / 2) continue;
        int radius = (int)(climate->hill_radius * size * (float)land.size / WORLD_SIZE);
        add_hill(land, x, y, radius * 3, MAX(-ground, 0) * 0.8f);
        for (int bell = 0; bell < 3; bell++) {
            add_hill(land, x, y, radius, climate->hill_height * size / (float)(bell + 1));
            x += random_between(random, -radius, radius) * 3 / 4;
            y += random_between(random, -radius, radius) * 3 / 4;
        }
    }
}

/* Cuts furrows down every slope. Each finer pass follows the sides of the last one's furrows, so
 * that they branch as real gullies do. */
static void carve(Field to, Field from, int cells, float depth, uint32_t key)
{
    int reach = MAX(from.size / cells / 4, 1);
    for (int y = 0; y < to.size; y++)
        for (int x = 0; x < to.size; x += LANES) {
            Floats height = field_load(from, x, y);
            Points slope = field_slope(from, x, y, reach);
            Floats steepness = points_length(slope);
            if (lanes_any(height > 0)) {
                Floats to_unit = 1 / (steepness + 0.03f);
                Points downhill = {slope.x * to_unit, slope.y * to_unit};
                Floats furrows = noise_furrows(field_points(to, x, y), downhill, cells,
                                               key + GULLIES + (uint32_t)cells);
                Floats cut =
                    furrows * lanes_at_most(steepness, 1) * lanes_ramp(0, depth * 3, height);
                height = floats_select(height > 0, height + cut * depth, height);
            }
            field_store(to, x, y, height);
        }
}

/* Breaks slopes into cliffs and benches. */
static void terrace(Field land, float share)
{
    for (int y = 0; y < land.size; y++)
        for (int x = 0; x < land.size; x += LANES) {
            Floats height = field_load(land, x, y), storeys = height * (1.0f / TERRACE_HEIGHT);
            Floats storey = floats_from_ints(lanes_floor(storeys));
            Floats bench = storey + lanes_smooth(0.25f, 0.85f, storeys - storey);
            height =
                lanes_lerp(height, bench * (float)TERRACE_HEIGHT, lanes_ramp(1, 7, height) * share);
            field_store(land, x, y, height);
        }
}

void KERNEL(shape_land)(const World *world, Workshop *workshop, Random *random)
{
    Field continents = {BROAD_SIZE, workshop->broad[0]};
    Field draft[2] = {{DRAFT_SIZE, workshop->draft[0]}, {DRAFT_SIZE, workshop->draft[1]}};
    Field fine[2] = {{WORLD_SIZE, workshop->fine[0]}, {WORLD_SIZE, workshop->fine[1]}};

    Field uplift = {BROAD_SIZE, workshop->broad[1]};

    fill_continents(continents, world->key);
    fill_uplift(uplift, continents, world);
    erode(workshop, uplift);
    set_levels(draft[0], continents, world);
    scatter_hills(draft[0], world->climate, random);
    carve(draft[1], draft[0], 64, 1.5f, world->key);
    refine(fine[0], draft[1], world->key);
    terrace(fine[0], world->climate->terracing);
    carve(fine[1], fine[0], 128, 0.6f, world->key);
    carve(fine[0], fine[1], 256, 0.25f, world->key);
}
