/* What a packet has met: where it is, which way it faces and what it is made of. For
 * tracer_kernel.c. */
#pragma once

#include "common/base/numbers.h"
#include "common/render/rays/air.h"

constexpr float SURFACE_GAP = 0.004f; /* from a surface to the start of the rays that leave it */
constexpr float WATER_SHINE =
    0.19f; /* more than real water's, since the reflections are its beauty */
constexpr float WAVE_FADE =
    70.0f; /* blocks away, where waves are half as steep: far ones would shimmer */
constexpr float MOTTLE = 0.08f; /* how much the brightness differs from block to block */
constexpr float SOFT_LIFT =
    1.3f; /* from soft ground to where its shadow rays start, clear of its steps */
constexpr float WATER_ROUGHNESS = 0.007f;

typedef struct {
    Vectors point, normal;
    Tint color;
    Floats shine, clarity, glow;
    Floats skylight; /* how open it is to the sky */
} Surface;

/* Waves are sums of these, so that they move smoothly and cost few bytes. */
static const struct {
    float east, north; /* waves a block */
    float speed;       /* waves a second */
    float slope;
} SWELLS[] = {{0.071f, 0.043f, 0.125f, 0.19f},
              {-0.052f, 0.117f, 0.1875f, 0.11f},
              {0.23f, -0.09f, 0.25f, 0.045f},
              {-0.19f, -0.33f, 0.3125f, 0.028f}};

/* The colour, and a word with the rest of the material. Air reads as the first material. */
LANES_INLINE LanePairs surface_material(const Grid *grid, Ints block)
{
    Ints words = (block & (MATERIALS_MAX - 1)) * 2;
    LANES_SPILL(words);
    return lanes_load_pairs(grid->materials, &words);
}

#define MATERIAL_SHARE(material, field)                                                            \
    byte_share((material).second, offsetof(Material, field) - sizeof(Color))

/* Filters the skylight of the four cells nearest to a point, in the layer that the face looks on.
 * Also varies the colour from block to block. */
LANES_INLINE void surface_of_blocks(const Grid *grid, const Packet *packet, Surface *surface)
{
    int sizes[3] = {grid->side, grid->side, grid->height}, stride = 1;
    Floats index = {}, shares[3];
    Words hash = {};
    for (int axis = 0; axis < 3; stride *= sizes[axis++]) {
        Floats at = surface->point.axis[axis], half = surface->normal.axis[axis] * 0.5f;
        Floats last = floats_all((float)sizes[axis] - 1.001f);
        hash = (hash + (Words)ints_from_floats(at - half)) * 0x9E3779B1u;
        hash ^= hash >> 15;
        at = floats_min(lanes_at_least(at + half + lanes_abs(half) - 0.5f, 0), last);
        shares[axis] = at - floats_whole(at);
        index += floats_whole(at) * (float)stride;
    }
    Ints on_x = packet->met == MET_X, on_z = packet->met == MET_Z, is_block = packet->met <= MET_Z;
    Ints first = ints_from_floats(index),
         across = ints_select(on_x, ints_all(grid->side), ints_all(1));
    Ints along = ints_select(on_z, ints_all(grid->side), ints_all(grid->side * grid->side));
    Floats corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = byte_share(
            lanes_load(grid->skylight, first + (across & -(i & 1)) + (along & -(i >> 1))), 0);
    Floats share = floats_select(on_x, shares[1], shares[0]);
    Floats open = lanes_lerp(lanes_lerp(corners[0], corners[1], share),
                             lanes_lerp(corners[2], corners[3], share),
                             floats_select(on_z, shares[1], shares[2]));
    surface->skylight = floats_select(is_block, open, surface->skylight);
    Floats lot = floats_from_ints((Ints)(hash * 0x846CA68Bu)) * 0x1p-31f;
    surface->color = tint_scale(
        surface->color, 1 + lot *
                                floats_where(is_block & (surface->shine + surface->clarity == 0),
                                             floats_all(MOTTLE)) *
                                lanes_ramp(140, 20, packet->far));
}

LANES_INLINE Floats map_under(const void *map, Vectors point)
{
    return map_sample(map, lanes_clamp(point.axis[0] - 0.5f, 0, VOXEL_SIDE - 1.001f),
                      lanes_clamp(point.axis[1] - 0.5f, 0, VOXEL_SIDE - 1));
}

