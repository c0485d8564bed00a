#include "tests/support/worlds.h"

#include "common/base/numbers.h"
#include "tests/support/unit.h"

static World *worlds[32];

const World *worlds_get(int seed)
{
    assert_in_range(seed, 0, COUNT_OF(worlds) - 1);
    if (!worlds[seed]) worlds[seed] = world_create((uint64_t)seed, isa_best());
    assert_non_null(worlds[seed]);
    return worlds[seed];
}

int worlds_tear_down(void **)
{
    for (size_t seed = 0; seed < COUNT_OF(worlds); seed++) {
        world_destroy(worlds[seed]);
        worlds[seed] = nullptr;
    }
    return 0;
}
