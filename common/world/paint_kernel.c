/* What covers the land and the sea bed, and the light that falls on it. */
#include "common/canvas/tint.h"
#include "common/world/field.h"

enum { SNOW = 0xE8EEFA, FOAM = 0xF4FAFA, BLUR_PASSES = 6 };

/* The land is lit from somewhat to one side of the sun's disc, as a painter would: with the disc in
 * view, true light would leave every face that is seen in shade. This is the way to the light. */
#define LIGHT_X 0.66f
#define LIGHT_Y 0.75f

#define TREE_HEIGHT 0.9f /* units */

/* Keys for noise. */
enum {
    MOISTURE = 0x100,
    PATCHES = 0x110,
    CROWNS = 0x120,
    WAVES = 0x130,
    GRAIN = 0x140,
    SPECKLE = 0x160,
    CLOUDS = 0x170
};

/* The lie of the land at a vector of cells. */
typedef struct {
    Points at, slope;
    Floats height, steepness;
    Floats hollow;   /* units that it lies below its wider surroundings */
    Floats crease;   /* units that it lies below the cells around it */
    Floats moisture; /* broad noise */
    Floats patches;  /* fine noise */
    Floats speckle;  /* the finest noise */
    Heaps crowns;    /* of trees, if any grow here */
    Floats sunlit;   /* 0 in the shadow of land or cloud, to 1 */
} Site;

/* How much of each ground shows, 0 to 1. Each lies over those before it, and all over grass. */
typedef struct {
    Floats beach, rock, forest, snow;
} Cover;

static void blur(Field field, Field spare)
{
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        int reach = pass / 2 + 1;
        Field from = pass % 2 ? spare : field, to = pass % 2 ? field : spare;
        for (int y = 0; y < field.size; y++)
            for (int x = 0; x < field.size; x += LANES)
                field_store(to, x, y,
                            (field_load(from, x - reach, y) + field_load(from, x + reach, y) +
                             field_load(from, x, y - reach) + field_load(from, x, y + reach) +
                             field_load(from, x, y)) *
                                0.2f);
    }
    field_wrap(field);
}

/* Finds the height below which each cell is in shadow, by sweeping away from the light. Blending
 * neighbours softens shadows as they go, and the sweep laps itself so that they wrap. */
static void cast_shadows(Field shadows, Field land, const World *world)
{
    float fall = world->hour->light_slope / LIGHT_Y;
    Floats aside = floats_all(LIGHT_X / LIGHT_Y);
    int first = WORLD_SIZE + (int)(WORLD_CEILING / fall), side = world->light_side;
    for (int x = 0; x < WORLD_SIZE; x += LANES) field_store(shadows, x, first, floats_all(0));
    for (int y = first - 1; y >= 0; y--)
        for (int x = 0; x < WORLD_SIZE; x += LANES) {
            Floats tops[2];
            for (int i = 0; i < 2; i++)
                tops[i] = floats_max(field_load(shadows, x + i * side, y + 1),
                                     field_load(land, x + i * side, y + 1));
            field_store(shadows, x, y, lanes_lerp(tops[0], tops[1], aside) - fall);
        }
}

