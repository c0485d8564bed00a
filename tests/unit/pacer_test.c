/* Frame timing, the ceilings on bit rate and the idle deadlines, on a simulated clock. */
#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/session/attendance.h"
#include "server/session/pacer.h"
#include "tests/support/unit.h"

constexpr uint64_t PERIOD = 33332; /* at 30 frames a second, in whole beats */

constexpr uint64_t START = 30000 * PERIOD;
static const PacerWish USUAL = {.fps = 30, .cells = 4800, .rate = 300000};

typedef struct {
    int frames;
    uint64_t bytes;
} Totals;

/* Ten seconds on a perfect link, where each frame takes `overrun` times its budget. */
static Totals stream(PacerWish wish, size_t overrun)
{
    Pacer pacer = {.link = link_create(START)};
    Totals totals = {};
    for (uint64_t now = START; now < START + 10 * SECOND; now += MILLISECOND) {
        PacerPlan plan = pacer_plan(&pacer, wish, now);
        if (plan.at > now) continue;
        if (wish.prompt) pacer_allow_prompt(&pacer, now);
        pacer_sent(&pacer, pacer_begin(&pacer, plan, now), true, plan.budget * overrun, now);
        pacer_shown(&pacer, pacer.mark, now + MILLISECOND / 2);
        totals.frames++;
        totals.bytes += plan.budget * overrun;
    }
    link_destroy(pacer.link);
    return totals;
}

static void frames_keep_their_rate_on_a_coarse_timer(void **)
{
    Totals totals = stream(USUAL, 1);
    assert_in_range(totals.frames, 298, 301);
    assert_in_range(totals.bytes, 2900000, 3010000);
}

static void the_ceiling_holds_when_frames_run_over(void **)
{
    assert_in_range(stream(USUAL, 3).bytes, 2800000, 3100000);
}

static void a_low_ceiling_lowers_the_frame_rate_only_so_far(void **)
{
    PacerWish wish = USUAL;
    wish.rate = 1000;
    assert_in_range(stream(wish, 1).frames, 98, 101);
}

static void a_flood_of_keys_buys_few_frames_and_no_bytes(void **)
{
    PacerWish wish = USUAL;
    wish.prompt = true;
    Totals totals = stream(wish, 1);
    assert_in_range(totals.frames, 300, 460);
    assert_in_range(totals.bytes, 0, 3100000);
}

static void sessions_that_began_apart_come_to_share_four_beats(void **)
{
    for (uint64_t began = START; began < START + PERIOD; began += 777) {
        Pacer pacer = {.link = link_create(began)};
        pacer_begin(&pacer, pacer_plan(&pacer, USUAL, began), began);
        uint64_t next = pacer_plan(&pacer, USUAL, began).at;
        assert_int_equal(next % (PERIOD / 4), 0);
        assert_in_range(next - began, PERIOD * 7 / 8, PERIOD * 9 / 8);
        link_destroy(pacer.link);
    }
}

static void a_key_gets_its_frame_at_once_and_the_age_of_what_was_seen(void **)
{
    Pacer pacer = {.link = link_create(START)};
    pacer_sent(&pacer, pacer_begin(&pacer, pacer_plan(&pacer, USUAL, START), START), true, 100,
               START);
    PacerWish wish = USUAL;
    uint64_t now = START + 5 * MILLISECOND;
    assert_int_equal(pacer_plan(&pacer, wish, now).at, START + PERIOD);
    wish.prompt = true;
    assert_int_equal(pacer_plan(&pacer, wish, now).at, now);

    pacer_shown(&pacer, pacer.mark, START + 100 * MILLISECOND);
    assert_int_equal(pacer_input_age(&pacer, START + 110 * MILLISECOND), 110 * MILLISECOND);
    assert_int_equal(pacer_input_age(&pacer, START + 9 * SECOND), 100 * MILLISECOND + PERIOD);
    link_destroy(pacer.link);
}

