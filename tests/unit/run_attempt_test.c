/* A person's run: keys, rewinding for a slow link, and the replay that it leaves. */
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

#include "common/scenes/run/bot.h"
#include "common/scenes/run/controls.h"
#include "tests/support/runner.h"

typedef struct {
    Attempt attempt;
    Controls controls;
} Player;

static int start(void **state)
{
    Player *player = *state = calloc(1, sizeof *player);
    attempt_start(&player->attempt, runner_seed("1"));
    return 0;
}

static int stop(void **state)
{
    attempt_free(&((Player *)*state)->attempt);
    free(*state);
    return 0;
}

static void wait(Player *player, int ticks)
{
    while (ticks--) attempt_step(&player->attempt);
}

static void send(Player *player, InputEvent event)
{
    controls_play(&player->controls, &event, player->attempt.live.tick, &player->attempt);
}

static Game play_back(const Replay *replay)
{
    Playback playback = {};
    assert_true(playback_load(&playback, replay));
    while (playback.game.fate == FATE_RUNNING) playback_step(&playback);
    playback_free(&playback);
    return playback.game;
}

static int air_time(Player *player)
{
    wait(player, 100);
    return player->attempt.live.landed - player->attempt.live.jumped + 1;
}

static void a_key_without_releases_gives_a_full_jump_and_down_a_hop(void **state)
{
    send(*state, (InputEvent){.key = 'x'});
    assert_int_equal(air_time(*state), rules_air_ticks(LEAP_TICKS, 0));
    send(*state, (InputEvent){.key = KEY_DOWN});
    assert_int_equal(air_time(*state), rules_air_ticks(HOP_TICKS, 0));
}

static void down_cuts_a_jump_just_as_a_release_does(void **state)
{
    const InputEvent cuts[] = {{.key = KEY_DOWN}, {.key = ' ', .action = INPUT_RELEASE}};
    for (int releases = 0; releases < 2; releases++) {
        send(*state, (InputEvent){.key = ' ', .will_release = releases});
        wait(*state, 20);
        send(*state, cuts[releases]);
        assert_int_equal(air_time(*state), rules_air_ticks(20, 0));
    }
}

static void letting_go_of_another_key_cuts_nothing(void **state)
{
    send(*state, (InputEvent){.key = ' ', .will_release = true});
    send(*state, (InputEvent){.key = 'x', .action = INPUT_RELEASE});
    assert_int_equal(air_time(*state), rules_air_ticks(LEAP_TICKS, 0));
}

static void a_held_key_jumps_once_whatever_its_delay_and_rate(void **state)
{
    Player *player = *state;
    for (int delay = 30; delay <= 80; delay += 2)
        for (int gap = 3; gap <= 11; gap += 2) {
            player->controls = (Controls){};
            attempt_start(&player->attempt, runner_seed("1"));
            send(player, (InputEvent){.key = ' '});
            for (wait(player, delay); player->attempt.live.tick < 200; wait(player, gap))
                send(player, (InputEvent){.key = ' '});
            assert_int_equal(player->attempt.live.jumped, 1);
        }
}

static void a_second_tap_just_before_landing_is_not_taken_for_a_repeat(void **state)
{
    Player *player = *state;
    send(player, (InputEvent){.key = ' '});
    wait(player, 78);
    send(player, (InputEvent){.key = ' '});
    wait(player, 30);
    assert_int_equal(player->attempt.live.jumped, rules_air_ticks(LEAP_TICKS, 0) + 1);
}

/* Presses `late` ticks after the last tick at which a jump could leave the first roof. */
static bool survives_late_jump(Player *player, int late, int age_ticks)
{
    attempt_start(&player->attempt, runner_seed("1"));
    while (player->attempt.live.grounded) wait(player, 1);
    wait(player, GRACE_TICKS - 1 + late);
    attempt_button(&player->attempt, BUTTON_PRESS, age_ticks);
    wait(player, 100);
    return player->attempt.live.fate == FATE_RUNNING;
}

static void a_jump_counts_from_the_frame_that_was_seen(void **state)
{
    assert_true(survives_late_jump(*state, 0, 0));
    assert_false(survives_late_jump(*state, 1, 0));
    assert_true(survives_late_jump(*state, 12, 12));
    assert_false(survives_late_jump(*state, 13, 12));
}

static void no_claim_of_lag_rewinds_past_the_limit(void **state)
{
    assert_true(survives_late_jump(*state, REWIND_TICKS, INT32_MAX));
    assert_false(survives_late_jump(*state, REWIND_TICKS + 1, INT32_MAX));
}

static void a_death_can_be_undone_until_it_has_settled(void **state)
{
    Player *player = *state;
    Attempt *attempt = &player->attempt;
    for (int late = 0; late <= REWIND_TICKS; late += REWIND_TICKS) {
        attempt_start(attempt, runner_seed("1"));
        Roof *roof = &attempt->settled.sites[ROOFS_BEHIND].roof;
        roof->kind = ROOF_BOMBED;
        roof->obstacle = 100 * UNIT;
        attempt->live = attempt->settled;
        while (attempt->live.fate == FATE_RUNNING) wait(player, 1);
        wait(player, late);
        assert_int_equal(attempt_is_over(attempt), late > 0);
        attempt_button(attempt, BUTTON_PRESS, REWIND_TICKS);
        wait(player, 60);
        assert_int_equal(attempt->live.fate, late ? FATE_BOMB : FATE_RUNNING);
    }
}

