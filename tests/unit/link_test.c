/* A session and its link, simulated a millisecond at a time. */
#include "server/session/link.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "server/base/clock.h"
#include "tests/support/unit.h"

enum {
    FRAMES_MAX = 8192,
    FULL_BYTES = 24000,
    GREETING_BYTES = 120,
    SEEDS = 12,
    SOCKET_BUFFER_MS = 150
};
static const LinkWish WISH = {.fps = 30, .frame_bytes = FULL_BYTES};

typedef struct {
    int kbit, round_trip_ms;
    int jitter_ms;    /* each answer is up to this much later */
    int bunch_ms;     /* answers are held back and come together this often */
    int lost_percent; /* of answers */
    bool unmarked;
    size_t scene_bytes; /* the most that the scene can use, or 0 */
} Path;

typedef struct {
    uint64_t answer_at;
    double left; /* bytes that have not passed the bottleneck */
} Frame;

typedef struct {
    Path path;
    Link *link;
    Random random;
    uint64_t now, next_frame;
    Frame frames[FRAMES_MAX];
    uint32_t sent, passed, answered;
    double queued; /* bytes */
    double debt;   /* what the encoder has spent beyond its budgets */
    bool blocked;
} Simulation;

typedef struct {
    double fps, kbit, mean_budget;
    double mean_wait_ms, most_wait_ms; /* of a new frame, before the bottleneck */
} Result;

static void send_frame(Simulation *simulation, size_t bytes)
{
    assert_true(simulation->sent < FRAMES_MAX);
    simulation->frames[simulation->sent++] = (Frame){.left = (double)bytes};
    simulation->queued += (double)bytes;
    link_sent(simulation->link, simulation->sent, !simulation->path.unmarked, bytes,
              simulation->now);
}

static Simulation *start(Path path, uint64_t seed)
{
    Simulation *simulation = calloc(1, sizeof *simulation);
    simulation->path = path;
    simulation->random = random_start(seed, 0);
    simulation->now = simulation->next_frame = SECOND;
    simulation->link = link_create(SECOND);
    send_frame(simulation, GREETING_BYTES);
    return simulation;
}

static void finish(Simulation *simulation)
{
    link_destroy(simulation->link);
    free(simulation);
}

static double wait_ms(const Simulation *simulation)
{
    return simulation->queued * 8 / MAX(simulation->path.kbit, 1);
}

static void carry(Simulation *simulation)
{
    const Path *path = &simulation->path;
    double room = path->kbit / 8.0;
    while (simulation->passed < simulation->sent) {
        Frame *frame = &simulation->frames[simulation->passed];
        double taken = MIN(room, frame->left);
        room -= taken, frame->left -= taken, simulation->queued -= taken;
        if (frame->left > 0) break;
        int late_ms = path->round_trip_ms + random_between(&simulation->random, 0, path->jitter_ms);
        frame->answer_at = simulation->now + late_ms * MILLISECOND;
        simulation->passed++;
    }
    if (path->bunch_ms && simulation->now / MILLISECOND % path->bunch_ms) return;
    while (simulation->answered < simulation->passed &&
           simulation->frames[simulation->answered].answer_at <= simulation->now) {
        bool lost = random_between(&simulation->random, 1, 100) <= path->lost_percent;
        simulation->answered++;
        if (!lost && !path->unmarked)
            link_shown(simulation->link, simulation->answered, simulation->now);
    }
}

/* Like the encoder: right on average, but now and then far over, as in its first frame. */
static size_t encode(Simulation *simulation, size_t budget)
{
    bool over = simulation->sent == 1 || random_between(&simulation->random, 1, 60) == 1;
    double factor = over ? 2.5 : 0.85 + 0.3 * random_unit(&simulation->random);
    double bytes = MAX(budget * factor - simulation->debt / 4, budget / 2.0);
    if (simulation->path.scene_bytes) bytes = MIN(bytes, simulation->path.scene_bytes);
    simulation->debt = MAX(simulation->debt + bytes - budget, 0);
    return (size_t)bytes;
}

/* Returns the budget of the frame that was sent, or 0. */
static size_t offer_frame(Simulation *simulation)
{
    uint64_t now = simulation->now;
    bool full = wait_ms(simulation) > SOCKET_BUFFER_MS && simulation->queued > 16384 &&
                (simulation->path.unmarked || simulation->path.lost_percent == 100);
    if (simulation->blocked && !full) link_unblocked(simulation->link, now);
    simulation->blocked &= full;

    LinkPlan plan = link_plan(simulation->link, WISH, now);
    if (now < simulation->next_frame || now < plan.not_before) return 0;
    if (full) {
        simulation->blocked = true;
        link_blocked(simulation->link, now);
        return 0;
    }
    send_frame(simulation, encode(simulation, plan.frame_bytes));
    uint64_t interval = SECOND / WISH.fps;
    simulation->next_frame = MAX(simulation->next_frame + interval, now + interval / 2);
    return plan.frame_bytes;
}

