/* The runner as a visitor meets it, with a mock for the store. */
#include "tests/support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/run/palette.h"
#include "tests/support/runner.h"

static const Look FINE = {COLORS_TRUE, GLYPHS_BLOCKS};

static int start(void **state)
{
    rig_open(*state = malloc(sizeof(Rig)), "run", "1");
    return 0;
}

static int stop(void **state)
{
    rig_free(*state);
    free(*state);
    return 0;
}

static SceneStatus status(const Rig *rig)
{
    return rig->type->status(rig->scene);
}

/* Starts a run, plays it well for `metres`, and lets it go on to its end or to `stop_at`. Returns
 * its score. */
static uint32_t play_until(Rig *rig, uint32_t metres, uint32_t stop_at)
{
    Game game;
    game_start(&game, runner_seed("1").value);
    Bot bot = {.style = BOT_LEAPS};
    rig_press(rig, ' ');
    assert_true(status(rig).playing);
    while (status(rig).playing && game_score(&game) < stop_at) {
        unsigned buttons = game_score(&game) < metres ? bot_play(&bot, &game) & BUTTON_PRESS : 0;
        if (buttons) rig_press(rig, ' ');
        game_step(&game, buttons);
        rig_step(rig, 1);
    }
    return game_score(&game);
}

static uint32_t play(Rig *rig, uint32_t metres)
{
    return play_until(rig, metres, UINT32_MAX);
}

static uint32_t play_and_pause(Rig *rig, uint32_t metres)
{
    uint32_t score = play(rig, metres);
    rig_step(rig, TICKS_PER_SECOND);
    return score;
}

static void type(Rig *rig, const char *keys)
{
    for (; *keys; keys++) rig_press(rig, (unsigned char)*keys);
}

static void sign_in(Rig *rig)
{
    rig_reply(rig, (Reply){.kind = REQUEST_STANDINGS,
                           .ok = true,
                           .standings = {.signed_in = true, .nickname = "ada"}});
}

static Board full_board(uint32_t least)
{
    Board board = {.count = BOARD_ROWS};
    for (int i = 0; i < BOARD_ROWS; i++) {
        snprintf(board.rows[i].nickname, sizeof board.rows[i].nickname, "player%d", i);
        board.rows[i].score = least + (uint32_t)(BOARD_ROWS - 1 - i);
    }
    return board;
}

static void fill_boards(Rig *rig)
{
    rig_reply(rig, (Reply){.kind = REQUEST_STANDINGS,
                           .ok = true,
                           .standings = {.today = full_board(2000), .all_time = full_board(9000)}});
}

static void give_ghost(Rig *rig, const char *seed)
{
    Replay *ghost = runner_replay(seed, 900, "casper");
    rig_reply(rig, (Reply){.kind = REQUEST_GHOST, .ok = true, .replay = ghost});
    free(ghost);
}

static void the_title_teaches_the_keys_and_shows_both_boards(void **state)
{
    Rig *rig = *state;
    assert_int_equal(rig->counts[REQUEST_STANDINGS], 1);
    fill_boards(rig);
    rig_step(rig, 600);
    assert_true(rig_shows(rig, "Down hops"));
    assert_true(rig_shows(rig, "player0       2009"));
    assert_true(rig_shows(rig, "player0       9009"));
    assert_false(status(rig).playing);
    assert_int_equal(rig->counts[REQUEST_BROADCAST], 0);
}

static void a_first_high_score_is_saved_under_the_nickname_typed(void **state)
{
    Rig *rig = *state;
    uint32_t score = play_and_pause(rig, 200);
    assert_true(status(rig).typing);
    type(rig, "qx\x7Fuinn\x01\xE9_the_longest");
    assert_true(rig_shows(rig, "quinn_the_lo_"));
    assert_int_equal(rig->counts[REQUEST_SAVE], 0);
    rig_press(rig, KEY_ENTER);
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "quinn_the_lo");
    assert_int_equal(rig->last[REQUEST_SAVE].replay->score, score);
    assert_true(rig_shows(rig, "Saving"));
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = score, .ok = true});
    assert_true(rig_shows(rig, "Score saved"));

    play(rig, 400);
    assert_false(status(rig).typing);
    assert_int_equal(rig->counts[REQUEST_SAVE], 2);
}

