/* Rivers wearing down rising land. Where the two balance, ground is the gentler the more water runs
 * over it; that one rule gives branching valleys that reach the sea, with ridges between them. */
#pragma once

#include <stdint.h>

#include "common/world/grid.h"

enum { EROSION_SIZE_MAX = 512, EROSION_DEPTHS = 4096 };

/* Working memory. Cells are indexes of a field's values. */
typedef struct {
    int32_t outlet[FIELD_LENGTH(EROSION_SIZE_MAX)]; /* the cell that each drains to */
    int32_t order[FIELD_LENGTH(EROSION_SIZE_MAX)];  /* each cell after its outlet */
    float area[FIELD_LENGTH(EROSION_SIZE_MAX)];     /* that drains through each, in cells */
    float run[FIELD_LENGTH(EROSION_SIZE_MAX)];      /* to its outlet, in cells */
    uint8_t state[FIELD_LENGTH(EROSION_SIZE_MAX)];
    /* Cells wait for the flood in a list for each depth of it. */
    int32_t waiting[EROSION_DEPTHS], next[FIELD_LENGTH(EROSION_SIZE_MAX)];
} Drainage;

/* Finds each cell's outlet and catchment, and returns the count of cells in `order`. The sea is
 * where `uplift` is at most 0, and its heights become 0. */
int erosion_drain(Field land, Field uplift, Drainage *drainage);

/* Moves the heights in `land` part of the way toward that balance; repeat it to settle them.
 * `uplift`, of the same size, is the slope of ground that no stream crosses, or at most 0 for the
 * sea, which stays at height 0. */
void erosion_pass(Field land, Field uplift, Drainage *drainage);
