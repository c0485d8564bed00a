/* How near points come to a stretch of straight line that starts at the origin. Any thread. */
#pragma once

#include <math.h>

#include "common/base/numbers.h"

typedef struct {
    float x, y; /* its end, which may be its start */
    float per_square;
} Segment;

typedef struct {
    float share; /* of the way along it, to its nearest point */
    float distance;
} Approach;

static inline Segment segment_toward(float x, float y)
{
    return (Segment){x, y, 1 / (x * x + y * y + 1e-6f)};
}

static inline Approach segment_approach(Segment segment, float x, float y)
{
    float share = (x * segment.x + y * segment.y) * segment.per_square;
    share = CLAMP(share, 0, 1);
    x -= segment.x * share;
    y -= segment.y * share;
    return (Approach){share, sqrtf(x * x + y * y)};
}
