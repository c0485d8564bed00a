/* Vectors of four-byte colours, and filtered reads of them from maps, for *_kernel.c files. Each
 * byte is widened to 16 bits, so that one multiplication blends two channels of every lane. */
#pragma once

#include "common/base/lanes.h"
#include "common/world/maps.h"

typedef uint16_t Halves VECTOR_OF_KERNEL_WIDTH;

typedef struct {
    Halves red_blue, extra_green;
} Texels;

LANES_INLINE Texels texels_unpack(Ints packed)
{
    return (Texels){(Halves)packed & 0xFF, (Halves)packed >> 8};
}

LANES_INLINE Texels texels_of(Color color)
{
    return texels_unpack(ints_all((int32_t)color));
}

LANES_INLINE Ints texels_pack(Texels texels)
{
    return (Ints)(texels.red_blue | texels.extra_green << 8);
}

/* The top byte. */
LANES_INLINE Floats texels_extra(Texels texels)
{
    return floats_from_ints((Ints)texels.extra_green >> 16);
}

/* A share from 0 to 255, in the form that texels_blend() takes. */
LANES_INLINE Halves texels_weight(Ints share)
{
    return (Halves)(share | share << 16) << 7;
}

LANES_INLINE Halves halves_blend(Halves from, Halves to, Halves weight)
{
#if defined(X86) && KERNEL_BYTES > 16
    typedef long long Register __attribute__((vector_size(KERNEL_BYTES)));
    return from + (Halves)X86(mulhrs_epi16)((Register)(to - from), (Register)weight);
#else
    return ((from << 8) + (to - from) * (weight >> 7) + 128) >> 8;
#endif
}

LANES_INLINE Texels texels_blend(Texels from, Texels to, Halves weight)
{
    return (Texels){halves_blend(from.red_blue, to.red_blue, weight),
                    halves_blend(from.extra_green, to.extra_green, weight)};
}

/* `share` must be from 0 to 1. */
LANES_INLINE Texels texels_mix(Texels from, Texels to, Floats share)
{
    return texels_blend(from, to, texels_weight(ints_from_floats(share * 255.9f)));
}

/* From up to 511, to 255 at most. */
LANES_INLINE Halves halves_saturated(Halves values)
{
    return (values | -(values >> 8)) & 255;
}

/* Twice as bright, as far as each channel goes. */
LANES_INLINE Texels texels_doubled(Texels texels)
{
    return (Texels){halves_saturated(texels.red_blue * 2),
                    halves_saturated(texels.extra_green * 2)};
}

/* A filtered read that is ready to be made: it blends the texel at each of two indexes with the
 * next, and then the two results. */
typedef struct {
    Ints near, far;
    Halves to_next, to_far;
} Tap;

/* With many visitors a world is seldom in the cache. */
LANES_INLINE void tap_fetch(const uint32_t *map, Tap *tap)
{
    LANES_SPILL(*tap);
    for (int lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(map + (uint32_t)tap->near[lane]);
        __builtin_prefetch(map + (uint32_t)tap->far[lane]);
    }
}

/* For a tap that an earlier loop left in memory. */
LANES_INLINE Texels texels_read(const uint32_t *map, const Tap *tap)
{
    LanePairs near = lanes_load_pairs(map, &tap->near), far = lanes_load_pairs(map, &tap->far);
    return texels_blend(
        texels_blend(texels_unpack(near.first), texels_unpack(near.second), tap->to_next),
        texels_blend(texels_unpack(far.first), texels_unpack(far.second), tap->to_next),
        tap->to_far);
}

LANES_INLINE Texels texels_read_now(const uint32_t *map, Tap tap)
{
    LANES_SPILL(tap);
    return texels_read(map, &tap);
}

/* In the level of a pyramid that is `size` texels a side. Positions are in tiles, above 1. */
LANES_INLINE Tap tap_level(Floats size, Points at)
{
    Floats scale = size * 256, half = floats_all(-128);
    Ints column = ints_from_floats(floats_mul_add(at.x, scale, half));
    Ints row = ints_from_floats(floats_mul_add(at.y, scale, half));
    Ints side = ints_from_floats(size), mask = side - 1;
    Ints index = ints_from_floats(PYRAMID_START(size)) + (row >> 8 & mask) * (side + 1) +
                 (column >> 8 & mask);
    return (Tap){index, index + side + 1, texels_weight(column & 255), texels_weight(row & 255)};
}

/* The level of a pyramid to read, by its size, and how much of the next to blend in. */
typedef struct {
    Floats size;
    Ints coarser; /* 0 to 255 */
} Detail;

/* For a mean over about `footprint` of the finest texels. */
LANES_INLINE Detail detail_for(Floats footprint, int finest, int levels)
{
    /* A float's exponent is the level, and its mantissa the way to the next. Blending only over
     * the last half of that way spares many rows the second read. */
    const int32_t exponent = 0x7F800000, one = 0x3F800000;
    Ints bits = (Ints)lanes_clamp(footprint, 1, (float)(1 << (levels - 1)) * 0.99f);
    return (Detail){.size = (Floats)((Ints)floats_all((float)finest) - ((bits & exponent) - one)),
                    .coarser = (bits >> 14 & 255) & -(bits >> 22 & 1)};
}
