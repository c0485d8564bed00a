/* Looks up the colour of the ground or sea bed in each pixel of a strip. */
#pragma once

#include "common/render/strip.h"

#define WATER_EDGE 215.0f /* a surface texel's top byte, below which it is partly water */

#define GRAIN_FLAT 0x80808080u
#define GRAIN_TILES 32.0f /* across the world */
#define GRAIN_REACH 0.42f /* the footprint, in units, below which it starts to show */
#define GRAIN_FRAY 0.7f   /* units */
#define GRAIN_MOTTLE 0.3f /* of the brightness of a dark surface */
#define GRAIN_RIPPLE 0.3f /* of the tilt of the waves */

/* A byte of the grain, from -1 to 1. */
LANES_INLINE Floats surface_grain(Halves channels, int shift)
{
    return floats_from_ints(((Ints)channels >> shift & 255) - 128) * (1.0f / 128);
}

/* Where a texel is several pixels wide, the grain frays its edges, mottles the land and ripples the
 * water. `strength` is from 0 to 1. */
LANES_INLINE Texels surface_close(const World *world, const Row *row, Floats strength)
{
    Points at = {row->at.x * GRAIN_TILES, row->at.y * GRAIN_TILES};
    Texels grain =
        texels_from_pyramid(world->grain,
                            detail_for(row->footprint * (GRAIN_TILES * GRAIN_SIZE / WORLD_SIZE),
                                       GRAIN_SIZE, GRAIN_LEVELS),
                            at);
    grain = texels_mix(texels_of(GRAIN_FLAT), grain, strength);
    at.x = row->at.x + surface_grain(grain.red_blue, 0) * (GRAIN_FRAY / WORLD_SIZE);
    at.y = row->at.y + surface_grain(grain.red_blue, 16) * (GRAIN_FRAY / WORLD_SIZE);
    Texels color = texels_from_pyramid(world->surface,
                                       detail_for(row->footprint, WORLD_SIZE, WORLD_LEVELS), at);

    Floats kind = texels_extra(color), land = lanes_ramp(WATER_EDGE, SURFACE_LAND, kind);
    /* Sand and snow, which are bright, are smoother than rock and plants. */
    Floats dark = 0.55f - surface_grain(color.red_blue, 16) * 0.5f;
    Floats mottle = surface_grain(grain.extra_green, 0) * land * dark * GRAIN_MOTTLE;
    color = texels_mix(color, texels_of(0), lanes_at_least(-mottle, 0));
    color = texels_mix(color, texels_doubled(color), lanes_at_least(mottle, 0));
    Floats ripple = surface_grain(grain.extra_green, 16) * (GRAIN_RIPPLE * 2 * WAVE_FLAT);
    kind =
        floats_select(kind < 2.0f * WAVE_FLAT, lanes_clamp(kind + ripple, 0, 2 * WAVE_FLAT), kind);
    color.extra_green = (Halves)(((Ints)color.extra_green & 255) | ints_from_floats(kind) << 16);
    return color;
}

static inline void surface_strip(const View *view, const Strip *strip)
{
    const World *world = view->world;
    float close = view->focal * GRAIN_REACH / view->blur;
    Row *row = strip->rows, *end = row + strip->ground_rows;
    for (; row < end && lanes_any(row->depth < close); row++)
        row->color =
            texels_pack(surface_close(world, row, lanes_ramp(close, close / 2, row->depth)));
    for (Row *aimed = row; aimed < end; aimed++) {
        Detail detail = detail_for(aimed->footprint, WORLD_SIZE, WORLD_LEVELS);
        aimed->taps[0] = tap_level(detail.size, aimed->at);
        aimed->second_share = detail.coarser;
        if (lanes_any(detail.coarser > 0))
            aimed->taps[1] = tap_level(detail.size * 0.5f, aimed->at);
    }
    for (; row < end; row++) {
        Texels color = texels_read(world->surface, &row->taps[0]);
        if (lanes_any(row->second_share > 0))
            color = texels_blend(color, texels_read(world->surface, &row->taps[1]),
                                 texels_weight(row->second_share));
        row->color = texels_pack(color);
    }
}
