/* The sky in a row of a strip: the panorama, and the sun's or moon's disc. */
#pragma once

#include "common/render/surface.h"

constexpr float MOON_GRAIN = 0.035f;        /* tiles of grain across its radius, for its seas */
constexpr float CLOUD_GRAIN_FOCAL = 700.0f; /* pixels */
constexpr float CLOUD_GRAIN_TILES = 10.0f;  /* once around */
constexpr float CLOUD_FRAY = 0.035f;        /* of the slope up to them */

/* The share of each pixel that the disc covers. The sun's has a soft rim. */
LANES_INLINE Floats sky_disc(const View *view, const Strip *strip, int row)
{
    Floats across = strip->columns - view->sun_column;
    float up = (float)(row * view->tier_height) - view->sun_row;
    return lanes_ramp(0, view->world->hour->night ? 1 : 1 + view->sun_radius / 4,
                      view->sun_radius - lanes_sqrt(across * across + up * up));
}

static inline Texels sky_add_disc(const View *view, const Strip *strip, int row, Texels sky)
{
    Floats share = sky_disc(view, strip, row) * texels_extra(sky) * (1.0f / 255);
    if (!lanes_any(share > 0)) return sky;
    const Hour *hour = view->world->hour;
    Texels disc = texels_of(hour->disc);
    if (hour->night) {
        float scale = MOON_GRAIN / view->sun_radius;
        Points at = {lanes_clamp(2 + (strip->columns - view->sun_column) * scale, 1, 3),
                     floats_all(2 + ((float)(row * view->tier_height) - view->sun_row) * scale)};
        Texels grain = texels_read_now(view->world->grain, tap_level(floats_all(GRAIN_SIZE), at));
        disc = texels_mix(disc, texels_of(hour->glow),
                          lanes_ramp(-0.1f, 0.9f, surface_grain(grain.red_blue, 0)));
    }
    return texels_mix(sky, disc, share);
}

/* In a picture much finer than the panorama, the grain roughens the clouds. */
static inline Texels sky_roughen(const View *view, const Strip *strip, Floats slope, Texels sky)
{
    Floats cloud = lanes_ramp(255, 200, texels_extra(sky));
    if (!lanes_any(cloud > 0)) return sky;
    Points at = {1 + strip->sky_column * (CLOUD_GRAIN_TILES / SKY_COLUMNS),
                 2 + lanes_clamp(slope, 0, 20) * (CLOUD_GRAIN_TILES / 4)};
    Texels grain = texels_read_now(view->world->grain, tap_level(floats_all(GRAIN_SIZE), at));
    return strip_sky(view, strip,
                     slope + surface_grain(grain.red_blue, 0) * cloud * slope * CLOUD_FRAY);
}

/* Completes what the panorama gave for a row. */
LANES_INLINE Texels sky_finish(const View *view, const Strip *strip, int row, Texels sky)
{
    if (view->focal > CLOUD_GRAIN_FOCAL)
        sky = sky_roughen(view, strip, strip_slope(strip, row) + VIEW_DIP, sky);
    return row < view->sun_tiers[0] || row > view->sun_tiers[1]
               ? sky
               : sky_add_disc(view, strip, row, sky);
}

LANES_INLINE Texels sky_shade(const View *view, const Strip *strip, int row)
{
    return sky_finish(view, strip, row, strip_sky(view, strip, strip_slope(strip, row) + VIEW_DIP));
}

/* Starts to fetch the part of the panorama that the strip may show. */
static inline void sky_fetch(const View *view, const Strip *strip)
{
    Tap top = strip_sky_tap(view, strip, strip_slope(strip, view->tiers) + VIEW_DIP);
    const uint32_t *sky = view->sky;
    for (int lane = 0; lane < LANES; lane++)
        for (int at = strip->sky_index[lane]; at <= top.near[lane];
             at += CACHE_LINE / sizeof *sky) {
            __builtin_prefetch(sky + at);
            __builtin_prefetch(sky + at + view->sky_rows);
        }
}

/* Shades the rows that show nothing else. */
static inline void sky_strip(const View *view, const Strip *strip)
{
    for (int row = strip->ground_rows; row <= view->tiers; row++)
        strip->rows[row].taps[0] = strip_sky_tap(view, strip, strip_slope(strip, row) + VIEW_DIP);
    for (int row = strip->ground_rows; row <= view->tiers; row++) {
        Texels sky = texels_read(view->sky, &strip->rows[row].taps[0]);
        strip->rows[row].color = texels_pack(sky_finish(view, strip, row, sky));
    }
}
