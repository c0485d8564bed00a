/* How much CPU time the encoder spends to save bytes. */
#pragma once

typedef enum {
    EFFORT_LOW, /* for a busy server */
    EFFORT_USUAL,
    EFFORT_HIGH, /* where bytes are scarce, or kept */
    EFFORT_COUNT,
} Effort;
