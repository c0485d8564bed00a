/* More operations on vectors, for *_kernel.c files: shaping curves, which give the same bits on
 * every instruction set, and loads from a different place in each lane. */
#pragma once

#include <string.h>

#include "common/base/vector.h"

/* For helpers of a hot loop: a call would pass their vectors through memory. */
#define LANES_INLINE [[gnu::always_inline]] static inline

typedef struct {
    Floats x, y;
} Points;

/* 0, 1, 2 and so on. */
LANES_INLINE Ints lanes_index(void)
{
    static const int32_t INDEXES[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return *(const Ints *)INDEXES;
}

/* `first`, `first` + 1 and so on. */
LANES_INLINE Floats lanes_count_from(float first)
{
    return floats_from_ints(lanes_index()) + first;
}

/* Whether a comparison held in any lane. */
LANES_INLINE bool lanes_any(Ints mask)
{
#if defined(X86) && KERNEL_BYTES == 64
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return X86(movemask_ps)((Floats)mask);
#else
    int32_t any = 0;
    for (int lane = 0; lane < LANES; lane++) any |= mask[lane];
    return any;
#endif
}

LANES_INLINE Floats lanes_abs(Floats values)
{
    return (Floats)((Ints)values & INT32_MAX);
}

LANES_INLINE Floats lanes_sqrt(Floats values)
{
#ifdef X86
    return X86(sqrt_ps)(values);
#else
    for (int lane = 0; lane < LANES; lane++) values[lane] = __builtin_sqrtf(values[lane]);
    return values;
#endif
}

LANES_INLINE Ints lanes_floor(Floats values)
{
    Ints whole = ints_from_floats(values);
    return whole + (floats_from_ints(whole) > values);
}

LANES_INLINE Floats lanes_at_least(Floats values, float low)
{
    return floats_max(values, floats_all(low));
}

LANES_INLINE Floats lanes_at_most(Floats values, float high)
{
    return floats_min(values, floats_all(high));
}

LANES_INLINE Floats lanes_clamp(Floats values, float low, float high)
{
    return lanes_at_most(lanes_at_least(values, low), high);
}

LANES_INLINE Floats lanes_lerp(Floats from, Floats to, Floats share)
{
    return from + (to - from) * share;
}

/* 0 at `from`, 1 at `to`, and a straight line between. */
LANES_INLINE Floats lanes_ramp(float from, float to, Floats values)
{
    return lanes_clamp((values - from) * (1 / (to - from)), 0, 1);
}

/* The same with an S-curve. */
LANES_INLINE Floats lanes_smooth(float from, float to, Floats values)
{
    Floats share = lanes_ramp(from, to, values);
    return share * share * (3 - 2 * share);
}

/* A triangle wave from -1 to 1, with its crests at the whole numbers. */
LANES_INLINE Floats lanes_zigzag(Floats turns)
{
    return lanes_abs(turns - floats_from_ints(lanes_floor(turns)) - 0.5f) * 4 - 1;
}

/* The cosine of an angle in turns, to four places. */
LANES_INLINE Floats lanes_cosine(Floats turns)
{
    Floats zigzag = lanes_zigzag(turns), square = zigzag * zigzag;
    return zigzag * (1.57032f + square * (-0.64211f + square * 0.07186f));
}

/* Each lane takes the value of the lane that it names. */
LANES_INLINE Floats lanes_pick(Floats values, Ints lanes)
{
#if defined(X86) && KERNEL_BYTES == 64
    return _mm512_permutexvar_ps((__m512i)lanes, values);
#elif defined(X86) && KERNEL_BYTES == 32
    return _mm256_permutevar8x32_ps(values, (__m256i)lanes);
#elif defined(__clang__)
    Floats picked = {};
    for (int lane = 0; lane < LANES; lane++) picked[lane] = values[lanes[lane]];
    return picked;
#else
    return __builtin_shuffle(values, lanes);
#endif
}

/* Makes the compiler read a vector's lanes back from memory, which is far cheaper than taking them
 * out of a register one by one. */
#define LANES_SPILL(variable) __asm__("" : "+m"(variable))

/* With AVX2 and AVX-512, a load into every lane and a blend beat both inserting and the gather
 * instruction. LANES_BLEND takes `yes` in the lanes that a constant has bits for. */
#if defined(X86) && KERNEL_BYTES == 64
#define LANES_BLEND(bits, yes, no) _mm512_mask_blend_ps(bits, no, yes)
#elif defined(X86) && KERNEL_BYTES == 32
#define LANES_BLEND(bits, yes, no) _mm256_blend_ps(no, yes, (uint8_t)(bits))
#endif

#ifdef LANES_BLEND
/* The first two lanes of the first vector, the next two of the next, and so on. */
LANES_INLINE Floats lanes_blend_twos(const Floats twos[LANES / 2])
{
    Floats eights[LANES / 8];
    for (int i = 0; i < LANES / 8; i++, twos += 4)
        eights[i] = LANES_BLEND(0xF0F0, LANES_BLEND(0xCCCC, twos[3], twos[2]),
                                LANES_BLEND(0xCCCC, twos[1], twos[0]));
    return LANES_BLEND(0xFF00, eights[LANES / 8 - 1], eights[0]);
}
#endif

/* The 32 bits that start `offsets` bytes into `base`. Offsets that an earlier loop left in memory
 * are the quickest, as the loads need not wait for them. */
LANES_INLINE Ints lanes_load_from(const void *base, const Ints *offsets)
{
    int32_t values[LANES];
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&values[lane], (const char *)base + (uint32_t)(*offsets)[lane], sizeof *values);
#ifdef LANES_BLEND
    Floats twos[LANES / 2];
    for (int i = 0; i < LANES / 2; i++)
        twos[i] = LANES_BLEND(0xAAAA, (Floats)ints_all(values[2 * i + 1]),
                              (Floats)ints_all(values[2 * i]));
    return (Ints)lanes_blend_twos(twos);
#else
    Ints loaded = {};
    for (int lane = 0; lane < LANES; lane++) loaded[lane] = values[lane];
    return loaded;
#endif
}

LANES_INLINE Ints lanes_load(const void *base, Ints offsets)
{
    LANES_SPILL(offsets);
    return lanes_load_from(base, &offsets);
}

typedef struct {
    Ints first, second;
} LanePairs;

/* The 32-bit elements of `base` at `indexes`, and the ones after them. */
LANES_INLINE LanePairs lanes_load_pairs(const void *base, const Ints *indexes)
{
#ifdef LANES_BLEND
    /* The shuffle takes two lanes from one half, then two from the other. */
    Floats twos[2][LANES / 2];
    for (int lane = 0; lane < LANES; lane++) {
        double pair;
        memcpy(&pair, (const uint32_t *)base + (uint32_t)(*indexes)[lane], sizeof pair);
        twos[lane / 2 % 2][lane / 4 * 2 + lane % 2] = (Floats)X86(set1_pd)(pair);
    }
    Floats halves[2] = {lanes_blend_twos(twos[0]), lanes_blend_twos(twos[1])};
    return (LanePairs){(Ints)X86(shuffle_ps)(halves[0], halves[1], 0x88),
                       (Ints)X86(shuffle_ps)(halves[0], halves[1], 0xDD)};
#else
    return (LanePairs){lanes_load(base, *indexes * 4),
                       lanes_load((const uint32_t *)base + 1, *indexes * 4)};
#endif
}