LANES_INLINE Cover cover_site(const Site *site, const Climate *climate)
{
    Floats height = site->height, ragged = site->patches + site->speckle * 0.35f;
    Floats above_trees = (height - site->hollow - climate->tree_line) / climate->tree_line;
    Floats cliff = site->steepness - climate->cliff_slope - site->crease * 0.5f + ragged * 0.15f;
    Floats woods = site->moisture * 0.6f + site->patches * 0.2f + site->crowns.lot * 0.22f +
                   (site->crowns.height - 0.6f) * 0.3f + (climate->forest_share - 0.5f) * 2 -
                   lanes_at_least(above_trees + 0.25f, 0) * 2 - lanes_ramp(3.5f, 0.8f, height) -
                   lanes_at_least(cliff, 0) * 2 + lanes_clamp(site->hollow, -3, 3) * 0.05f;
    Floats drifts = height - climate->snow_line + ragged * 4 + site->moisture * 5 +
                    site->crease * 6 + site->hollow * 0.7f + site->slope.y * 3;
    Cover cover = {
        .beach = lanes_smooth(1.4f, 0.9f, height + ragged * 0.25f + site->steepness * 0.6f),
        .rock = lanes_smooth(-0.16f, 0.16f, cliff + lanes_clamp(above_trees, 0, 1) * 0.45f),
        .forest = lanes_smooth(-0.07f, 0.07f, woods) * lanes_ramp(0.4f, 1, height),
        .snow = lanes_smooth(-2, 2, drifts) *
                lanes_smooth(1.6f, 1.2f,
                             site->steepness - site->crease * 0.5f + site->moisture * 0.25f -
                                 lanes_at_most(drifts, 45) * 0.016f),
    };
    cover.snow *= 1 - cover.forest * 0.85f;
    return cover;
}

LANES_INLINE Ints classify(const Site *site, const Cover *cover)
{
    Ints ground = ints_select(cover->beach > 0.5f, ints_all(GROUND_BEACH), ints_all(GROUND_GRASS));
    ground = ints_select(cover->rock > 0.5f, ints_all(GROUND_ROCK), ground);
    ground = ints_select(cover->forest > 0.5f, ints_all(GROUND_FOREST), ground);
    ground = ints_select(cover->snow > 0.5f, ints_all(GROUND_SNOW), ground);
    return ints_select(site->height < 0, ints_all(GROUND_WATER), ground);
}

LANES_INLINE Tint land_color(const Site *site, const Cover *cover, const Climate *climate)
{
    Floats layer = site->height + site->moisture * 5 + site->patches * 0.8f;
    Floats strata = lanes_zigzag(layer * 0.071f) * 0.6f + lanes_zigzag(layer * 0.19f) * 0.4f;
    Tint rock = tint_between(climate->rock, lanes_ramp(-0.9f, 0.9f, strata + site->speckle * 0.3f));
    Tint grass = tint_between(climate->grass, lanes_ramp(0.7f, -0.7f,
                                                         site->moisture + site->patches * 0.3f +
                                                             site->speckle * 0.25f + site->crease));
    Tint forest =
        tint_between(climate->forest, lanes_ramp(-0.9f, 0.9f,
                                                 site->crowns.lot * 0.5f - site->patches * 0.4f -
                                                     site->moisture * 0.4f + 0.2f));

    Tint color = tint_mix(grass, tint_of(climate->sand), cover->beach);
    color = tint_mix(color, rock, cover->rock);
    color = tint_mix(color, tint_scale(forest, 0.8f + site->crowns.height * 0.32f), cover->forest);
    return tint_mix(color, tint_of(SNOW), cover->snow);
}

/* The bed as it shows through the water, with reefs, and surf along the shore. */
LANES_INLINE Tint water_color(const Site *site, const Climate *climate)
{
    Floats depth = lanes_at_least(-site->height, 0);
    Floats reef = lanes_smooth(0.1f, 0.6f, site->patches + site->moisture * 0.5f) *
                  lanes_ramp(0.8f, 2.5f, depth);
    Tint color = tint_mix(tint_of(climate->sand), tint_of(climate->shallows),
                          (depth + 0.25f) / (depth + 0.7f));
    color = tint_mix(color, tint_of(climate->deeps),
                     1 - (1 - reef * 0.3f) / (1 + depth * depth * (0.02f + depth * 0.002f)));
    Floats surf = lanes_ramp(0.42f, 0.1f, depth - site->steepness * 0.6f + site->speckle * 0.2f);
    return tint_mix(color, tint_of(FOAM), surf * 0.75f);
}

