/* The light that falls on the land, for paint_kernel.c. */
#pragma once

#include "common/world/cover.h"

/* The land is lit from somewhat to one side of the sun's disc, as a painter would: with the disc in
 * view, true light would leave every face that is seen in shade. This is the way to the light. */
constexpr float LIGHT_X = 0.66f;
constexpr float LIGHT_Y = 0.75f;

/* Finds the height below which each cell is in shadow, by sweeping away from the light. Blending
 * neighbours softens shadows as they go, and the sweep laps itself so that they wrap. */
static inline void light_cast_shadows(Field shadows, Field land, const World *world)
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

/* Direct sun, sky light that hollows get less of, and sunlight that other slopes throw back. */
LANES_INLINE Tint light_site(const Site *site, const Cover *cover, Floats water, const World *world)
{
    const Hour *hour = world->hour;
    Floats land = 1 - water;
    /* Tree tops and crags tilt the surface on a scale finer than the heights hold. */
    Floats crown = cover->forest * -1.1f;
    Floats rough = cover->rock * (1 - cover->snow) * 0.3f;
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

/* The eye loses colour in the dark. */
LANES_INLINE Tint light_as_seen(Tint color, const Hour *hour)
{
    if (!hour->night) return color;
    return tint_mix(color, (Tint){color.green, color.green, color.green}, floats_all(0.5f));
}

/* From amounts of light to a screen's colour, as film does it: shadows deepen, and highlights ease
 * into white while keeping much of their hue. */
LANES_INLINE Floats light_develop_channel(Floats light, Floats brightest)
{
    Floats shoulder = lanes_lerp(light, brightest, floats_all(0.55f));
    Floats value = lanes_sqrt(light * 1.08f / lanes_sqrt(0.9f + shoulder * shoulder));
    return lanes_lerp(value, lanes_smooth(0, 0.85f, value), floats_all(0.16f));
}

LANES_INLINE Tint light_develop(Tint light)
{
    Floats brightest = floats_max(light.red, floats_max(light.green, light.blue));
    return (Tint){light_develop_channel(light.red, brightest),
                  light_develop_channel(light.green, brightest),
                  light_develop_channel(light.blue, brightest)};
}
