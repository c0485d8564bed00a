/* What a ray sees without meeting anything: sky, clouds, haze and the lamps' halos. For
 * tracer_kernel.c. */
#pragma once

#include "common/render/rays/packet.h"

constexpr float CLOUD_SCALE = 26.0f; /* texels of the cloud map to a unit of run over rise */
constexpr float LAMP_RADIUS = 0.8f;

/* Filters a map of VOXEL_SIDE bytes a row. Both coordinates must lie on it. */
LANES_INLINE Floats map_sample(const void *map, Floats x, Floats y)
{
    Ints left = ints_from_floats(x), top = ints_from_floats(y), index = top * VOXEL_SIDE + left;
    /* The lower row is loaded from two bytes early, so that the word ends inside the map. */
    Ints upper = lanes_load(map, index), lower = lanes_load(map, index + (VOXEL_SIDE - 2));
    Floats across = x - floats_from_ints(left);
    return lanes_lerp(lanes_lerp(byte_share(upper, 0), byte_share(upper, 1), across),
                      lanes_lerp(byte_share(lower, 2), byte_share(lower, 3), across),
                      y - floats_from_ints(top));
}

/* 1 toward the sun, and 0 from a third of a turn away. */
LANES_INLINE Floats air_sunward(const Daylight *day, Vectors direction)
{
    Floats facing = lanes_ramp(-0.5f, 1, vectors_dot(direction, vectors_all(day->sun)));
    return facing * facing;
}

LANES_INLINE Tint air_horizon(const Daylight *day, Floats sunward)
{
    return tint_mix(tint_all(day->horizon[0]), tint_all(day->horizon[1]), sunward);
}

LANES_INLINE Floats air_wrap(Floats texels, float period)
{
    Floats turns = texels * (1 / period) + 16.3f;
    return lanes_clamp(turns - floats_whole(turns), 0, 0.9999f) * period;
}

[[gnu::noinline]] static Tint air_sky(const RayView *view, const Vectors *direction)
{
    const Daylight *day = &view->daylight;
    Floats up = lanes_at_least(direction->axis[2], 0), sunward = air_sunward(day, *direction);
    Floats low = 1 - lanes_ramp(0, 0.26f, up), high = 1 - lanes_ramp(0.1f, 0.85f, up);
    Tint sky = tint_mix(tint_all(day->low_sky[0]), tint_all(day->low_sky[1]), sunward);
    sky = tint_mix(tint_all(day->zenith), sky, high * high);
    sky = tint_mix(sky, air_horizon(day, sunward), low * low);

    Floats spread = CLOUD_SCALE / (up + 0.12f);
    Floats cloud =
        map_sample(view->world->clouds, air_wrap(direction->axis[0] * spread, VOXEL_SIDE - 1),
                   air_wrap(direction->axis[1] * spread, VOXEL_SIDE));
    Tint lit = tint_mix(tint_all(day->cloud_lit), tint_all(day->cloud_shade),
                        cloud * (0.75f - 0.3f * sunward));
    sky = tint_mix(sky, lit, lanes_at_most(cloud * 1.7f, 0.9f) * lanes_ramp(0.02f, 0.2f, up));

    Floats off_sun = lanes_at_least(1 - vectors_dot(*direction, vectors_all(day->sun)), 0);
    sky = tint_add_scaled(sky, tint_all(day->glow),
                          lanes_ramp(0, 0.05f, up) * 0.0035f / (off_sun + 0.004f));
    return tint_add_scaled(sky, tint_all(day->disc), lanes_ramp(0.0008f, 0.0004f, off_sun) * 8);
}

/* The share of light that crosses this much air. None comes from the horizon. */
LANES_INLINE Floats air_clearness(const Daylight *day, Floats distance)
{
    Floats depth = distance * day->haze;
    return 1 / (1 + depth * (0.2f + depth * 1.5f));
}

/* A lamp shows as a ball of light where a ray passes close to it. */
LANES_INLINE Tint air_halos(const RayView *view, const Packet *packet, Tint sum)
{
    for (int i = 0; i < view->world->lamp_count; i++) {
        Vectors to_lamp = vectors_toward(packet->origin, view->lamps[i].at);
        Floats closest = vectors_dot(to_lamp, packet->direction);
        Floats miss = vectors_dot(to_lamp, to_lamp) - closest * closest;
        Floats halo = LAMP_RADIUS * LAMP_RADIUS * 1.5f / (lanes_at_least(miss, 0) + 0.1f) - 0.01f;
        Ints seen = (closest > packet->near) & (closest < packet->far) & (halo > 0);
        if (lanes_any(seen))
            sum = tint_add_scaled(sum, tint_linear(tint_of(view->lamps[i].color)),
                                  floats_where(seen, halo) * (0.4f + view->daylight.darkness));
    }
    return sum;
}