/* Direct sun, sky light that hollows get less of, and sunlight that other slopes throw back. */
LANES_INLINE Tint light_site(const Site *site, const Cover *cover, Floats water, const World *world)
{
    const Hour *hour = world->hour;
    Floats land = 1 - water, crown = cover->forest * -1.1f,
           rough = cover->rock * (1 - cover->snow) * 0.3f;
    Points slope = {site->slope.x * land + site->crowns.offset.x * crown + site->speckle * rough,
                    site->slope.y * land + site->crowns.offset.y * crown + site->patches * rough};
    Floats upward = 1 / lanes_sqrt(1 + slope.x * slope.x + slope.y * slope.y);
    slope.x *= (float)world->light_side;
    Floats sunward = (slope.x * LIGHT_X + slope.y * LIGHT_Y) * -upward;
    Floats sideways = (slope.x * LIGHT_Y - slope.y * LIGHT_X) * upward;
    float sun_run = 1 / __builtin_sqrtf(1 + hour->light_slope * hour->light_slope);
    /* Faces square to the sun are held back, or they would burn out before grazed ones glow. */
    Floats direct = lanes_at_least((sunward + upward * hour->light_slope) * sun_run + 0.06f, 0);
    direct *=
        lanes_lerp(site->sunlit, 0.3f + site->sunlit * 0.25f, water) / (0.8f + direct * 1.35f);
    Floats open = lanes_clamp(1 - (site->hollow * 0.04f + site->crease * 0.36f) * land, 0.4f, 1.4f);
    /* The two come from opposite sides, which models slopes that the sun does not reach. */
    Floats sky = open * (0.4f + 0.6f * upward + sideways * 0.42f);
    Floats bounce = open * (0.012f + lanes_at_least(sunward * 0.5f - sideways + 0.15f, 0) * 0.045f);
    return tint_add(
        tint_scale(tint_linear(tint_of(hour->sunlight)), (direct + bounce) * hour->sun_strength),
        tint_scale(tint_linear(tint_of(hour->skylight)), sky * hour->sky_strength));
}

/* From amounts of light to a screen's colour, as film does it: shadows deepen, and highlights ease
 * into white while keeping much of their hue. */
LANES_INLINE Floats develop_channel(Floats light, Floats brightest)
{
    Floats shoulder = lanes_lerp(light, brightest, floats_all(0.55f));
    Floats value = lanes_sqrt(light * 1.08f / lanes_sqrt(0.9f + shoulder * shoulder));
    return lanes_lerp(value, lanes_smooth(0, 0.85f, value), floats_all(0.16f));
}

LANES_INLINE Tint develop(Tint light)
{
    Floats brightest = floats_max(light.red, floats_max(light.green, light.blue));
    return (Tint){develop_channel(light.red, brightest), develop_channel(light.green, brightest),
                  develop_channel(light.blue, brightest)};
}

LANES_INLINE Words paint_site(const Site *site, const Cover *cover, const World *world)
{
    Floats water = lanes_ramp(0.12f, -0.12f, site->height), waves = {0};
    Tint color = land_color(site, cover, world->climate);
    if (lanes_any(water > 0)) {
        color = tint_mix(color, water_color(site, world->climate), water);
        Points crests = {site->at.x, site->at.y * 2};
        waves = noise_smooth(crests, 128, world->key + WAVES) * 0.7f + site->speckle * 0.35f;
        waves *= lanes_ramp(-0.9f, 0.5f, site->moisture);
    }
    if (world->hour->night) /* the eye loses colour in the dark */
        color = tint_mix(color, (Tint){color.green, color.green, color.green}, floats_all(0.5f));
    Tint seen = tint_multiply(tint_linear(color), light_site(site, cover, water, world));
    Floats tilt = (1 + lanes_clamp(waves, -1, 1)) * (WAVE_FLAT / 255.0f);
    Floats kind = floats_select(water > 0, lanes_lerp(floats_all(1), tilt, water), floats_all(1));
    return tint_pack(develop(seen), kind);
}

typedef struct {
    Field land, shadows, surroundings, moisture;
} Survey;

