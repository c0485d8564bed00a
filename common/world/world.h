/* The world that a seed generates: the same on every machine, and never changed once made, so any
 * number of threads may read it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/isa.h"

typedef struct World World;

World *world_create(uint64_t seed, Isa isa);
void world_destroy(World *world);

/* The bytes that each world holds. */
size_t world_memory(void);
