/* The part of making a Scenery that lays its ground. */
#pragma once

#include "common/render/local/scenery.h"

/* Needs the glow and the props. Leaves what it allocated for scenery_destroy(), even on failure. */
bool ground_lay(Scenery *scenery);

/* The mean of four texels, in all four bytes. */
static inline uint32_t texel_mean(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t even = 0x00FF00FF, round = 0x00020002;
    uint32_t low = (a & even) + (b & even) + (c & even) + (d & even) + round;
    uint32_t high = (a >> 8 & even) + (b >> 8 & even) + (c >> 8 & even) + (d >> 8 & even) + round;
    return (low >> 2 & even) | (high >> 2 & even) << 8;
}
