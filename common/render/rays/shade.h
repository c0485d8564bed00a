/* Follows a wave of packets through their reflections and through glass, and adds up the light.
 * For tracer_kernel.c. */
#pragma once

#include "common/render/rays/cast.h"
#include "common/render/rays/surface.h"

enum { PENDING_MAX = 4 * WAVE };

constexpr float FAINTEST_RAY = 0.02f; /* a ray that weighs less is given the sky, and not traced */
constexpr float FAINTEST_LAMP = 0.012f;   /* lamplight fades out between twice this and this */
constexpr float FAINTEST_SHADOW = 0.002f; /* less direct light than this is not worth a ray */
constexpr float GLOW_STRENGTH = 2.6f;
constexpr float SUN_RADIUS = 0.03f; /* radians; larger than life, for softer shadows */

/* A packet's matte share of a surface, waiting for direct light. */
typedef struct {
    Vectors point, normal;
    Tint weight;
    int slot;
} Patch;

typedef struct {
    const RayView *view;
    float scatter[2]; /* this sample's point of the unit disc */
    Tint light[WAVE]; /* the result, for each slot */

    int pending_count, patch_count;
    Packet pending[PENDING_MAX]; /* a stack */
    Packet wave[WAVE];
    Patch patches[WAVE];
} Tracing;

LANES_INLINE void add_light(Tracing *tracing, int slot, Tint weight, Tint light)
{
    tracing->light[slot] = tint_add(tracing->light[slot], tint_multiply(weight, light));
}

LANES_INLINE Tint tint_where(Ints mask, Tint tint)
{
    return (Tint){floats_where(mask, tint.red), floats_where(mask, tint.green),
                  floats_where(mask, tint.blue)};
}

/* `room` is how many more packets may wait. */
LANES_INLINE void reflect(Tracing *tracing, const Packet *packet, const Surface *surface,
                          Tint weight, Floats facing, int room)
{
    Floats strength = tint_luma(weight);
    if (!lanes_any(strength > 0)) return;
    Vectors direction = vectors_along(packet->direction, surface->normal, 2 * facing);
    /* The back of a wave would send a low ray down into the water. */
    direction.axis[2] =
        floats_select(packet->met == MET_WATER, lanes_abs(direction.axis[2]), direction.axis[2]);
    Ints traced =
        (strength > FAINTEST_RAY) & -(packet->bounces < tracing->view->bounces && room > 0);
    if (lanes_any(~traced & (strength > 0)))
        add_light(tracing, packet->slot, tint_where(~traced, weight),
                  air_sky(tracing->view, &direction));
    if (!lanes_any(traced)) return;
    Packet *next = &tracing->pending[tracing->pending_count++];
    packet_aim(next, surface->point, direction, traced, floats_all(RAYS_HORIZON));
    next->weight = tint_where(traced, weight);
    next->slot = packet->slot;
    next->bounces = packet->bounces + 1;
}

LANES_INLINE void transmit(Tracing *tracing, const Packet *packet, Tint weight)
{
    Ints traced = tint_luma(weight) > FAINTEST_RAY / 2;
    if (!lanes_any(traced)) return;
    Packet *next = &tracing->pending[tracing->pending_count++];
    *next = *packet;
    packet_pass(next, traced, floats_all(RAYS_HORIZON));
    next->weight = tint_where(traced, weight);
}

/* Shares the packet's weight out among the air, the surface, its reflection and what lies behind.
 */