LANES_INLINE void surface_soften(const VoxelWorld *world, Floats softness, Surface *surface)
{
    Vectors ground = {.axis[2] = floats_all(1)};
    for (int axis = 0; axis < 2; axis++)
        ground.axis[axis] =
            (0.5f - map_under(world->slopes[axis], surface->point)) * (2 * SLOPE_MAX);
    surface->normal =
        vectors_along(vectors_scale(surface->normal, 1 - softness), vectors_unit(ground), softness);
    surface->point.axis[2] += softness * SOFT_LIFT;
    surface->skylight = lanes_lerp(surface->skylight, floats_all(0.85f), softness * 0.7f);
}

LANES_INLINE void surface_of_spheres(const RayView *view, const Packet *packet, Surface *surface)
{
    Vectors out;
    for (int axis = 0; axis < 3; axis++)
        out.axis[axis] = surface->point.axis[axis] -
                         (Floats)lanes_load(&view->spheres[0][axis],
                                            packet->sphere * (int)sizeof view->spheres[0]);
    out = vectors_unit(out);
    for (int axis = 0; axis < 3; axis++)
        surface->normal.axis[axis] =
            floats_select(packet->met == MET_SPHERE, out.axis[axis], surface->normal.axis[axis]);
}

/* `scatter` tilts the water a little more, differently for each sample. */
LANES_INLINE void surface_of_water(const RayView *view, const Packet *packet,
                                   const float scatter[2], Surface *surface)
{
    Ints wet = packet->met == MET_WATER;
    Floats x = surface->point.axis[0], y = surface->point.axis[1], bend = {};
    Vectors normal = {{floats_all(scatter[0] * WATER_ROUGHNESS),
                       floats_all(scatter[1] * WATER_ROUGHNESS), floats_all(1)}};
    Floats calm = WAVE_FADE * WAVE_FADE / (WAVE_FADE * WAVE_FADE + packet->far * packet->far);
    for (size_t i = 0; i < COUNT_OF(SWELLS); i++) {
        /* Each swell bends the next, which hides the pattern. */
        bend = lanes_cosine(x * SWELLS[i].east + y * SWELLS[i].north + bend * 0.21f -
                            view->seconds * SWELLS[i].speed);
        normal.axis[0] += bend * calm * (SWELLS[i].east * SWELLS[i].slope);
        normal.axis[1] += bend * calm * (SWELLS[i].north * SWELLS[i].slope);
    }
    normal = vectors_unit(normal);
    for (int axis = 0; axis < 3; axis++)
        surface->normal.axis[axis] =
            floats_select(wet, normal.axis[axis], surface->normal.axis[axis]);

    const VoxelWorld *world = view->world;
    Floats shoal = map_under(world->shoals, surface->point);
    Tint color = tint_linear(tint_mix(tint_of(world->deeps), tint_of(world->shallows), shoal));
    surface->color = tint_mix(surface->color, color, floats_where(wet, floats_all(1)));
    surface->shine = floats_select(wet, floats_all(WATER_SHINE), surface->shine);
}

LANES_INLINE void surface_find(const RayView *view, const Packet *packet, const float scatter[2],
                               Surface *surface)
{
    const Grid *grid = &view->world->grid;
    *surface = (Surface){.point = vectors_along(packet->origin, packet->direction, packet->far),
                         .skylight = floats_all(1)};
    for (int axis = 0; axis < 3; axis++)
        surface->normal.axis[axis] =
            floats_where(packet->met == axis, floats_select(packet->direction.axis[axis] < 0,
                                                            floats_all(1), floats_all(-1)));
    if (lanes_any(packet->met <= MET_SPHERE)) {
        LanePairs material = surface_material(grid, packet->block);
        material.second &= packet->met <= MET_SPHERE;
        surface->color = tint_linear(tint_unpack(material.first));
        surface->shine = MATERIAL_SHARE(material, shine);
        surface->clarity = MATERIAL_SHARE(material, clarity);
        surface->glow = MATERIAL_SHARE(material, glow);
        if (lanes_any(packet->met <= MET_Z)) surface_of_blocks(grid, packet, surface);
        Floats softness = MATERIAL_SHARE(material, softness);
        if (lanes_any(softness > 0)) surface_soften(view->world, softness, surface);
        if (lanes_any(packet->met == MET_SPHERE)) surface_of_spheres(view, packet, surface);
    }
    if (lanes_any(packet->met == MET_WATER)) surface_of_water(view, packet, scatter, surface);
    surface->point = vectors_along(surface->point, surface->normal, floats_all(SURFACE_GAP));
}
