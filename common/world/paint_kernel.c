/* Surveys the shaped land, and fills the maps of its heights, grounds, lit colours and grain. */
#include "common/world/light.h"

enum { BLUR_PASSES = 6 };

constexpr float TREE_HEIGHT = 0.9f; /* units */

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

/* A river is too narrow to mirror much but the sky, so that is painted on. It foams where it falls.
 */
LANES_INLINE Tint paint_river(const Site *site, Tint light, const World *world)
{
    const Hour *hour = world->hour;
    Tint water = tint_mix(tint_of(world->climate->shallows), tint_of(world->climate->deeps),
                          lanes_ramp(0.6f, 1.9f, site->river));
    Floats foam = lanes_smooth(0.3f, 1, site->steepness + site->speckle * 0.3f) * 0.7f;
    Tint sky =
        tint_linear(tint_of(color_mix(hour->low_sky[0], hour->glow, hour->night ? 110 : 40)));
    return tint_add(tint_multiply(tint_linear(tint_mix(water, tint_of(FOAM), foam)), light),
                    tint_scale(sky, 0.42f + site->speckle * 0.15f));
}

LANES_INLINE Words paint_site(const Site *site, const Cover *cover, const World *world)
{
    Floats water = lanes_ramp(0.12f, -0.12f, site->height), waves = {};
    Tint color = cover_land_color(site, cover, world->climate);
    if (lanes_any(water > 0)) {
        color = tint_mix(color, cover_water_color(site, world->climate), water);
        Points crests = {site->at.x, site->at.y * 2};
        waves = noise_smooth(crests, 128, world->key + WAVES) * 0.7f + site->speckle * 0.35f;
        waves *= lanes_ramp(-0.9f, 0.5f, site->moisture);
    }
    color = light_as_seen(color, world->hour);
    Tint light = light_site(site, cover, water, world);
    Tint seen = tint_multiply(tint_linear(color), light);
    if (lanes_any(site->river > 0))
        seen = tint_mix(seen, paint_river(site, light, world),
                        lanes_smooth(0.85f, 1.15f, site->river) * (1 - water));
    Floats tilt = (1 + lanes_clamp(waves, -1, 1)) * (WAVE_FLAT / 255.0f);
    Floats kind = floats_select(water > 0, lanes_lerp(floats_all(1), tilt, water), floats_all(1));
    return tint_pack(light_develop(seen), kind);
}

typedef struct {
    Field land, shadows, surroundings, moisture;
    const Marks *marks;
} Survey;

LANES_INLINE Floats survey_marks(const uint8_t *marks)
{
    Ints values = {};
    for (int lane = 0; lane < LANES; lane++) values[lane] = marks[lane];
    return floats_from_ints(values);
}

LANES_INLINE Site survey_site(const Survey *survey, int x, int y, uint32_t key)
{
    Field land = survey->land;
    Site site = {.at = field_points(land, x, y),
                 .slope = field_slope(land, x, y, 1),
                 .height = field_load(land, x, y)};
    site.river = survey_marks(&survey->marks->river[y][x]) * (1.0f / SHORE_MARK);
    site.clearing = survey_marks(&survey->marks->clearing[y][x]) * (1.0f / UINT8_MAX);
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
    Floats above_shadow = lanes_at_least(site.height, 0) - field_load(survey->shadows, x, y);
    Floats cloud = noise_smooth(site.at, 8, key + CLOUDS) + site.moisture * 0.25f;
    site.sunlit =
        lanes_smooth(-2.2f, 0.3f, above_shadow) * (1 - 0.8f * lanes_smooth(0.15f, 0.5f, cloud));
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
                     .moisture = {BROAD_SIZE, workshop->broad[1]},
                     .marks = &workshop->marks};
    light_cast_shadows(survey.shadows, survey.land, world);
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
            Ints grounds = cover_ground(&site, &cover);
            for (int lane = 0; lane < LANES; lane++) {
                world->heights[index + lane] = (int16_t)heights[lane];
                world->grounds[y][x + lane] = (uint8_t)grounds[lane];
            }
        }
    paint_grain(world);
}
