/* The camera of `rays`. It circles the middle of the world by itself, or is steered as the
 * flyover is, and never enters a block. Lengths are in blocks and angles are radians. */
#pragma once

#include "common/render/rays/view.h"
#include "common/scenes/fly/controls.h"

typedef struct {
    const VoxelWorld *world; /* borrowed */
    Controls controls;
    Eye eye;
    float course; /* where it flies; on tour it looks aside, toward the middle */
    Motion motion;
    float swell; /* how far the tour is through its slow rise and fall */
} Drone;

/* On the tour, in the direction `bearing` from the middle. */
Drone drone_start(const VoxelWorld *world, float bearing);

/* One tick. */
void drone_step(Drone *drone);

static inline bool drone_is_manual(const Drone *drone)
{
    return drone->controls.manual_ticks > 0;
}
