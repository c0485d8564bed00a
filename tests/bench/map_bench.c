/* The CPU time that local maps take: at their usual size, and for each tile as they grow. */
#include <stdio.h>

#include "common/world/local/local_map.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/rig.h"
#include "tests/bench/verdict.h"

enum {
    SEEDS = 200,
    SMALL_SIDE = 256,
    SMALL_SEEDS = 16,
    USUAL_MILLISECONDS_MAX = 5,
    GROWTH_MAX = 3
};

/* The mean, in microseconds. */
static double measure(LocalPlan plan, int seeds)
{
    double start = cpu_microseconds();
    for (plan.seed = 0; plan.seed < (uint64_t)seeds; plan.seed++) {
        LocalMap map;
        rig_require(local_map_create(&map, plan), "out of memory");
        local_map_destroy(&map);
    }
    return (cpu_microseconds() - start) / seeds;
}

static double per_tile(PlaceKind kind, int side, int seeds)
{
    return measure((LocalPlan){.kind = kind, .width = side, .height = side}, seeds) / side / side;
}

int main(void)
{
    for (PlaceKind kind = 0; kind < PLACE_KINDS; kind++) {
        printf("%s\n", PLACE_KIND_NAMES[kind]);
        verdict_at_most("a usual map", measure(local_plan_usual(kind, 0), SEEDS) / 1e3,
                        USUAL_MILLISECONDS_MAX, "ms");
        double largest = per_tile(kind, LOCAL_SIDE_MAX, 1);
        verdict_note("4096x4096", largest * LOCAL_SIDE_MAX * LOCAL_SIDE_MAX / 1e3, "ms");
        verdict_at_most("a tile of it, against one of 256x256",
                        largest / per_tile(kind, SMALL_SIDE, SMALL_SEEDS), GROWTH_MAX, "times");
    }
    return verdict_status();
}
