/* Worlds for a group of tests to share, since each takes a while to make. */
#pragma once

#include "common/world/world.h"

/* Makes the seed's world at the first call. `seed` is below 32. Failure fails the cmocka test. */
const World *worlds_get(int seed);

/* cmocka's group tear-down. */
int worlds_tear_down(void **state);
