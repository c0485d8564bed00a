/* How long to keep swallowing input whose end may never come. Input that flows at a machine's speed
 * pushes the deadline ahead of itself; a key that is held down cannot, so it gets through in the
 * end. Times are microseconds. */
#pragma once

#include <stdint.h>

#include "common/base/numbers.h"

enum { PATIENCE_PER_BYTE_US = 5000 };

/* The deadline after one more byte. It is never more than `limit` away. */
static inline uint64_t patience_extend(uint64_t deadline, uint64_t limit, uint64_t now)
{
    return MIN(MAX(deadline, now) + PATIENCE_PER_BYTE_US, now + limit);
}
