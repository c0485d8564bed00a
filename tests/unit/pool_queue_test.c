/* How the workers' time is shared between addresses, on one simulated worker. */
#include "server/session/pool_queue.h"

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "tests/support/unit.h"

enum { SESSIONS_MAX = 256, CROWD = 32, SECONDS = 10, FPS = 30, FRAMES = SECONDS * FPS };

constexpr uint64_t PERIOD = SECOND / FPS;
constexpr uint64_t CHEAP = MILLISECOND / 2;
constexpr uint64_t COSTLY = 5 * MILLISECOND;

/* It asks for a frame in each period, unless the last is still out. */
typedef struct {
    Job job;
    uint64_t due, longest_wait;
    Urgency urgency;
    int frames;
} Visitor;

static PoolQueue queue;
static Visitor visitors[SESSIONS_MAX];
static int visitor_count;

/* Origin 0 has no limit. Returns the first of them. */
static Visitor *arrive(int count, uint64_t origin, uint64_t cost, Urgency urgency)
{
    for (int i = 0; i < count; i++)
        visitors[visitor_count++] =
            (Visitor){.job = {.took = cost, .party = origin ? queue_join(&queue, origin) : nullptr},
                      .urgency = urgency};
    return &visitors[visitor_count - count];
}

static void simulate(void)
{
    for (uint64_t now = 0; now < SECONDS * SECOND;) {
        uint64_t next_due = NEVER;
        for (Visitor *visitor = visitors; visitor < visitors + visitor_count; visitor++) {
            if (visitor->due <= now) {
                queue_add(&queue, &visitor->job, visitor->urgency, visitor->due);
                visitor->due = NEVER;
            }
            next_due = MIN(next_due, visitor->due);
        }
        Visitor *served = (Visitor *)queue_take(&queue, now);
        if (!served) {
            now = next_due;
            continue;
        }
        served->longest_wait = MAX(served->longest_wait, now - served->job.queued_at);
        served->frames++;
        now += served->job.took;
        served->due = MAX(served->job.queued_at + PERIOD, now);
    }
}

static int frames_of(const Visitor *first, int count)
{
    int frames = 0;
    for (int i = 0; i < count; i++) frames += first[i].frames;
    return frames;
}

static int open_queue(void **)
{
    queue_init(&queue, 1);
    visitor_count = 0;
    return 0;
}

static int close_queue(void **)
{
    while (queue_take(&queue, SECONDS * SECOND + SECOND)) continue;
    for (int i = 0; i < visitor_count; i++)
        if (visitors[i].job.party) queue_leave(&queue, visitors[i].job.party);
    return queue.party_count;
}

static void a_crowd_that_presses_keys_takes_no_frames_from_another_address(void **)
{
    const Visitor *crowd = arrive(CROWD, 1, COSTLY, URGENCY_INPUT);
    const Visitor *other = arrive(1, 2, CHEAP, URGENCY_PICTURE);
    simulate();
    assert_true(other->frames >= FRAMES && other->longest_wait <= 4 * COSTLY);
    /* No time is left unused. */
    assert_true(frames_of(crowd, CROWD) * COSTLY + other->frames * CHEAP >= SECONDS * SECOND);
}

static void with_no_limit_the_same_crowd_does(void **)
{
    arrive(CROWD, 0, COSTLY, URGENCY_INPUT);
    const Visitor *other = arrive(1, 0, CHEAP, URGENCY_PICTURE);
    simulate();
    assert_true(other->frames < FRAMES / 10);
}

static void two_busy_addresses_get_equal_time_whatever_their_jobs(void **)
{
    const Visitor *many = arrive(4 * CROWD, 1, CHEAP, URGENCY_PICTURE);
    arrive(CROWD / 4, 2, COSTLY, URGENCY_INPUT);
    simulate();
    assert_in_range(frames_of(many, 4 * CROWD) * CHEAP, SECONDS * SECOND * 2 / 5,
                    SECONDS * SECOND * 3 / 5);
}

static void a_class_behind_one_address_has_every_frame_while_there_is_time(void **)
{
    arrive(CROWD, 1, CHEAP, URGENCY_PICTURE);
    for (int i = 0; i < CROWD / 2; i++) arrive(1, 2 + i, CHEAP, URGENCY_PICTURE);
    simulate();
    for (int i = 0; i < visitor_count; i++) assert_true(visitors[i].frames >= FRAMES);
}

static void in_a_rush_a_class_goes_on_and_games_still_slow_last(void **)
{
    const Visitor *pupils = arrive(CROWD, 1, CHEAP, URGENCY_PICTURE);
    const Visitor *pupil_playing = arrive(1, 1, CHEAP, URGENCY_GAME);
    const Visitor *player = arrive(1, 2, CHEAP, URGENCY_GAME);
    for (int i = 0; i < 3 * CROWD; i++) arrive(1, 3 + i, CHEAP, URGENCY_PICTURE);
    simulate();
    for (int i = 0; i < CROWD; i++) assert_true(pupils[i].frames >= FRAMES / 6);
    assert_true(player->frames >= FRAMES && pupil_playing->frames >= FRAMES * 9 / 10);
}

static void in_a_rush_a_pause_of_the_machine_does_not_freeze_the_address_that_it_caught(void **)
{
    Visitor *caught = arrive(1, 1, 5 * SECOND, URGENCY_PICTURE);
    for (int i = 0; i < 3 * CROWD; i++) arrive(1, 2 + i, CHEAP, URGENCY_PICTURE);
    queue_add(&queue, &caught->job, URGENCY_PICTURE, 0);
    assert_ptr_equal(queue_take(&queue, 0), &caught->job);
    caught->job.took = CHEAP;
    simulate();
    assert_true(caught->frames >= FRAMES / 3 && caught->longest_wait <= SECOND * 3 / 2);
}

#define QUEUE_TEST(name) cmocka_unit_test_setup_teardown(name, open_queue, close_queue)

int main(void)
{
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(a_crowd_that_presses_keys_takes_no_frames_from_another_address),
        QUEUE_TEST(with_no_limit_the_same_crowd_does),
        QUEUE_TEST(two_busy_addresses_get_equal_time_whatever_their_jobs),
        QUEUE_TEST(a_class_behind_one_address_has_every_frame_while_there_is_time),
        QUEUE_TEST(in_a_rush_a_class_goes_on_and_games_still_slow_last),
        QUEUE_TEST(in_a_rush_a_pause_of_the_machine_does_not_freeze_the_address_that_it_caught),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
