/* Noise for one point at a time, with the same bits on every machine. Any thread. */
#pragma once

#include "common/base/numbers.h"
#include "common/base/random.h"

static inline uint64_t mottle_hash(int x, int y, uint64_t key)
{
    return random_mix(key * 0x9E3779B97F4A7C15u + ((uint64_t)(uint32_t)y << 32 | (uint32_t)x));
}

/* From 0 up to 1, and unrelated to its neighbours. */
static inline float mottle_speck(int x, int y, uint64_t key)
{
    return (float)(int)(mottle_hash(x, y, key) >> 40) / (1 << 24);
}

/* From 0 up to 1, in patches about 1 wide. It repeats at `period`, a power of two, or never at 0.
 * The position must not be negative. */
static inline float mottle_tiled(float x, float y, int period, uint64_t key)
{
    int left = (int)x, top = (int)y, mask = period - 1;
    float across = smoothstep(0, 1, x - (float)left), rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = lerp(mottle_speck(left & mask, (top + i) & mask, key),
                       mottle_speck((left + 1) & mask, (top + i) & mask, key), across);
    return lerp(rows[0], rows[1], smoothstep(0, 1, y - (float)top));
}

/* The same for a tile, in patches about `size` tiles wide. */
static inline float mottle(int x, int y, float size, uint64_t key)
{
    return mottle_tiled((float)x / size, (float)y / size, 0, key);
}
