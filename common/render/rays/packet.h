/* A packet is a ray in each vector lane. For tracer_kernel.c. */
#pragma once

#include "common/canvas/tint.h"
#include "common/render/rays/tracer.h"

/* A wave of packets goes through each stage together. One packet's step waits on its loads and
 * its loop ends unpredictably; a wave's packets fill each other's waits and share one loop. */
enum { WAVE = BUNDLE_SIZE / LANES };

typedef struct {
    Floats axis[3];
} Vectors;

typedef struct {
    Vectors origin, direction;
    Floats near, far; /* the stretch of the ray that counts; `far` is below 0 in an idle lane */
    Ints medium;      /* the glass that the ray is in at `near`, or air */

    /* Set by a cast, which also moves `far` back to what was met. */
    Ints met, block, sphere;

    Tint weight; /* the share of what it finds that reaches the eye */
    int slot;    /* the packet of pixels that it adds to */
    int bounces; /* so far */
} Packet;

LANES_INLINE Vectors vectors_all(const float vector[3])
{
    return (Vectors){{floats_all(vector[0]), floats_all(vector[1]), floats_all(vector[2])}};
}

LANES_INLINE Floats vectors_dot(Vectors a, Vectors b)
{
    return floats_mul_add(a.axis[0], b.axis[0],
                          floats_mul_add(a.axis[1], b.axis[1], a.axis[2] * b.axis[2]));
}

LANES_INLINE Vectors vectors_scale(Vectors a, Floats factor)
{
    return (Vectors){{a.axis[0] * factor, a.axis[1] * factor, a.axis[2] * factor}};
}

/* from + way * length */
LANES_INLINE Vectors vectors_along(Vectors from, Vectors way, Floats length)
{
    for (int axis = 0; axis < 3; axis++)
        from.axis[axis] = floats_mul_add(way.axis[axis], length, from.axis[axis]);
    return from;
}

LANES_INLINE Vectors vectors_toward(Vectors from, const float to[3])
{
    return (Vectors){{to[0] - from.axis[0], to[1] - from.axis[1], to[2] - from.axis[2]}};
}

LANES_INLINE Vectors vectors_unit(Vectors a)
{
    return vectors_scale(a, 1 / lanes_sqrt(vectors_dot(a, a)));
}

LANES_INLINE Floats floats_where(Ints mask, Floats values)
{
    return (Floats)(mask & (Ints)values);
}

/* Rounds toward zero. */
LANES_INLINE Floats floats_whole(Floats values)
{
    return floats_from_ints(ints_from_floats(values));
}

LANES_INLINE Floats byte_share(Ints word, int byte)
{
    return floats_from_ints(word >> 8 * byte & 255) * (1.0f / 255);
}

LANES_INLINE Tint tint_all(Light light)
{
    return (Tint){floats_all(light.red), floats_all(light.green), floats_all(light.blue)};
}

/* sum + tint * factor */
LANES_INLINE Tint tint_add_scaled(Tint sum, Tint tint, Floats factor)
{
    return (Tint){floats_mul_add(tint.red, factor, sum.red),
                  floats_mul_add(tint.green, factor, sum.green),
                  floats_mul_add(tint.blue, factor, sum.blue)};
}

/* Sends the `live` lanes off from the open air. */
LANES_INLINE void packet_aim(Packet *packet, Vectors origin, Vectors direction, Ints live,
                             Floats far)
{
    packet->origin = origin;
    packet->direction = direction;
    packet->near = floats_all(0);
    packet->far = floats_select(live, far, floats_all(-1));
    packet->medium = ints_all(BLOCK_AIR);
}

/* Sends the `live` lanes on into the glass that they met. */
LANES_INLINE void packet_pass(Packet *packet, Ints live, Floats far)
{
    packet->near = packet->far + 0.002f;
    packet->far = floats_select(live, far, floats_all(-1));
    packet->medium = packet->block;
}
