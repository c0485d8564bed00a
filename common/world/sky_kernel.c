/* The sky as a panorama: clear air, the sun's glow, high wisps, and heaped clouds that are marched
 * through once here so that a frame need only look them up. Lengths are in heights of the clouds'
 * base. */
#include "common/canvas/tint.h"
#include "common/world/field.h"

enum { CLOUD_SLICES = 20 };

/* Keys for noise. */
enum { HEAPS = 0x200, BILLOWS = 0x210, WISPS = 0x220 };

constexpr float CLOUD_TILE = 34.0f;     /* the side of the clouds' map */
constexpr float CLOUD_THICKNESS = 0.5f; /* from base to the highest top */
constexpr float FRAY = 0.19f;           /* how far puffs move a cloud's edge, in the map's values */
constexpr float CURVATURE =
    0.045f; /* a slope added to sight lines, as the layer bends to the horizon */

/* A vector of sight lines, one above another. */
typedef struct {
    Points heading; /* a unit vector */
    Floats slope;
    Floats from_sun; /* the square of the chord between the line and the sun */
} Sight;

typedef struct {
    Field heaps;
    float clearness; /* the value of `heaps` at which cloud begins */
    float wispiness; /* 0 to 1 */
} Weather;

static void fill_heaps(Field heaps, uint32_t key)
{
    for (int y = 0; y < heaps.size; y++)
        for (int x = 0; x < heaps.size; x += LANES) {
            Points at = field_points(heaps, x, y);
            Floats heap = noise_smooth(at, 4, key + HEAPS) * 0.4f +
                          noise_smooth(at, 16, key + HEAPS + 1) * 0.8f;
            float strength = 0.42f;
            for (int octave = 0; octave < 3; octave++) {
                Floats billow = noise_smooth(at, 32 << octave, key + BILLOWS + (uint32_t)octave);
                heap += (lanes_abs(billow) - 0.3f) * strength;
                strength *= 0.6f;
            }
            field_store(heaps, x, y, heap);
        }
    field_wrap(heaps);
}

/* 1 at the sun, and half at `radius` radians from it. */
LANES_INLINE Floats halo(const Sight *sight, float radius)
{
    return radius * radius / (radius * radius + sight->from_sun);
}

static Tint clear_sky(const Sight *sight, const Hour *hour)
{
    Floats sunward = 0.5f + 0.5f * sight->heading.y;
    sunward *= sunward;
    sunward *= 0.4f + 0.6f * sunward * sunward;
    Floats low = sight->slope / (0.11f + 0.07f * sunward), high = sight->slope * 2.6f;
    Tint color = tint_mix(tint_of(hour->zenith), tint_between(hour->low_sky, sunward),
                          1 / (1 + high * high * high));
    color = tint_mix(color, tint_between(hour->horizon, sunward), 1 / (1 + low * (0.4f + low)));
    color = tint_mix(color, tint_of(hour->glow), halo(sight, hour->glow_radius) * 0.85f);
    return tint_mix(color, tint_of(hour->disc), halo(sight, 0.04f) * (hour->night ? 0.3f : 0.9f));
}

static Tint cloud_color(const Sight *sight, Floats light, const Hour *hour)
{
    Tint lit = tint_mix(tint_of(hour->cloud_lit), tint_of(hour->disc), halo(sight, 0.2f));
    Tint shade = tint_mix(tint_of(hour->cloud_shade), tint_of(hour->glow),
                          halo(sight, hour->glow_radius) * 0.7f);
    return tint_mix(shade, lit, light);
}

static Floats wisps(const Sight *sight, const Weather *weather, uint32_t key)
{
    Floats reach = 0.06f / (sight->slope + CURVATURE * 2);
    Points at = {sight->heading.x * reach, sight->heading.y * reach};
    Floats bend = noise_smooth(at, 8, key + WISPS);
    Points drawn = {(at.x + at.y * 0.5f) * 0.4f, at.y - at.x * 0.4f + bend * 0.035f};
    Floats streaks = noise_fractal(drawn, 16, 4, 0.6f, key + WISPS + 1) + bend * 0.5f;
    return lanes_smooth(0, 1.2f, streaks) * weather->wispiness;
}