static void restarting_at_the_prompt_saves_and_asks_again_next_time(void **state)
{
    Rig *rig = *state;
    uint32_t first = play_and_pause(rig, 200);
    play(rig, 400);
    assert_int_equal(rig->last[REQUEST_SAVE].replay->score, first);
    assert_true(status(rig).typing);
}

static void quitting_at_the_prompt_saves(void **state)
{
    Rig *rig = *state;
    play_and_pause(rig, 200);
    type(rig, "bo");
    rig_leave(rig);
    assert_int_equal(rig->counts[REQUEST_SAVE], 1);
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "bo");
}

static void escape_at_the_prompt_keeps_the_name(void **state)
{
    Rig *rig = *state;
    play_and_pause(rig, 200);
    type(rig, "bo");
    rig_press(rig, KEY_ESCAPE);
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "bo");
}

static void leaving_in_the_middle_of_a_good_run_saves_it(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    uint32_t score = play_until(rig, 300, 300);
    rig_leave(rig);
    assert_true(rig->last[REQUEST_SAVE].replay->finished);
    assert_in_range(rig->last[REQUEST_SAVE].replay->score, score, score + 100);
}

static void backspace_at_the_title_asks_for_the_nickname_again(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    rig_press(rig, KEY_BACKSPACE);
    play_and_pause(rig, 200);
    type(rig, "eve\r");
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "eve");
}

static void a_failed_save_says_so_and_is_tried_again(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    uint32_t score = play_and_pause(rig, 200);
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = score});
    assert_true(rig_shows(rig, "could not be saved"));
    play(rig, 0);
    assert_int_equal(rig->counts[REQUEST_SAVE], 2);
    assert_int_equal(rig->last[REQUEST_SAVE].replay->score, score);
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = score, .ok = true});
    assert_false(rig_shows(rig, "Score saved"));
    rig_leave(rig);
    assert_int_equal(rig->counts[REQUEST_SAVE], 2);
}

static void a_score_that_waits_is_sent_once_and_is_saved_only_when_the_server_says(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    uint32_t score = play_and_pause(rig, 200);
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = score, .waits = true});
    rig_reply(rig, (Reply){.kind = REQUEST_STANDINGS, .ok = true});
    assert_true(rig_shows(rig, "Not saved yet"));
    rig_reply(rig, (Reply){.kind = REPLY_CAUGHT_UP, .ok = true});
    assert_true(rig_shows(rig, "Score saved"));
    rig_leave(rig);
    assert_int_equal(rig->counts[REQUEST_SAVE], 1);
}

static void a_score_at_risk_gets_no_promise_until_the_risk_is_over(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    Reply reply = {.kind = REQUEST_SAVE, .score = play_and_pause(rig, 200), .waits = true};
    Reply risky = reply;
    risky.is_at_risk = true;
    rig_reply(rig, risky);
    assert_true(rig_shows(rig, "may be lost") && !rig_shows(rig, "will be"));
    rig_reply(rig, reply);
    assert_true(rig_shows(rig, "will be even if you leave"));
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = reply.score});
    assert_true(rig_shows(rig, "could not be saved"));
    rig_leave(rig);
    assert_int_equal(rig->counts[REQUEST_SAVE], 1);
}

static void only_its_own_reply_makes_a_score_saved(void **state)
{
    Rig *rig = *state;
    sign_in(rig);
    uint32_t first = play_and_pause(rig, 200), score = play(rig, 400);
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = first, .ok = true});
    rig_step(rig, 10 * TICKS_PER_SECOND);
    assert_true(rig_shows(rig, "Not saved yet"));
    rig_reply(rig, (Reply){.kind = REQUEST_SAVE, .score = score, .ok = true});
    assert_true(rig_shows(rig, "Score saved"));
}

