/* The spectator's scene, with a mock for the live runs and the store. */
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/support/runner.h"

static int start(void **state)
{
    rig_open(*state = malloc(sizeof(Rig)), "watch", "1");
    return 0;
}

static int stop(void **state)
{
    rig_free(*state);
    free(*state);
    return 0;
}

/* Frees the replay. */
static void answer(Rig *rig, RequestKind kind, Replay *replay, uint32_t index)
{
    rig_reply(rig, (Reply){.kind = kind, .ok = true, .replay = replay, .index = index});
    free(replay);
}

static Replay *run_so_far(uint32_t metres)
{
    Attempt attempt = {};
    attempt_start(&attempt, runner_seed("live"));
    runner_play_to(&attempt, metres);
    Replay *replay = attempt_replay(&attempt, "ada");
    attempt_free(&attempt);
    return replay;
}

static bool shows_metres(Rig *rig, uint32_t least, uint32_t most)
{
    for (uint32_t metres = least; metres <= most; metres++) {
        char words[32];
        snprintf(words, sizeof words, "  %u m ", metres);
        if (rig_shows(rig, words)) return true;
    }
    return false;
}

static void with_no_replies_the_bot_plays_and_it_keeps_asking(void **state)
{
    Rig *rig = *state;
    rig_step(rig, 10 * TICKS_PER_SECOND);
    assert_true(rig_shows(rig, " bot "));
    assert_true(shows_metres(rig, 120, 150));
    assert_in_range(rig->counts[REQUEST_SPECTATE], 20, 60);
    assert_in_range(rig->counts[REQUEST_REPLAY], 2, 5);
}

static void replays_play_to_their_score_one_after_another(void **state)
{
    Rig *rig = *state;
    Replay *replay = runner_replay("7", 300, "bob");
    uint32_t ticks = replay->ticks, score = replay->score;
    answer(rig, REQUEST_REPLAY, replay, 0);
    assert_true(rig_shows(rig, "replay  bob, ") && rig_shows(rig, "seed 7"));
    rig_step(rig, (int)ticks + 60);
    assert_true(shows_metres(rig, score, score));
    while (rig->counts[REQUEST_REPLAY] == 1) rig_step(rig, 1);
    assert_int_equal(rig->last[REQUEST_REPLAY].index, 1);
    answer(rig, REQUEST_REPLAY, runner_replay("8", 100, "cy"), 1);
    assert_true(rig_shows(rig, "cy, ") && rig_shows(rig, "seed 8"));
    rig_press(rig, ' ');
    assert_int_equal(rig->last[REQUEST_REPLAY].index, 2);
}

static void a_live_run_takes_over_and_is_followed_a_little_behind_to_its_end(void **state)
{
    Rig *rig = *state;
    answer(rig, REQUEST_REPLAY, runner_replay("7", 300, "bob"), 0);
    for (uint32_t metres = 600; metres <= 700; metres += 4) {
        answer(rig, REQUEST_SPECTATE, run_so_far(metres), 5);
        rig_step(rig, 29);
        assert_true(rig_shows(rig, "live  ada"));
        assert_true(shows_metres(rig, metres - 25, metres));
    }
    assert_int_equal(rig->last[REQUEST_SPECTATE].index, 5);
    Replay *whole = runner_replay("live", 700, "ada");
    uint32_t score = whole->score;
    answer(rig, REQUEST_SPECTATE, whole, 5);
    answer(rig, REQUEST_SPECTATE, run_so_far(20), 6);
    rig_step(rig, 2 * TICKS_PER_SECOND);
    assert_true(shows_metres(rig, score, score));
    rig_step(rig, 2 * TICKS_PER_SECOND);
    assert_int_equal(rig->last[REQUEST_SPECTATE].index, 6);
}

static void a_silent_live_run_is_not_guessed_at_and_is_given_up(void **state)
{
    Rig *rig = *state;
    for (int i = 0; i < 20; i++) {
        answer(rig, REQUEST_SPECTATE, run_so_far(100), 5);
        rig_step(rig, 30);
        if (i < 10) assert_true(shows_metres(rig, 85, 100));
    }
    assert_true(rig_shows(rig, " bot "));
}

static void a_replay_of_other_rules_is_passed_over(void **state)
{
    Replay *replay = runner_replay("7", 100, "bob");
    replay->rules++;
    answer(*state, REQUEST_REPLAY, replay, 0);
    assert_true(rig_shows(*state, " bot "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(with_no_replies_the_bot_plays_and_it_keeps_asking, start,
                                        stop),
        cmocka_unit_test_setup_teardown(replays_play_to_their_score_one_after_another, start, stop),
        cmocka_unit_test_setup_teardown(
            a_live_run_takes_over_and_is_followed_a_little_behind_to_its_end, start, stop),
        cmocka_unit_test_setup_teardown(a_silent_live_run_is_not_guessed_at_and_is_given_up, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_replay_of_other_rules_is_passed_over, start, stop),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