LANES_INLINE Site survey_site(const Survey *survey, int x, int y, uint32_t key)
{
    Field land = survey->land;
    Site site = {.at = field_points(land, x, y),
                 .slope = field_slope(land, x, y, 1),
                 .height = field_load(land, x, y)};
    site.steepness = points_length(site.slope);
    site.hollow = field_sample(survey->surroundings, site.at) - site.height;
    site.crease = (field_load(land, x - 2, y) + field_load(land, x + 2, y) +
                   field_load(land, x, y - 2) + field_load(land, x, y + 2)) *
                      0.25f -
                  site.height;
    site.moisture = field_sample(survey->moisture, site.at);
    site.patches = noise_smooth(site.at, 128, key + PATCHES);
    site.speckle = noise_smooth(site.at, 512, key + SPECKLE);
    site.crowns =
        noise_heaps((Points){site.at.x + site.at.y, site.at.y - site.at.x}, 256, key + CROWNS);
    site.sunlit = lanes_smooth(-2.2f, 0.3f,
                               lanes_at_least(site.height, 0) - field_load(survey->shadows, x, y));
    site.sunlit *=
        1 - 0.8f * lanes_smooth(0.15f, 0.5f,
                                noise_smooth(site.at, 8, key + CLOUDS) + site.moisture * 0.25f);
    return site;
}

static void paint_grain(World *world)
{
    Field grid = {.size = GRAIN_SIZE};
    uint32_t key = world->key + GRAIN;
    for (int y = 0; y < GRAIN_SIZE; y++)
        for (int x = 0; x < GRAIN_SIZE; x += LANES) {
            Points at = field_points(grid, x, y), crests = {at.x, at.y * 2};
            Tint grain = {0.5f + noise_fractal(at, 32, 3, 0.6f, key) * 0.4f,
                          0.5f + noise_fractal(at, 32, 3, 0.9f, key + 4) * 0.3f,
                          0.5f + noise_fractal(at, 32, 3, 0.6f, key + 8) * 0.4f};
            *(Words *)&world->grain[PYRAMID_INDEX(GRAIN_SIZE, x, y)] =
                tint_pack(grain, 0.5f + noise_fractal(crests, 16, 3, 0.8f, key + 12) * 0.35f);
        }
}

void KERNEL(paint_land)(World *world, Workshop *workshop)
{
    Survey survey = {.land = {WORLD_SIZE, workshop->fine[0]},
                     .shadows = {WORLD_SIZE, workshop->fine[1]},
                     .surroundings = {BROAD_SIZE, workshop->broad[0]},
                     .moisture = {BROAD_SIZE, workshop->broad[1]}};
    cast_shadows(survey.shadows, survey.land, world);
    field_resample(survey.surroundings, survey.land);
    blur(survey.surroundings, survey.moisture);
    for (int y = 0; y < BROAD_SIZE; y++)
        for (int x = 0; x < BROAD_SIZE; x += LANES)
            field_store(survey.moisture, x, y,
                        noise_fractal(field_points(survey.moisture, x, y), 16, 3, 0.6f,
                                      world->key + MOISTURE));
    field_wrap(survey.moisture);

    for (int y = 0; y < WORLD_SIZE; y++)
        for (int x = 0; x < WORLD_SIZE; x += LANES) {
            Site site = survey_site(&survey, x, y, world->key);
            Cover cover = cover_site(&site, world->climate);
            int index = PYRAMID_INDEX(WORLD_SIZE, x, y);
            *(Words *)&world->surface[index] = paint_site(&site, &cover, world);
            Floats top = site.height + cover.forest * site.crowns.height * TREE_HEIGHT;
            Ints heights =
                lanes_floor(lanes_clamp(top, -WORLD_CEILING, WORLD_CEILING) * (float)HEIGHT_STEPS);
            Ints grounds = classify(&site, &cover);
            for (int lane = 0; lane < LANES; lane++) {
                world->heights[index + lane] = (int16_t)heights[lane];
                world->grounds[y][x + lane] = (uint8_t)grounds[lane];
            }
        }
    paint_grain(world);
}
