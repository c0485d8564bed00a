/* What each added worker adds, and how many cores' worth of frames one loop can send. */
#include <math.h>
#include <stdlib.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "server/session/frame.h"
#include "tests/bench/crowd.h"
#include "tests/bench/verdict.h"

enum { COLS = 120, ROWS = 40, FPS = 30, FLIGHTS_A_WORKER = 8, ROUNDS = 3 };
enum {
    POOL_SECONDS = 2,
    VISITORS_A_WORKER = 24,
    SERVER_WORKERS_MAX = CROWD_MAX / VISITORS_A_WORKER
};

constexpr double ADDED_CORES_LEAST = 0.9;

/* A session with no socket, whose next frame is ordered as soon as the last is done. */
typedef struct {
    Frame frame;
    Pool *pool;
    uint64_t ends_at;
    int frames;
} Flight;

static void fly_on(Job *job)
{
    Flight *flight = CONTAINER_OF(job, Flight, frame.job);
    Frame *frame = &flight->frame;
    if (frame->result != ENCODE_CHANGED) rig_fail("a frame was not drawn");
    if (clock_now() >= flight->ends_at) return;
    flight->frames++;
    frame->out.size = 0;
    frame->order.open = nullptr;
    frame->order.at += SECOND / FPS;
    pool_submit(flight->pool, job, URGENCY_PICTURE);
}

typedef struct {
    double on_clock, on_cpu; /* frames for a second of each */
} Rate;

static Rate run_pool(const World *world, int workers)
{
    uv_loop_t loop;
    uv_loop_init(&loop);
    Error error;
    Pool *pool = pool_create(&loop, workers, &error);
    if (!pool) rig_fail("%s", error.message);
    int count = workers * FLIGHTS_A_WORKER, frames = 0;
    Flight *flights = rig_allocate((size_t)count * sizeof *flights);
    uint64_t now = clock_now();
    for (Flight *flight = flights; flight < flights + count; flight++) {
        *flight = (Flight){.pool = pool, .ends_at = now + POOL_SECONDS * SECOND};
        if (!frame_init(&flight->frame, fly_on, now)) rig_fail("out of memory");
        flight->frame.order = (FrameOrder){.open = scene_find("fly", &error),
                                           .setup = {.world = world, .isa = isa_best()},
                                           .at = now,
                                           .period = MINUTE,
                                           .draw = true,
                                           .cols = COLS,
                                           .rows = ROWS,
                                           .caps.look = {COLORS_TRUE, GLYPHS_BLOCKS},
                                           .budget = (size_t)USUAL_CELL_BYTES * COLS * ROWS};
        pool_submit(pool, &flight->frame.job, URGENCY_PICTURE);
    }
    clock_t before = clock();
    uv_run(&loop, UV_RUN_DEFAULT);
    double cpu_seconds = (double)(clock() - before) / CLOCKS_PER_SEC;
    for (Flight *flight = flights; flight < flights + count; flight++) {
        frames += flight->frames;
        frame_free(&flight->frame);
    }
    free(flights);
    pool_destroy(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return (Rate){(double)frames / POOL_SECONDS, frames / cpu_seconds};
}

/* Throughput as workers are added, one at a time. */
typedef struct {
    double first, latest;
} Ladder;

static void climb(Ladder *ladder, double rate)
{
    if (ladder->first > 0)
        verdict_at_least("this worker adds", (rate - ladder->latest) / ladder->first,
                         ADDED_CORES_LEAST, "cores");
    else
        ladder->first = rate;
    ladder->latest = rate;
}

static void pool_alone(int cores)
{
    World *world = world_create(1, isa_best());
    if (!world) rig_fail("out of memory");
    Ladder ladder = {};
    for (int workers = 1; workers <= cores; workers++) {
        printf("fly, 120x40, a pool of %d alone: no sockets and no load generator\n", workers);
        Rate best = {};
        for (int round = 0; round < ROUNDS; round++) {
            Rate rate = run_pool(world, workers);
            if (rate.on_clock > best.on_clock) best = rate;
        }
        verdict_note("frames a second", best.on_clock, "");
        verdict_note("frames for a second of CPU", best.on_cpu, "");
        climb(&ladder, best.on_clock);
    }
    world_destroy(world);
}

static Tally serve(ClientSetup setup, int workers, int fps)
{
    char options[64];
    snprintf(options, sizeof options, "--seed 1 --workers %d --fps %d", workers, fps);
    Crowd crowd = crowd_start(options);
    setup.command = "fly";
    crowd_invite(&crowd, setup, workers * VISITORS_A_WORKER);
    crowd_await(&crowd, 0);
    rig_wait(SECOND);
    Tally sum = crowd_watch(&crowd, 3 * SECOND);
    crowd_stop(&crowd);
    return sum;
}

static double worker_seconds(Tally sum)
{
    return sum.cpu_seconds - sum.loop_seconds;
}

/* The loop and the generator take their time from the same cores, so the verdict goes by the frames
 * that the workers would make with a core each. */
static void whole_server(int cores)
{
    enum { INSATIABLE_FPS = 120 };
    Ladder ladder = {};
    for (int workers = 1; workers <= MIN(cores, SERVER_WORKERS_MAX); workers++) {
        printf("fly, 120x40, telnet, a pool of %d with more visitors than it can serve\n", workers);
        Tally sum = serve((ClientSetup){.cols = COLS, .rows = ROWS}, workers, INSATIABLE_FPS);
        verdict_note("frames a second", sum.frames / sum.seconds, "");
        verdict_note("frames for a second of the workers' CPU", sum.frames / worker_seconds(sum),
                     "");
        climb(&ladder, workers * sum.frames / worker_seconds(sum));
    }
}

static void loop_share(DoorKind door, int cols, int rows)
{
    Tally sum = serve((ClientSetup){.door = door, .cols = cols, .rows = rows}, 1, FPS);
    printf("  %-9s %3dx%d %7.0f %9.0f %7.0f%% %9.1f %8.0f\n", DOOR_NAMES[door], cols, rows,
           sum.loop_seconds / sum.frames * 1e6, worker_seconds(sum) / sum.frames * 1e6,
           100 * sum.loop_seconds / sum.cpu_seconds, worker_seconds(sum) / sum.loop_seconds,
           sum.frames / sum.loop_seconds / FPS);
}

int main(void)
{
    int cores = (int)uv_available_parallelism();
    pool_alone(cores);
    whole_server(cores);
    printf("fly, %d visitors: a frame's microseconds, and what a fully busy loop would feed\n"
           "  %-16s %7s %9s %8s %9s %8s\n",
           VISITORS_A_WORKER, "", "loop", "workers", "share", "cores", "sessions");
    for (DoorKind door = 0; door < DOOR_LOCAL; door++) {
        loop_share(door, COLS, ROWS);
        loop_share(door, 80, 24);
    }
    return verdict_status();
}