LANES_INLINE void shade(Tracing *tracing, const Packet *packet, int room)
{
    const RayView *view = tracing->view;
    const Daylight *day = &view->daylight;
    Ints hit = packet->met != MET_NOTHING;
    Tint air = air_halos(view, packet, (Tint){});
    if (lanes_any(~hit & (packet->far > 0)))
        air = tint_add(air, tint_where(~hit, air_sky(view, &packet->direction)));
    if (!lanes_any(hit)) {
        add_light(tracing, packet->slot, packet->weight, air);
        return;
    }
    Floats clear = floats_where(hit, air_clearness(day, packet->far - packet->near));
    air = tint_add_scaled(air, air_horizon(day, air_sunward(day, packet->direction)),
                          floats_where(hit, 1 - clear));

    Surface surface;
    surface_find(view, packet, tracing->scatter, &surface);
    Floats facing = -vectors_dot(packet->direction, surface.normal);
    Floats glance = 1 - lanes_clamp(facing, 0, 1), squared = glance * glance;
    Floats mirrored = floats_where(
        surface.shine > 0, lanes_lerp(surface.shine, floats_all(1), squared * squared * glance));
    Floats entering = (1 - mirrored) * clear, matte = entering * (1 - surface.clarity);

    Floats upward = surface.normal.axis[2] * 0.4f + 0.6f;
    /* Walls that face along x are a little darker, so that corners show in the shade too. */
    Floats open = surface.skylight * (1 - 0.18f * lanes_abs(surface.normal.axis[0]));
    Tint own = tint_scale(tint_mix(tint_all(day->groundlight), tint_all(day->skylight), upward),
                          open * matte);
    own = tint_add_scaled(own, tint_of(0xFFFFFF),
                          surface.glow * clear * (day->darkness * GLOW_STRENGTH));
    add_light(tracing, packet->slot, packet->weight,
              tint_add(air, tint_multiply(own, surface.color)));

    Tint colored = tint_multiply(packet->weight, surface.color);
    tracing->patches[tracing->patch_count++] =
        (Patch){surface.point, surface.normal, tint_scale(colored, matte), packet->slot};
    transmit(tracing, packet, tint_scale(colored, entering * surface.clarity));
    /* A strong mirror is a metal, and tints what it reflects. */
    Tint reflected = tint_mix(packet->weight, colored, lanes_ramp(0.2f, 0.6f, surface.shine));
    reflect(tracing, packet, &surface, tint_scale(reflected, mirrored * clear), facing, room);
}

/* Each packet of the wave runs from a patch toward a light, and weighs what that light would add.
 * Glass tints it, and anything else stops it. */
[[gnu::noinline]] static void cast_shadows(Tracing *tracing, int count)
{
    Floats lengths[WAVE];
    for (int i = 0; i < count; i++) lengths[i] = tracing->wave[i].far;
    while (count) {
        cast(tracing->view, tracing->wave, count);
        int before = count;
        count = 0;
        for (int i = 0; i < before; i++) {
            Packet *packet = &tracing->wave[i];
            Tint *light = &tracing->light[packet->slot];
            *light = tint_add(*light, tint_where(packet->met == MET_NOTHING, packet->weight));
            Ints blocked = packet->met <= MET_Z;
            if (!lanes_any(blocked)) continue;
            LanePairs material = surface_material(&tracing->view->world->grid, packet->block);
            Floats clarity = floats_where(blocked, MATERIAL_SHARE(material, clarity) *
                                                       (1 - MATERIAL_SHARE(material, shine)));
            Tint weight = tint_scale(
                tint_multiply(packet->weight, tint_linear(tint_unpack(material.first))), clarity);
            Ints live = tint_luma(weight) > FAINTEST_SHADOW;
            if (!lanes_any(live)) continue;
            packet->weight = tint_where(live, weight);
            packet_pass(packet, live, lengths[i]);
            lengths[count] = lengths[i];
            tracing->wave[count++] = *packet;
        }
    }
}

/* Returns whether any lane has light to carry. */
LANES_INLINE bool aim_shadow(Packet *packet, const Patch *patch, Vectors direction, Floats far,
                             Tint weight)
{
    Ints live = tint_luma(weight) > FAINTEST_SHADOW;
    if (!lanes_any(live)) return false;
    packet_aim(packet, patch->point, direction, live, far);
    packet->weight = tint_where(live, weight);
    packet->slot = patch->slot;
    return true;
}

