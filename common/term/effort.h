/* What a frame is usually given: bytes, and the CPU time that the encoder spends to save them. */
#pragma once

#include <stddef.h>

enum { USUAL_CELL_BYTES = 5 }; /* a frame's budget for each cell, where no rate is named */

typedef enum {
    EFFORT_LOW, /* for a busy server */
    EFFORT_USUAL,
    EFFORT_HIGH, /* where bytes are scarce, or kept */
    EFFORT_COUNT,
} Effort;

/* At half the usual budget or more, extra effort gains next to nothing. */
static inline Effort effort_for_budget(size_t budget, size_t cells)
{
    return 2 * budget < cells * USUAL_CELL_BYTES ? EFFORT_HIGH : EFFORT_USUAL;
}
