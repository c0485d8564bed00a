/* The order in which workers take jobs and hand them back. */
#include <string.h>

#include "server/base/clock.h"
#include "server/session/pool.h"
#include "tests/support/unit.h"

typedef struct {
    Job job;
    char name;
} NamedJob;

static uv_loop_t loop;
static Pool *pool;
static uv_sem_t started, released;
static Job blocker;
static char order[8];

static void block(Job *, Workbench *)
{
    uv_sem_post(&started);
    uv_sem_wait(&released);
}

static void do_nothing(Job *job, Workbench *bench)
{
}

static void note(Job *job)
{
    if (job != &blocker) order[strlen(order)] = ((NamedJob *)job)->name;
}

/* Opens a pool whose one worker is kept busy, so that jobs queue. */
static int open_pool(void **)
{
    Error error;
    memset(order, 0, sizeof order);
    uv_loop_init(&loop);
    uv_sem_init(&started, 0);
    uv_sem_init(&released, 0);
    pool = pool_create(&loop, 1, &error);
    blocker = (Job){.run = block, .done = note};
    pool_submit(pool, &blocker, URGENCY_PICTURE);
    uv_sem_wait(&started);
    return 0;
}

static int close_pool(void **)
{
    pool_destroy(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop);
}

/* Queues a job as if it had waited for `minutes`, which no delay in the test can outweigh. */
static void submit_sized(NamedJob *named, char name, Urgency urgency, uint64_t minutes, int cells)
{
    *named = (NamedJob){.job = {.run = do_nothing, .done = note, .cells = cells}, .name = name};
    pool_submit(pool, &named->job, urgency);
    named->job.queued_at -= minutes * MINUTE;
}

static void submit(NamedJob *named, char name, Urgency urgency, uint64_t minutes)
{
    submit_sized(named, name, urgency, minutes, 120 * 40);
}

static const char *run_queue(void)
{
    uv_sem_post(&released);
    uv_run(&loop, UV_RUN_DEFAULT);
    return order;
}

static void input_goes_first_and_then_games(void **)
{
    NamedJob jobs[5];
    submit(&jobs[0], 'a', URGENCY_PICTURE, 1);
    submit(&jobs[1], 'b', URGENCY_PICTURE, 1);
    submit(&jobs[2], 'g', URGENCY_GAME, 1);
    submit(&jobs[3], 'i', URGENCY_INPUT, 1);
    submit(&jobs[4], 'h', URGENCY_PICTURE, 1);
    pool_hurry(pool, &jobs[4].job);
    assert_string_equal(run_queue(), "ihgab");
}

static void a_picture_that_has_waited_long_is_not_starved(void **)
{
    NamedJob jobs[2];
    submit(&jobs[0], 'p', URGENCY_PICTURE, 100);
    submit(&jobs[1], 'g', URGENCY_GAME, 1);
    assert_string_equal(run_queue(), "pg");
}

static void a_huge_window_waits_longer_even_with_keys_but_is_not_starved(void **)
{
    NamedJob jobs[4];
    submit_sized(&jobs[0], 'o', URGENCY_PICTURE, 40, 400 * 120);
    submit_sized(&jobs[1], 'h', URGENCY_PICTURE, 10, 400 * 120);
    submit_sized(&jobs[2], 'k', URGENCY_INPUT, 5, 400 * 120);
    submit(&jobs[3], 's', URGENCY_PICTURE, 1);
    assert_string_equal(run_queue(), "oskh");
}

/* The second job does not end until the loop has seen the first. */
static void assert_none_waits_behind(Job job)
{
    NamedJob quick, slow = {.job = job, .name = 's'};
    submit(&quick, 'q', URGENCY_PICTURE, 1);
    pool_submit(pool, &slow.job, URGENCY_PICTURE);
    uv_sem_post(&released);
    while (!order[0]) uv_run(&loop, UV_RUN_ONCE);
    assert_string_equal(order, "q");
    assert_string_equal(run_queue(), "qs");
}

static void a_finished_job_does_not_wait_behind_a_slow_one(void **)
{
    assert_none_waits_behind((Job){.run = block, .done = note, .took = SECOND});
}

static void nor_behind_one_of_unknown_length(void **)
{
    assert_none_waits_behind((Job){.run = block, .done = note, .is_novel = true});
}

static void the_load_is_the_share_of_time_that_jobs_took(void **)
{
    uv_sleep(20);
    run_queue();
    uint64_t later = clock_now() + 100 * SECOND;
    float expected = (float)blocker.took / (100 * SECOND);
    assert_true(blocker.took >= 20 * MILLISECOND);
    assert_float_equal(pool_load(pool, later), expected, expected / 4);
    assert_true(pool_load(pool, later + SECOND) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_finished_job_does_not_wait_behind_a_slow_one, open_pool,
                                        close_pool),
        cmocka_unit_test_setup_teardown(nor_behind_one_of_unknown_length, open_pool, close_pool),
        cmocka_unit_test_setup_teardown(the_load_is_the_share_of_time_that_jobs_took, open_pool,
                                        close_pool),
        cmocka_unit_test_setup_teardown(input_goes_first_and_then_games, open_pool, close_pool),
        cmocka_unit_test_setup_teardown(a_picture_that_has_waited_long_is_not_starved, open_pool,
                                        close_pool),
        cmocka_unit_test_setup_teardown(
            a_huge_window_waits_longer_even_with_keys_but_is_not_starved, open_pool, close_pool),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
