/* Looks up the colour of the ground or sea bed in each pixel of a strip. */
#pragma once

#include "common/render/strip.h"

constexpr float WATER_EDGE =
    215.0f; /* a surface texel's top byte, below which it is partly water */

constexpr uint32_t GRAIN_FLAT = 0x80808080u;
constexpr float GRAIN_TILES = 32.0f; /* across the world */
constexpr float GRAIN_REACH = 0.42f; /* the footprint, in units, below which it starts to show */
constexpr float GRAIN_FRAY = 0.7f;   /* units */
constexpr float GRAIN_MOTTLE = 0.3f; /* of the brightness of a dark surface */
constexpr float GRAIN_RIPPLE = 0.3f; /* of the tilt of the waves */

/* A byte of the grain, from -1 to 1. */
LANES_INLINE Floats surface_grain(Halves channels, int shift)
{
    return floats_from_ints(((Ints)channels >> shift & 255) - 128) * (1.0f / 128);
}

/* Gets a row ready for surface_read(), and starts to fetch what that will need. */
LANES_INLINE void surface_aim(Row *row, const uint32_t *pyramid, Detail detail, Points at)
{
    row->taps[0] = tap_level(detail.size, at);
    tap_fetch(pyramid, &row->taps[0]);
    row->second_share = detail.coarser;
    if (!lanes_any(detail.coarser > 0)) return;
    row->taps[1] = tap_level(detail.size * 0.5f, at);
    tap_fetch(pyramid, &row->taps[1]);
}

LANES_INLINE Texels surface_read(const Row *row, const uint32_t *pyramid)
{
    Texels fine = texels_read(pyramid, &row->taps[0]);
    if (!lanes_any(row->second_share > 0)) return fine;
    return texels_blend(fine, texels_read(pyramid, &row->taps[1]),
                        texels_weight(row->second_share));
}

LANES_INLINE void surface_aim_grain(const World *world, Row *row)
{
    Floats footprint = row->footprint * (GRAIN_TILES * GRAIN_SIZE / WORLD_SIZE);
    surface_aim(row, world->grain, detail_for(footprint, GRAIN_SIZE, GRAIN_LEVELS),
                (Points){row->at.x * GRAIN_TILES, row->at.y * GRAIN_TILES});
}

/* Keeps the grain, at a `strength` from 0 to 1, and lets it fray the edges of the map's texels. */
LANES_INLINE void surface_fray(const World *world, Row *row, Floats strength)
{
    Texels grain = texels_mix(texels_of(GRAIN_FLAT), surface_read(row, world->grain), strength);
    row->grain = grain.extra_green;
    row->at.x += surface_grain(grain.red_blue, 0) * (GRAIN_FRAY / WORLD_SIZE);
    row->at.y += surface_grain(grain.red_blue, 16) * (GRAIN_FRAY / WORLD_SIZE);
}

/* Mottles the land and ripples the water. */
LANES_INLINE Texels surface_roughen(Texels color, Halves grain)
{
    Floats kind = texels_extra(color), land = lanes_ramp(WATER_EDGE, SURFACE_LAND, kind);
    /* Sand and snow, which are bright, are smoother than rock and plants. */
    Floats dark = 0.55f - surface_grain(color.red_blue, 16) * 0.5f;
    Floats mottle = surface_grain(grain, 0) * land * dark * GRAIN_MOTTLE;
    color = texels_mix(color, texels_of(0), lanes_at_least(-mottle, 0));
    color = texels_mix(color, texels_doubled(color), lanes_at_least(mottle, 0));
    Floats ripple = surface_grain(grain, 16) * (GRAIN_RIPPLE * 2 * WAVE_FLAT);
    kind =
        floats_select(kind < 2.0f * WAVE_FLAT, lanes_clamp(kind + ripple, 0, 2 * WAVE_FLAT), kind);
    color.extra_green = (Halves)(((Ints)color.extra_green & 255) | ints_from_floats(kind) << 16);
    return color;
}

/* In the lowest rows a texel is several pixels wide, and the grain adds what the map lacks. */
static inline void surface_strip(const View *view, const Strip *strip)
{
    const World *world = view->world;
    float close = view->focal * GRAIN_REACH / view->blur;
    Row *first = strip->rows, *end = first + strip->ground_rows, *plain = first;
    for (; plain < end && lanes_any(plain->depth < close); plain++) surface_aim_grain(world, plain);
    for (Row *row = first; row < plain; row++)
        surface_fray(world, row, lanes_ramp(close, close / 2, row->depth));
    for (Row *row = first; row < end; row++)
        surface_aim(row, world->surface, detail_for(row->footprint, WORLD_SIZE, WORLD_LEVELS),
                    row->at);
    for (Row *row = first; row < end; row++)
        row->color = texels_pack(surface_read(row, world->surface));
    for (Row *row = first; row < plain; row++)
        row->color = texels_pack(surface_roughen(texels_unpack(row->color), row->grain));
}
