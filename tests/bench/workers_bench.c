/* What each added worker adds, and how many cores' worth of frames one loop can send. */
#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "server/session/frame.h"
#include "tests/bench/crowd.h"
#include "tests/bench/verdict.h"

enum { COLS = 120, ROWS = 40, FPS = 30, CELL_BYTES = 5, FLIGHTS_A_WORKER = 8, ROUNDS = 3 };
enum { VISITORS_A_WORKER = 24, SERVER_WORKERS_MAX = CROWD_MAX / VISITORS_A_WORKER };

static const double ADDED_CORES_LEAST = 0.9;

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
    frame->order.open = NULL;
    frame->order.at += SECOND / FPS;
    pool_submit(flight->pool, job, URGENCY_PICTURE);
}

/* Frames a second. */
static double run_pool(const World *world, int workers)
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
        *flight = (Flight){.pool = pool, .ends_at = now + 2 * SECOND};
        if (!frame_init(&flight->frame, fly_on, now)) rig_fail("out of memory");
        flight->frame.order = (FrameOrder){.open = scene_find("fly", &error),
                                           .setup = {.world = world, .isa = isa_best()},
                                           .at = now,
                                           .grace = MINUTE,
                                           .draw = true,
                                           .cols = COLS,
                                           .rows = ROWS,
                                           .caps.look = {COLORS_TRUE, GLYPHS_BLOCKS},
                                           .budget = (size_t)CELL_BYTES * COLS * ROWS};
        pool_submit(pool, &flight->frame.job, URGENCY_PICTURE);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    for (Flight *flight = flights; flight < flights + count; flight++) {
        frames += flight->frames;
        frame_free(&flight->frame);
    }
    free(flights);
    pool_destroy(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return frames / 2.0;
}

static void judge_added(int workers, double added, double first)
{
    char what[64];
    snprintf(what, sizeof what, "worker %d adds", workers);
    verdict_at_least(what, added / first, ADDED_CORES_LEAST, "of the first");
}

static void pool_alone(int cores)
{
    puts("fly, 120x40, the pool alone: no sockets and no load generator");
    World *world = world_create(1, isa_best());
    if (!world) rig_fail("out of memory");
    double first = 0, fewer = 0;
    for (int workers = 1; workers <= cores; workers++) {
        double rate = 0;
        for (int round = 0; round < ROUNDS; round++) rate = fmax(rate, run_pool(world, workers));
        if (workers == 1)
            verdict_note("one worker", first = rate, "frames/s");
        else
            judge_added(workers, rate - fewer, first);
        fewer = rate;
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
    puts("fly, telnet, 120x40, more visitors than the workers can serve");
    double first = 0, fewer = 0;
    for (int workers = 1; workers <= MIN(cores, SERVER_WORKERS_MAX); workers++) {
        Tally sum = serve((ClientSetup){.cols = COLS, .rows = ROWS}, workers, INSATIABLE_FPS);
        double rate = workers * sum.frames / worker_seconds(sum);
        printf(" with %d\n", workers);
        verdict_note("delivered", sum.frames / sum.seconds, "frames/s");
        verdict_note("for a second of a worker's CPU", rate / workers, "frames");
        if (workers == 1)
            first = rate;
        else
            judge_added(workers, rate - fewer, first);
        fewer = rate;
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
