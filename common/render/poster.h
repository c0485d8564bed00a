/* Shading for sixteen colours or none, where soft light and haze would all come out as one grey.
 * As on a screen-printed poster, sky, sea and land each get their own few inks. */
#pragma once

#include "common/canvas/tint.h"
#include "common/render/sky.h"
#include "common/render/water.h"

enum { INK_BLUE = 0x0000AA, INK_CYAN = 0x00AAAA, INK_PALE_CYAN = 0x55FFFF, INK_WHITE = 0xFFFFFF };

LANES_INLINE Tint poster_tint(Texels texels)
{
    return tint_unpack(texels_pack(texels));
}

LANES_INLINE Texels poster_grey(Floats luma)
{
    return texels_mix(texels_of(0), texels_of(INK_WHITE), lanes_clamp(luma, 0, 1));
}

/* Flat bands: ink i around `tone` i, with a short blend to the next. */
LANES_INLINE Texels poster_bands(const Color *inks, int count, Floats tone)
{
    Texels color = texels_of(inks[0]);
    for (int i = 1; i < count; i++)
        color = texels_mix(color, texels_of(inks[i]),
                           lanes_ramp((float)i - 0.65f, (float)i - 0.35f, tone));
    return color;
}

LANES_INLINE Texels poster_sky(const View *view, const Strip *strip, int row)
{
    const Hour *hour = view->world->hour;
    Texels sky = strip_sky(view, strip, strip_slope(strip, row) + VIEW_DIP), color;
    Floats tone = lanes_ramp((float)color_luma(hour->zenith) / 255, 1, tint_luma(poster_tint(sky)));
    if (view->style == STYLE_MONOCHROME)
        color = poster_grey(lanes_ramp(200, 60, texels_extra(sky)) * (0.12f + tone * 0.08f));
    else
        color = poster_bands(hour->sky_inks, SKY_INKS, tone * (SKY_INKS - 1.0f));
    return texels_mix(color, texels_of(INK_WHITE), sky_disc(view, strip, row));
}

LANES_INLINE Texels poster_water(const View *view, const Strip *strip, int row, Texels bed)
{
    static const Color INKS[] = {INK_BLUE, INK_CYAN, INK_PALE_CYAN, INK_WHITE};
    Floats wave = water_wave(bed), down = lanes_at_least(-strip_slope(strip, row), 0);
    Floats glitter = water_glitter(view, strip, down, wave);
    Floats shallow = tint_luma(poster_tint(bed)) * view->water_gain;
    if (view->style == STYLE_MONOCHROME)
        return poster_grey(lanes_ramp(0, 0.3f, wave) * 0.2f + lanes_ramp(0.3f, 1, glitter) * 0.7f);
    Floats tone = lanes_clamp((shallow - 1) * 1.6f, 0, 1.2f) + lanes_at_least(wave, 0) * 0.7f +
                  glitter * glitter * 2.6f;
    return poster_bands(INKS, 4, tone);
}

/* With the light's own colour taken out, and contrast and saturation stretched. */
LANES_INLINE Texels poster_land(const View *view, Texels surface)
{
    const float *gain = view->land_gain;
    Tint tint = tint_multiply(poster_tint(surface), (Tint){floats_all(gain[0]), floats_all(gain[1]),
                                                           floats_all(gain[2])});
    Floats luma = tint_luma(tint), tone = lanes_ramp(0.38f, 1.85f, luma);
    if (view->style == STYLE_MONOCHROME) return poster_grey(0.2f + tone * 0.88f);
    Floats high = floats_max(tint.red, floats_max(tint.green, tint.blue));
    Floats low = floats_min(tint.red, floats_min(tint.green, tint.blue));
    Floats to_hue = 1 / (high - low + 0.001f);
    Floats vivid = lanes_smooth(0.2f, 0.38f, (high - low) / (high + 0.01f));
    Tint hue = {lanes_smooth(0.75f, 0.98f, (tint.red - low) * to_hue),
                lanes_smooth(0.3f, 0.7f, (tint.green - low) * to_hue),
                lanes_smooth(0.3f, 0.6f, (tint.blue - low) * to_hue)};
    Tint inked = tint_mix(tint_scale(hue, lanes_ramp(0, 0.3f, tone) * (2.0f / 3)),
                          tint_add(tint_scale(hue, floats_all(2.0f / 3)), tint_of(0x555555)),
                          lanes_ramp(0.55f, 0.8f, tone));
    return texels_unpack(
        (Ints)tint_pack(tint_mix((Tint){tone, tone, tone}, inked, vivid), floats_all(0)));
}

static inline void poster_strip(const View *view, const Strip *strip)
{
    for (int row = strip->ground_rows; row <= view->tiers; row++)
        strip->rows[row].color = texels_pack(poster_sky(view, strip, row));
    for (int row = 0; row < strip->ground_rows; row++) {
        Row *seen = &strip->rows[row];
        Texels surface = texels_unpack(seen->color);
        Texels color = texels_mix(poster_land(view, surface),
                                  poster_water(view, strip, row, surface), water_share(surface));
        if (lanes_any(seen->depth > (float)VIEW_FADE_DEPTH))
            color = texels_mix(color, poster_sky(view, strip, row),
                               lanes_ramp(VIEW_FADE_DEPTH, VIEW_DEPTH - 1, seen->depth));
        seen->color = texels_pack(color);
    }
}