static void a_score_that_beats_nothing_is_not_saved(void **state)
{
    Rig *rig = *state;
    fill_boards(rig);
    give_ghost(rig, "1");
    play_and_pause(rig, 200);
    assert_true(rig_shows(rig, "Your best yet"));
    play_and_pause(rig, 0);
    assert_true(rig_shows(rig, "Your best is"));
    rig_leave(rig);
    assert_int_equal(rig->counts[REQUEST_SAVE], 0);
}

static void mashing_types_nothing_into_the_nickname(void **state)
{
    Rig *rig = *state;
    play(rig, 200);
    for (int i = 0; i < 30; i++) {
        rig_press(rig, i % 2 ? ' ' : 'z');
        rig_step(rig, 20);
    }
    assert_int_equal(rig->counts[REQUEST_SAVE], 0);
    rig_step(rig, TICKS_PER_SECOND / 2);
    type(rig, "al\r");
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "al");
}

static void a_nickname_typed_at_once_is_kept_and_the_jumping_key_is_not(void **state)
{
    Rig *rig = *state;
    play_until(rig, 200, 200);
    type(rig, "x");
    while (status(rig).playing) rig_step(rig, 1);
    type(rig, "x x\rxmax\r");
    assert_int_equal(rig->counts[REQUEST_SAVE], 1);
    assert_string_equal(rig->last[REQUEST_SAVE].replay->nickname, "max");
}

static void a_held_key_never_skips_the_ending_but_a_fresh_one_restarts_at_once(void **state)
{
    Rig *rig = *state;
    play(rig, 0);
    for (int i = 0; i < 100; i++) {
        rig_press(rig, ' ');
        rig_step(rig, 4);
        assert_false(status(rig).playing);
    }
    rig_step(rig, TICKS_PER_SECOND / 4);
    play(rig, 0);
    rig_step(rig, TICKS_PER_SECOND / 4);
    rig_press(rig, ' ');
    assert_true(status(rig).playing);
}

static void steady_tapping_restarts_after_a_second(void **state)
{
    Rig *rig = *state;
    play(rig, 0);
    int ticks = 0;
    for (; !status(rig).playing && ticks < 1000; ticks += 20) {
        rig_press(rig, ' ');
        rig_step(rig, 20);
    }
    assert_in_range(ticks, TICKS_PER_SECOND, 3 * TICKS_PER_SECOND / 2);
}

static void the_ending_names_the_cause_and_then_stands_still(void **state)
{
    Rig *rig = *state;
    play(rig, 0);
    assert_true(rig_shows(rig, "You hit a wall"));
    assert_false(status(rig).still);
    while (!status(rig).still) rig_step(rig, 1);
    rig_draw(rig, 120, 40, FINE);
    Canvas before = rig->canvas;
    rig->canvas = (Canvas){};
    rig_step(rig, 77);
    rig_draw(rig, 120, 40, FINE);
    assert_memory_equal(before.pixels, rig->canvas.pixels, sizeof(Color) * 240 * 160);
    canvas_free(&before);
}

static void a_run_is_broadcast_a_few_times_a_second_and_at_its_end(void **state)
{
    Rig *rig = *state;
    uint32_t score = play(rig, 200);
    const Replay *last = rig->last[REQUEST_BROADCAST].replay;
    assert_true(last->finished);
    assert_int_equal(last->score, score);
    assert_in_range(rig->counts[REQUEST_BROADCAST] * TICKS_PER_SECOND / last->ticks, 3, 5);
}

static bool has_text(const Canvas *canvas, int row, Color bg)
{
    for (int col = 0; col < canvas->cols; col++)
        if (canvas->text[row * canvas->cols + col].bg == bg) return true;
    return false;
}