static void light_by_sun(Tracing *tracing)
{
    const Daylight *day = &tracing->view->daylight;
    float aside = tracing->scatter[0] * SUN_RADIUS, up = tracing->scatter[1] * SUN_RADIUS;
    Vectors sun = vectors_unit(vectors_all((float[]){
        day->sun[0] + day->sun[1] * aside, day->sun[1] - day->sun[0] * aside, day->sun[2] + up}));
    int count = 0;
    for (int i = 0; i < tracing->patch_count; i++) {
        const Patch *patch = &tracing->patches[i];
        Tint weight = tint_scale(tint_multiply(patch->weight, tint_all(day->sunlight)),
                                 vectors_dot(patch->normal, sun));
        count += aim_shadow(&tracing->wave[count], patch, sun, floats_all(RAYS_HORIZON), weight);
    }
    cast_shadows(tracing, count);
}

static void light_by_lamp(Tracing *tracing, const Lamp *lamp)
{
    const float *scatter = tracing->scatter;
    float at[3] = {lamp->at[0] + scatter[0] * LAMP_RADIUS, lamp->at[1] + scatter[1] * LAMP_RADIUS,
                   lamp->at[2] + scatter[0] * scatter[1] * LAMP_RADIUS};
    Tint power = tint_scale(tint_linear(tint_of(lamp->color)),
                            floats_all(lamp->power * tracing->view->daylight.darkness));
    /* What would be lost in the daylight is not worth a ray. */
    float faintest = FAINTEST_LAMP + tracing->view->daylight.skylight.green * 0.05f;
    int count = 0;
    for (int i = 0; i < tracing->patch_count; i++) {
        const Patch *patch = &tracing->patches[i];
        Vectors way = vectors_toward(patch->point, at);
        Floats squared = lanes_at_least(vectors_dot(way, way), 0.01f);
        Tint weight = tint_multiply(patch->weight, power);
        if (!lanes_any(tint_luma(weight) > squared * faintest)) continue;
        Floats nearness = 1 / lanes_sqrt(squared);
        way = vectors_scale(way, nearness);
        weight = tint_scale(weight, vectors_dot(patch->normal, way) * nearness * nearness);
        weight = tint_scale(weight, lanes_ramp(faintest, 2 * faintest, tint_luma(weight)));
        count += aim_shadow(&tracing->wave[count], patch, way, squared * nearness, weight);
    }
    cast_shadows(tracing, count);
}

/* Starts a packet of pixels, whose slot is its place in the wave. */
LANES_INLINE void tracing_add(Tracing *tracing, Vectors origin, Vectors direction)
{
    int slot = tracing->pending_count++;
    Packet *packet = &tracing->pending[slot];
    packet_aim(packet, origin, direction, ints_all(-1), floats_all(RAYS_HORIZON));
    packet->weight = tint_of(0xFFFFFF);
    packet->slot = slot;
    packet->bounces = 0;
    tracing->light[slot] = (Tint){};
}

/* Ends because a reflection uses up a bounce and a ray through glass only goes forward. */
[[gnu::noinline]] static void tracing_run(Tracing *tracing)
{
    const RayView *view = tracing->view;
    while (tracing->pending_count) {
        int count = MIN(tracing->pending_count, WAVE);
        tracing->pending_count -= count;
        memcpy(tracing->wave, &tracing->pending[tracing->pending_count], count * sizeof(Packet));
        cast(view, tracing->wave, count);
        tracing->patch_count = 0;
        /* Every packet keeps a place for its ray through glass; reflections get what is left. */
        for (int i = 0; i < count; i++)
            shade(tracing, &tracing->wave[i], PENDING_MAX - tracing->pending_count - (count - i));
        light_by_sun(tracing);
        for (int i = 0; i < view->world->lamp_count; i++) light_by_lamp(tracing, &view->lamps[i]);
    }
}
