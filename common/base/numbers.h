/* Small arithmetic that every module needs. */
#pragma once

#include <stddef.h>
#include <sys/param.h> /* MIN and MAX */

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Like MIN and MAX, it evaluates its arguments more than once. */
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

/* The struct of `type` whose `member` stands at `pointer`. */
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

static inline float lerp(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* 0 at `low`, 1 at `high`, and an S-curve between. */
static inline float smoothstep(float low, float high, float value)
{
    float t = (value - low) / (high - low);
    t = CLAMP(t, 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}
