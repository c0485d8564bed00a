/* What the water mirrors: the sky, the land that is already drawn above it, and the sun. */
#pragma once

#include "common/render/surface.h"

/* The first slice that lies past the water in a row, in every lane. The search starts at `slice`,
 * the answer for a row above. */
LANES_INLINE int water_slice_beyond(const View *view, const Strip *strip, int row, int slice)
{
    float below = strip->horizon[view->tilt > 0 ? 0 : LANES - 1] - (float)row;
    while (slice > strip->swath->first_slice && view->slices[slice - 1].sea_drop < below) slice--;
    return slice;
}

LANES_INLINE Texels water_mirror_land(const View *view, const Strip *strip, const Crossing *beyond,
                                      int row, Floats seen_row)
{
    Floats source = lanes_clamp(2 * strip_spread(strip, beyond->mirror_axis) - seen_row,
                                (float)row + 1, (float)view->tiers);
    Ints offsets = ints_from_floats(source) * (int)sizeof(Row) + lanes_index() * 4;
    return texels_unpack(lanes_load(&strip->rows->color, offsets));
}

/* Of a texel of the surface, from 0 to 1. */
LANES_INLINE Floats water_share(Texels surface)
{
    return lanes_ramp(WATER_EDGE, 2 * WAVE_FLAT, texels_extra(surface));
}

/* The tilt of the waves, from -1 to 1. */
LANES_INLINE Floats water_wave(Texels surface)
{
    return lanes_at_most(texels_extra(surface), 2 * WAVE_FLAT) * (1.0f / WAVE_FLAT) - 1;
}

/* A path toward the sun, which widens toward the eye. `down` is the slope of the line of sight. */
LANES_INLINE Floats water_glitter(const View *view, const Strip *strip, Floats down, Floats wave)
{
    Floats miss = down + wave * 0.3f - view->world->hour->disc_slope;
    Floats spread = 1 + strip->off_sun / (0.0035f + down * down * 0.11f) + miss * miss * 14;
    return lanes_at_most(1.1f / (spread * spread), 1);
}

LANES_INLINE bool water_in(const Row *row)
{
    return lanes_any((Ints)((Words)row->color >> 24) < (int)WATER_EDGE);
}

/* Finds where each row of water mirrors the sky, and how strongly: more so the flatter it is seen,
 * by Fresnel's law. */
static inline void water_aim_mirror(const View *view, const Strip *strip)
{
    for (int row = 0; row < strip->ground_rows; row++) {
        Row *seen = &strip->rows[row];
        if (!water_in(seen)) continue;
        Texels bed = texels_unpack(seen->color);
        Floats rippled = strip_slope(strip, row) * (water_wave(bed) * -0.4f - 1);
        Floats fresnel = 0.03f + 0.86f / (1 + rippled * rippled * 15);
        seen->taps[0] = strip_sky_tap(view, strip, rippled);
        seen->second_share = ints_from_floats(water_share(bed) * fresnel * 255);
    }
}

/* Lays the mirror over the bed's colour, and sets the strength of the sun's glitter. */
LANES_INLINE Texels water_shade(const View *view, const Strip *strip, const Crossing *beyond,
                                int row, Floats *glitter)
{
    const Row *seen = &strip->rows[row];
    Texels bed = texels_unpack(seen->color), mirrored = texels_read(view->sky, &seen->taps[0]);
    Floats wave = water_wave(bed), down = -strip_slope(strip, row);
    Floats seen_row = (float)row - wave * down * (view->tier_focal * 0.1f);
    Floats land = lanes_clamp(
        (seen_row - strip_spread(strip, beyond->mirror_edge)) * (45 / view->tier_focal), 0, 1);
    if (lanes_any(land > 0))
        mirrored =
            texels_mix(mirrored, water_mirror_land(view, strip, beyond, row, seen_row), land);
    *glitter = water_glitter(view, strip, down, wave) * water_share(bed) * (1 - land);
    return texels_blend(bed, mirrored, texels_weight(seen->second_share));
}
