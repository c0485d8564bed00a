/* Walks the hero to each find in turn and then to the exit, by the shortest way. One thread at a
 * time. */
#pragma once

#include "common/scenes/walk/outing.h"

/* A zeroed one picks a goal at its first step. */
typedef struct {
    TilePoint goal;
} Walker;

/* Takes one step and returns its way. Unless it `collects`, it makes straight for the exit. It
 * keeps its route in the outing's working memory, so zero it after any other move. */
int walker_step(Walker *walker, Outing *outing, bool collects);

/* The way of the step to come, if that is settled. */
int walker_next_way(const Walker *walker, const Outing *outing, int otherwise);