/* Returns how much of the sky the heaped clouds hide, and sets how brightly they are lit. */
static Floats march_clouds(const Sight *sight, const Weather *weather, Floats *light)
{
    const float sun_reach = 0.25f / CLOUD_TILE;
    Floats reach = (1 / CLOUD_TILE) / (sight->slope + CURVATURE), hidden = {}, lit = {};
    for (int slice = 0; slice < CLOUD_SLICES; slice++) {
        float up = (float)slice / CLOUD_SLICES, altitude = 1 + up * CLOUD_THICKNESS;
        float edge = weather->clearness + up * (0.35f + up * 0.5f) + 0.015f / (up + 0.1f);
        Points at = {sight->heading.x * reach * altitude, sight->heading.y * reach * altitude};
        Floats depth = field_sample(weather->heaps, at) - edge;
        if (!lanes_any(depth > -FRAY)) continue;
        /* A finer copy of the map, which shifts with height, frays the edges into puffs. */
        Points finer = {at.x * 7 + up * 0.06f, at.y * 7 - up * 0.05f};
        Floats puffs = lanes_clamp(field_sample(weather->heaps, finer), -1, 1) * FRAY;
        Floats sunward = field_sample(weather->heaps, (Points){at.x, at.y + sun_reach}) - edge;
        Floats share = lanes_ramp(0, 0.09f, depth + puffs) * 0.7f * (1 - hidden);
        Floats shade = sunward * 2 / (1 + lanes_at_least(sunward, 0) * 6);
        lit += share * lanes_clamp(0.4f + up * 1.4f - shade + puffs * 1.3f, 0, 1);
        hidden += share;
    }
    *light = lit / (hidden + 1e-4f);
    return hidden;
}

static Words paint_sight(const Sight *sight, const Weather *weather, const World *world)
{
    const Hour *hour = world->hour;
    Floats light, near = lanes_smooth(0.005f, 0.13f, sight->slope);
    /* Clouds thin out around the sun, so that no world loses it. */
    Floats heaped = march_clouds(sight, weather, &light) * near * (1 - halo(sight, 0.08f));
    Tint color = tint_mix(clear_sky(sight, hour), cloud_color(sight, floats_all(1), hour),
                          wisps(sight, weather, world->key) * near);
    return tint_pack(tint_mix(color, cloud_color(sight, light, hour), heaped), 1 - heaped);
}

void KERNEL(paint_sky)(World *world, Workshop *workshop, Random *random)
{
    Weather weather = {.heaps = {DRAFT_SIZE, workshop->draft[0]}};
    weather.clearness = 0.04f + random_unit(random) * 0.24f;
    weather.wispiness = 0.2f + random_unit(random) * 0.45f;
    fill_heaps(weather.heaps, world->key);

    float sun_slope = world->hour->disc_slope;
    float sun_run = 1 / __builtin_sqrtf(1 + sun_slope * sun_slope);
    for (int column = 0; column <= SKY_COLUMNS; column++) {
        Floats turns = floats_all((float)(column % SKY_COLUMNS) / SKY_COLUMNS);
        Sight sight = {.heading = {lanes_cosine(turns - 0.25f), lanes_cosine(turns)}};
        for (int row = 0; row < SKY_ROWS; row += LANES) {
            Floats rows = lanes_count_from((float)row);
            sight.slope = SKY_MIDDLE * rows / ((float)SKY_ROWS - rows);
            Floats run = 1 / lanes_sqrt(1 + sight.slope * sight.slope);
            Floats x = sight.heading.x * run, y = sight.heading.y * run - sun_run;
            Floats z = sight.slope * run - sun_slope * sun_run;
            sight.from_sun = x * x + y * y + z * z;
            *(Words *)&world->sky[column][row] = paint_sight(&sight, &weather, world);
        }
    }
}