static void panels_leave_the_captions_row_free_at_every_size(void **state)
{
    Rig *rig = *state;
    fill_boards(rig);
    for (int screen = 0; screen < 3; screen++) {
        if (screen == 1) play_and_pause(rig, 200);
        if (screen == 2) type(rig, "a_long_name\r");
        for (int rows = 8; rows < 50; rows++)
            for (int cols = 20; cols < 130; cols += 9) {
                rig_draw(rig, cols, rows, FINE);
                assert_false(has_text(&rig->canvas, rows - 1, LABEL_PANEL));
            }
    }
}

/* The leftmost pixel column that has the colour, or -1. */
static int find(const Canvas *canvas, Color color)
{
    for (int x = 0; x < canvas->width; x++)
        for (int y = 0; y < canvas->height; y++)
            if (canvas->pixels[y * canvas->width + x] == (color | COLOR_VITAL)) return x;
    return -1;
}

static void the_ghost_of_this_course_runs_a_little_ahead(void **state)
{
    Rig *rig = *state;
    const Paints *paints = palette_at(0, FINE).paints;
    assert_string_equal(rig->last[REQUEST_GHOST].seed.text, "1");
    give_ghost(rig, "another");
    rig_press(rig, ' ');
    rig_step(rig, 30);
    assert_false(rig_shows(rig, "casper"));
    give_ghost(rig, "1");
    rig_step(rig, 1);
    assert_true(rig_shows(rig, "casper"));
    assert_in_range(find(&rig->canvas, paints->ghost) - find(&rig->canvas, paints->runner), 10, 40);
}

static void a_better_run_becomes_the_ghost(void **state)
{
    Rig *rig = *state;
    play_and_pause(rig, 200);
    rig_press(rig, ' ');
    rig_step(rig, 10);
    assert_true(rig_shows(rig, " you "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_title_teaches_the_keys_and_shows_both_boards, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_first_high_score_is_saved_under_the_nickname_typed, start,
                                        stop),
        cmocka_unit_test_setup_teardown(restarting_at_the_prompt_saves_and_asks_again_next_time,
                                        start, stop),
        cmocka_unit_test_setup_teardown(quitting_at_the_prompt_saves, start, stop),
        cmocka_unit_test_setup_teardown(escape_at_the_prompt_keeps_the_name, start, stop),
        cmocka_unit_test_setup_teardown(leaving_in_the_middle_of_a_good_run_saves_it, start, stop),
        cmocka_unit_test_setup_teardown(backspace_at_the_title_asks_for_the_nickname_again, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_failed_save_says_so_and_is_tried_again, start, stop),
        cmocka_unit_test_setup_teardown(
            a_score_that_waits_is_sent_once_and_is_saved_only_when_the_server_says, start, stop),
        cmocka_unit_test_setup_teardown(a_score_at_risk_gets_no_promise_until_the_risk_is_over,
                                        start, stop),
        cmocka_unit_test_setup_teardown(only_its_own_reply_makes_a_score_saved, start, stop),
        cmocka_unit_test_setup_teardown(a_score_that_beats_nothing_is_not_saved, start, stop),
        cmocka_unit_test_setup_teardown(mashing_types_nothing_into_the_nickname, start, stop),
        cmocka_unit_test_setup_teardown(a_nickname_typed_at_once_is_kept_and_the_jumping_key_is_not,
                                        start, stop),
        cmocka_unit_test_setup_teardown(
            a_held_key_never_skips_the_ending_but_a_fresh_one_restarts_at_once, start, stop),
        cmocka_unit_test_setup_teardown(steady_tapping_restarts_after_a_second, start, stop),
        cmocka_unit_test_setup_teardown(the_ending_names_the_cause_and_then_stands_still, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_run_is_broadcast_a_few_times_a_second_and_at_its_end,
                                        start, stop),
        cmocka_unit_test_setup_teardown(the_ghost_of_this_course_runs_a_little_ahead, start, stop),
        cmocka_unit_test_setup_teardown(panels_leave_the_captions_row_free_at_every_size, start,
                                        stop),
        cmocka_unit_test_setup_teardown(a_better_run_becomes_the_ghost, start, stop),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