static Result run(Simulation *simulation, int milliseconds)
{
    Result result = {};
    double frames = 0;
    for (int i = 0; i < milliseconds; i++) {
        simulation->now += MILLISECOND;
        carry(simulation);
        double wait = wait_ms(simulation);
        size_t budget = offer_frame(simulation);
        if (!budget) continue;
        frames++;
        result.kbit += simulation->frames[simulation->sent - 1].left * 8 / milliseconds;
        result.mean_budget += (double)budget;
        result.mean_wait_ms += wait;
        result.most_wait_ms = MAX(result.most_wait_ms, wait);
    }
    result.fps = frames * 1000 / milliseconds;
    result.mean_budget /= MAX(frames, 1);
    result.mean_wait_ms /= MAX(frames, 1);
    return result;
}

/* The worst of each figure over many seeds, once the start is over. */
static Result steady(Path path)
{
    Result worst = {.fps = 1000, .kbit = 1e9, .mean_budget = 1e9};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Simulation *simulation = start(path, seed);
        run(simulation, 8000);
        Result result = run(simulation, 30000);
        worst = (Result){MIN(worst.fps, result.fps), MIN(worst.kbit, result.kbit),
                         MIN(worst.mean_budget, result.mean_budget),
                         MAX(worst.mean_wait_ms, result.mean_wait_ms),
                         MAX(worst.most_wait_ms, result.most_wait_ms)};
        finish(simulation);
    }
    return worst;
}

static void a_slow_link_gets_fewer_frames_and_a_short_queue(void **)
{
    Result result = steady((Path){.kbit = 256, .round_trip_ms = 100});
    assert_in_range(result.fps, 11, 20);
    assert_in_range(result.kbit, 180, 256);
    assert_in_range(result.most_wait_ms, 0, 150);
}

static void a_modem_still_gets_a_picture_in_time(void **)
{
    Result result = steady((Path){.kbit = 33, .round_trip_ms = 150});
    assert_in_range(result.fps, 6, 20);
    assert_in_range(result.mean_wait_ms, 0, 150);
}

static void quality_falls_before_the_frame_rate(void **)
{
    Result result = steady((Path){.kbit = 2000, .round_trip_ms = 200});
    assert_true(result.fps > 29.5);
    assert_in_range(result.kbit, 1400, 2000);
    assert_in_range(result.most_wait_ms, 0, 100);
}

static void delay_and_noise_alone_lower_nothing(void **)
{
    static const Path PATHS[] = {
        {.kbit = 100000},
        {.kbit = 20000, .round_trip_ms = 600},
        {.kbit = 20000, .round_trip_ms = 50, .jitter_ms = 60},
        {.kbit = 20000, .round_trip_ms = 50, .bunch_ms = 120},
        {.kbit = 20000, .round_trip_ms = 50, .bunch_ms = 250},
        {.kbit = 20000, .round_trip_ms = 50, .lost_percent = 10},
        {.kbit = 20000, .round_trip_ms = 50, .lost_percent = 100},
        {.kbit = 20000, .unmarked = true},
    };
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Result result = steady(PATHS[i]);
        if (result.fps < 29 || result.mean_budget < 0.9 * FULL_BYTES)
            fail_msg("path %zu: %.1f fps of %.0f bytes", i, result.fps, result.mean_budget);
    }
}

static void noise_on_a_narrow_link_hides_no_queue(void **)
{
    Result result =
        steady((Path){.kbit = 1000, .round_trip_ms = 80, .jitter_ms = 40, .bunch_ms = 50});
    assert_true(result.fps > 27);
    assert_in_range(result.kbit, 550, 1000);
    assert_in_range(result.most_wait_ms, 0, 250);
}

static void it_follows_a_fall_and_climbs_back(void **)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        int round_trip_ms = 20 + (int)seed % 3 * 40;
        Simulation *simulation = start((Path){.kbit = 20000, .round_trip_ms = round_trip_ms}, seed);
        run(simulation, 5000);
        simulation->path.kbit = 500;
        run(simulation, 2700);
        assert_in_range(wait_ms(simulation), 0, 350);
        Result slow = run(simulation, 3000 + (int)seed * 300);
        assert_in_range(slow.most_wait_ms, 0, 350);
        assert_in_range(slow.kbit, 300, 500);
        simulation->path.kbit = 20000;
        run(simulation, 4000);
        assert_true(run(simulation, 1000).mean_budget > 0.95 * FULL_BYTES);
        finish(simulation);
    }
}