static void a_recorded_run_replays_to_the_same_end_whatever_the_lag(void **state)
{
    Attempt *attempt = &((Player *)*state)->attempt;
    Random random = {1};
    for (int i = 0; i < 300; i++) {
        attempt_start(attempt, seed_from_entropy((uint64_t)i));
        Bot bot = {};
        while (!attempt_is_over(attempt)) {
            unsigned buttons = bot_play(&bot, &attempt->live);
            if (!random_between(&random, 0, 4 * i + 3))
                buttons = (unsigned)random_between(&random, 1, 3);
            if (buttons) attempt_button(attempt, buttons, random_between(&random, -2, i % 25));
            if (!random_between(&random, 0, 5000)) attempt_retract(attempt);
            attempt_step(attempt);
        }
        Replay *replay = attempt_replay(attempt, "");
        Game again = play_back(replay);
        assert_int_equal(game_score(&again), replay->score);
        assert_int_equal(again.ended, replay->ticks);
        assert_int_equal(again.x, attempt->live.x);
        assert_int_equal(again.y, attempt->live.y);
        free(replay);
    }
}

/* If this fails, stored replays have changed their meaning: raise RUN_RULES, and record it anew. */
static void a_replay_of_rules_1_keeps_its_outcome(void **)
{
    static const uint8_t INPUTS[] = {
        178, 5,   27,  186, 2,   19, 210, 3,   254, 5,   43,  160, 2,   202, 2,  19,  210, 2,
        19,  228, 2,   27,  204, 3,  27,  142, 2,   51,  132, 4,   35,  128, 3,  43,  252, 2,
        59,  168, 2,   27,  172, 3,  19,  186, 2,   19,  234, 2,   35,  170, 2,  59,  186, 2,
        35,  218, 3,   43,  134, 2,  19,  210, 2,   35,  202, 2,   51,  204, 3,  43,  244, 2,
        35,  248, 2,   220, 5,   91, 220, 2,   59,  246, 1,   19,  212, 2,   67, 130, 2,   59,
        240, 1,   150, 3,   196, 5,  75,  198, 1,   67,  142, 2,   180, 2,
    };
    Replay *replay = replay_create(sizeof INPUTS);
    *replay = (Replay){
        .game = "run", .rules = 1, .seed = runner_seed("golden"), .input_size = sizeof INPUTS};
    memcpy(replay->inputs, INPUTS, sizeof INPUTS);
    Game game = play_back(replay);
    assert_int_equal(game.ended, 7926);
    assert_int_equal(game.x, 9308440);
    assert_int_equal(game.y, 952);
    free(replay);
}

static void the_longest_run_fits_in_a_replay(void **)
{
    Replay *replay = runner_replay("far", FINISH_METRES, "");
    assert_in_range(replay->input_size, 1000, REPLAY_INPUTS_MAX);
    assert_int_equal(play_back(replay).fate, FATE_FINISHED);
    free(replay);
}

static void broken_inputs_end_where_they_break(void **)
{
    Replay *replay = runner_replay("1", 500, "");
    for (int filler = 0; filler <= 0xFF; filler += 0xFF) {
        memset(replay->inputs, filler, replay->input_size);
        Game game = play_back(replay);
        assert_int_equal(game.jumped, 0);
    }
    free(replay);
}

static void replays_of_other_rules_or_games_are_refused(void **)
{
    Playback playback = {};
    Replay *replay = runner_replay("1", 0, "");
    replay->rules++;
    assert_false(playback_load(&playback, replay));
    replay->rules--;
    replay->game[0] = 'f';
    assert_false(playback_load(&playback, replay));
    assert_null(playback.replay);
    free(replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_key_without_releases_gives_a_full_jump_and_down_a_hop,
                                        start, stop),
        cmocka_unit_test_setup_teardown(down_cuts_a_jump_just_as_a_release_does, start, stop),
        cmocka_unit_test_setup_teardown(letting_go_of_another_key_cuts_nothing, start, stop),
        cmocka_unit_test_setup_teardown(a_held_key_jumps_once_whatever_its_delay_and_rate, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_second_tap_just_before_landing_is_not_taken_for_a_repeat,
                                        start, stop),
        cmocka_unit_test_setup_teardown(a_jump_counts_from_the_frame_that_was_seen, start, stop),
        cmocka_unit_test_setup_teardown(no_claim_of_lag_rewinds_past_the_limit, start, stop),
        cmocka_unit_test_setup_teardown(a_death_can_be_undone_until_it_has_settled, start, stop),
        cmocka_unit_test_setup_teardown(a_recorded_run_replays_to_the_same_end_whatever_the_lag,
                                        start, stop),
        cmocka_unit_test_setup_teardown(a_replay_of_rules_1_keeps_its_outcome, start, stop),
        cmocka_unit_test_setup_teardown(the_longest_run_fits_in_a_replay, start, stop),
        cmocka_unit_test_setup_teardown(broken_inputs_end_where_they_break, start, stop),
        cmocka_unit_test_setup_teardown(replays_of_other_rules_or_games_are_refused, start, stop),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
