/* Seeded random numbers (SplitMix64), the same on every machine. Stored replays depend on these
 * exact sequences. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* Scrambles a number: a hash for coordinates and indexes. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9u;
    value = (value ^ value >> 27) * 0x94D049BB133111EBu;
    return value ^ value >> 31;
}

/* Each `stream` of one seed is an independent sequence. */
static inline Random random_start(uint64_t seed, uint64_t stream)
{
    return (Random){.state = random_mix(random_mix(seed) + stream)};
}

static inline uint64_t random_next(Random *random)
{
    return random_mix(random->state += 0x9E3779B97F4A7C15u);
}

/* From `low` to `high`, both included. */
static inline int random_between(Random *random, int low, int high)
{
    return low + (int)((random_next(random) >> 32) * (uint64_t)(high - low + 1) >> 32);
}

/* From 0 up to, but not including, 1. */
static inline float random_unit(Random *random)
{
    return (float)(random_next(random) >> 40) / (1 << 24);
}