static void a_round_trip_that_grows_is_not_taken_for_a_queue_for_long(void **)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Simulation *simulation = start((Path){.kbit = 20000, .round_trip_ms = 20}, seed);
        run(simulation, 5000);
        simulation->path.round_trip_ms = 60 + (int)seed * 25;
        run(simulation, 8000);
        Result result = run(simulation, 3000);
        assert_true(result.fps > 29.5 && result.mean_budget > 0.9 * FULL_BYTES);
        finish(simulation);
    }
}

static void the_start_is_neither_a_flood_nor_a_crawl(void **)
{
    Simulation *slow = start((Path){.kbit = 256, .round_trip_ms = 100}, 1);
    assert_in_range(run(slow, 1500).most_wait_ms, 0, 700);
    assert_in_range(run(slow, 1500).most_wait_ms, 0, 150);
    finish(slow);

    static const int ROUND_TRIP_AND_RAMP_MS[][2] = {{0, 100}, {30, 400}, {100, 1000}};
    for (size_t i = 0; i < COUNT_OF(ROUND_TRIP_AND_RAMP_MS); i++) {
        Path path = {.kbit = 50000, .round_trip_ms = ROUND_TRIP_AND_RAMP_MS[i][0]};
        Simulation *fast = start(path, 1);
        assert_true(run(fast, ROUND_TRIP_AND_RAMP_MS[i][1]).fps >= 29);
        assert_true(run(fast, 100).mean_budget > 0.9 * FULL_BYTES);
        finish(fast);
    }
}

static void a_quiet_scene_does_not_spoil_the_estimate(void **)
{
    for (int kbit = 2000; kbit <= 20000; kbit += 18000) {
        Simulation *simulation = start((Path){.kbit = kbit, .round_trip_ms = 100}, 1);
        run(simulation, 5000);
        double before = run(simulation, 3000).mean_budget;
        simulation->path.scene_bytes = 60;
        simulation->path.jitter_ms = 80;
        run(simulation, 20000);
        simulation->path.scene_bytes = 0;
        simulation->path.jitter_ms = 0;
        Result after = run(simulation, 500);
        assert_in_range(after.mean_budget, 0.75 * before, 1.25 * before);
        finish(simulation);
    }
}

static void without_answers_the_budget_follows_back_pressure(void **)
{
    Result result = steady((Path){.kbit = 1000, .unmarked = true});
    assert_true(result.fps > 25);
    assert_in_range(result.kbit, 700, 1020);

    Simulation *simulation = start((Path){.kbit = 256, .unmarked = true}, 1);
    run(simulation, 10000);
    assert_true(run(simulation, 10000).fps >= 10);
    assert_int_equal(link_silence(simulation->link, simulation->now), 0);
    assert_int_equal(link_stats(simulation->link, simulation->now).round_trip_ms, -1);
    simulation->path.kbit = 20000;
    run(simulation, 8000);
    assert_true(run(simulation, 1000).mean_budget > 0.95 * FULL_BYTES);
    finish(simulation);
}

static void a_stall_bounds_what_is_in_flight_and_is_soon_forgotten(void **)
{
    Simulation *simulation = start((Path){.kbit = 20000, .round_trip_ms = 40}, 1);
    run(simulation, 5000);
    LinkStats stats = link_stats(simulation->link, simulation->now);
    assert_in_range(stats.round_trip_ms, 40, 60);
    assert_in_range(stats.fps, 29, 31);
    assert_in_range(stats.kbit_per_second, 5200, 6400);

    simulation->path.kbit = 0;
    run(simulation, 20000);
    assert_in_range(simulation->queued, 0, 6 * FULL_BYTES);
    assert_in_range(link_silence(simulation->link, simulation->now), 19 * SECOND, 20 * SECOND);
    simulation->path.kbit = 20000;
    run(simulation, 4000);
    assert_true(run(simulation, 1000).mean_budget > 0.95 * FULL_BYTES);
    assert_in_range(link_silence(simulation->link, simulation->now), 0, 100 * MILLISECOND);
    finish(simulation);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_link_gets_fewer_frames_and_a_short_queue),
        cmocka_unit_test(a_modem_still_gets_a_picture_in_time),
        cmocka_unit_test(quality_falls_before_the_frame_rate),
        cmocka_unit_test(delay_and_noise_alone_lower_nothing),
        cmocka_unit_test(noise_on_a_narrow_link_hides_no_queue),
        cmocka_unit_test(it_follows_a_fall_and_climbs_back),
        cmocka_unit_test(a_round_trip_that_grows_is_not_taken_for_a_queue_for_long),
        cmocka_unit_test(the_start_is_neither_a_flood_nor_a_crawl),
        cmocka_unit_test(a_quiet_scene_does_not_spoil_the_estimate),
        cmocka_unit_test(without_answers_the_budget_follows_back_pressure),
        cmocka_unit_test(a_stall_bounds_what_is_in_flight_and_is_soon_forgotten),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
