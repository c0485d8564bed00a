/* The CPU time that making a world takes, and that each scene takes to step and draw a frame.
 *
 *     scene_bench [SEED...]      (default: 1 2 3 4)
 */
#include <math.h>
#include <stdio.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/rig.h"
#include "tests/support/isa_name.h"

enum { FPS = 30, FRAMES = 20 * FPS, ROUNDS = 3 };

static const struct {
    int cols, rows;
} SIZES[] = {{80, 24}, {120, 40}, {300, 80}};

typedef struct {
    Seed seed;
    void *world; /* of the scene that is being measured */
} Subject;

/* Microseconds. */
typedef struct {
    double create, step, draw;
} Cost;

/* The time since `*mark`, which becomes now. */
static double lap(double *mark)
{
    double before = *mark;
    *mark = cpu_microseconds();
    return *mark - before;
}

static Cost play(const SceneType *type, const Subject *subject, int cols, int rows)
{
    Outbox outbox = {};
    Canvas canvas = {};
    SceneSetup setup = {.seed = subject->seed,
                        .any_world = subject->world,
                        .unattended = true,
                        .isa = isa_best(),
                        .outbox = &outbox};
    double mark = cpu_microseconds();
    void *scene = type->create(&setup);
    rig_require(scene, "out of memory");
    Cost cost = {.create = lap(&mark)};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int tick = 0; tick < TICKS_PER_SECOND / FPS; tick++) type->step(scene);
        outbox_clear(&outbox);
        cost.step += lap(&mark) / FRAMES;
        rig_require(canvas_begin(&canvas, cols, rows, (Look){COLORS_TRUE, GLYPHS_BLOCKS}),
                    "out of memory");
        type->draw(scene, &canvas);
        cost.draw += lap(&mark) / FRAMES;
    }
    type->destroy(scene);
    outbox_clear(&outbox);
    canvas_free(&canvas);
    return cost;
}

/* The best of a few rounds for each seed, and the mean of the seeds. */
static Cost measure(const SceneType *type, const Subject *subjects, int count, int cols, int rows)
{
    Cost mean = {};
    for (int i = 0; i < count; i++) {
        Cost best = {INFINITY, INFINITY, INFINITY};
        for (int round = 0; round < ROUNDS; round++) {
            Cost cost = play(type, &subjects[i], cols, rows);
            best = (Cost){fmin(best.create, cost.create), fmin(best.step, cost.step),
                          fmin(best.draw, cost.draw)};
        }
        mean.create += best.create / count;
        mean.step += best.step / count;
        mean.draw += best.draw / count;
    }
    return mean;
}

int main(int argc, char **argv)
{
    static const char *const USUAL_SEEDS[] = {"1", "2", "3", "4"};
    enum { SEEDS_MAX = 16 };
    int count = argc > 1 ? argc - 1 : (int)COUNT_OF(USUAL_SEEDS);
    rig_require(count <= SEEDS_MAX, "too many seeds");

    Subject subjects[SEEDS_MAX];
    double making = 0;
    for (int i = 0; i < count; i++) {
        Error error;
        Seed seed;
        rig_require(seed_parse(&seed, argc > 1 ? argv[i + 1] : USUAL_SEEDS[i], &error),
                    error.message);
        double mark = cpu_microseconds();
        World *world = world_create(seed.value, isa_best());
        making += lap(&mark) / count;
        rig_require(world, "out of memory");
        world_destroy(world);
        subjects[i].seed = seed;
    }
    printf("%s: a world takes %.0f ms and holds %.1f MB\n\n", isa_name(isa_best()), making / 1e3,
           (double)world_memory() / 1e6);

    printf("%-8s %8s %10s %14s %14s\n", "scene", "size", "create us", "step us/frame",
           "draw us/frame");
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        const WorldKind *kind = scene_world_kind(SCENES[scene]);
        for (int i = 0; i < count; i++) {
            subjects[i].world = kind->create(subjects[i].seed.value, isa_best());
            rig_require(subjects[i].world, "out of memory");
        }
        for (size_t size = 0; size < COUNT_OF(SIZES); size++) {
            int cols = SIZES[size].cols, rows = SIZES[size].rows;
            Cost cost = measure(SCENES[scene], subjects, count, cols, rows);
            printf("%-8s %5dx%-2d %10.0f %14.1f %14.1f\n", SCENES[scene]->name, cols, rows,
                   cost.create, cost.step, cost.draw);
        }
        for (int i = 0; i < count; i++) kind->destroy(subjects[i].world);
    }
    return 0;
}