static void a_key_that_changes_nothing_does_not_put_off_the_next_frame(void **)
{
    Pacer pacer = {.link = link_create(START)};
    pacer_begin(&pacer, pacer_plan(&pacer, USUAL, START), START);
    PacerWish key = USUAL;
    key.prompt = true;
    uint64_t now = START + 20 * MILLISECOND, due = START + PERIOD;
    assert_int_equal(pacer_begin(&pacer, pacer_plan(&pacer, key, now), now), now);
    pacer_unchanged(&pacer);
    assert_int_equal(pacer_plan(&pacer, USUAL, now).at, due);

    pacer_begin(&pacer, pacer_plan(&pacer, key, due), due);
    pacer_unchanged(&pacer);
    assert_int_equal(pacer_plan(&pacer, USUAL, due).at, due + PERIOD);
    link_destroy(pacer.link);
}

static void what_modest_sessions_leave_goes_to_the_hungry_within_the_ceiling(void **)
{
    const uint64_t ceiling = 1000000, wishes[] = {20000, 20000, 900000, 900000};
    Bandwidth bandwidth = {};
    uint64_t sent[COUNT_OF(wishes)] = {};
    for (uint64_t now = START; now < START + 10 * SECOND; now += SECOND / 50)
        for (size_t i = 0; i < COUNT_OF(wishes); i++) {
            uint64_t share = bandwidth_share(&bandwidth, ceiling, COUNT_OF(wishes), now);
            if (meter_opens_at(&bandwidth.meter) > now) continue;
            bandwidth_spend(&bandwidth, MIN(wishes[i], share) / 50, ceiling, now);
            sent[i] += MIN(wishes[i], share) / 50;
        }
    assert_in_range(sent[0], 195000, 200000);
    assert_in_range(sent[2], 4400000, 4900000);
    assert_in_range(sent[3], 4400000, 4900000);
}

static void a_rush_of_huge_windows_holds_up_a_small_one_only_briefly(void **)
{
    enum { HUGE_WINDOWS = 32, FPS = 30, SECONDS = 5 };
    const uint64_t ceiling = rate_from_kbit(100000), huge_wish = 5 * 400 * 120 * FPS;
    Bandwidth bandwidth = {};
    int frames = 0;
    for (int turn = 0; turn < SECONDS * FPS; turn++) {
        uint64_t now = START + turn * SECOND / FPS;
        uint64_t share = bandwidth_share(&bandwidth, ceiling, HUGE_WINDOWS + 1, now);
        if (meter_opens_at(&bandwidth.meter) > now) continue;
        bandwidth_spend(&bandwidth, HUGE_WINDOWS * MIN(huge_wish, share) / FPS, ceiling, now);
        frames++;
    }
    assert_in_range(frames, (SECONDS - 1) * FPS, SECONDS * FPS);
}

/* The second at which the visitor is let go, having been warned before. */
static int seconds_until_absent(bool proven, bool in_game)
{
    const Settings settings = {.idle_seconds = 600, .watch_seconds = 3600};
    Attendance attendance = {.proven = proven, .last_key = START};
    int warned_at = 0;
    for (int second = 0;; second++) {
        AttendanceVerdict verdict =
            attendance_judge(&attendance, &settings, in_game, START + second * SECOND);
        assert_int_equal(verdict.thrifty, !proven && second > 3);
        if (verdict.warning && !warned_at) warned_at = second;
        if (!verdict.absent) continue;
        assert_in_range(second - warned_at, 20, 30);
        return second;
    }
}

static void players_watchers_and_scanners_each_have_their_deadline(void **)
{
    assert_int_equal(seconds_until_absent(true, true), 600);
    assert_int_equal(seconds_until_absent(true, false), 3600);
    assert_int_equal(seconds_until_absent(false, false), 30);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_keep_their_rate_on_a_coarse_timer),
        cmocka_unit_test(the_ceiling_holds_when_frames_run_over),
        cmocka_unit_test(a_low_ceiling_lowers_the_frame_rate_only_so_far),
        cmocka_unit_test(a_flood_of_keys_buys_few_frames_and_no_bytes),
        cmocka_unit_test(sessions_that_began_apart_come_to_share_four_beats),
        cmocka_unit_test(a_key_gets_its_frame_at_once_and_the_age_of_what_was_seen),
        cmocka_unit_test(a_key_that_changes_nothing_does_not_put_off_the_next_frame),
        cmocka_unit_test(what_modest_sessions_leave_goes_to_the_hungry_within_the_ceiling),
        cmocka_unit_test(a_rush_of_huge_windows_holds_up_a_small_one_only_briefly),
        cmocka_unit_test(players_watchers_and_scanners_each_have_their_deadline),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
