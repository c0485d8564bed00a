/* Snake as a player meets it, with a mock for the store. */

#include "common/scenes/snake/rules.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"

static const uint32_t ARROWS[HEADING_COUNT] = {KEY_UP, KEY_RIGHT, KEY_DOWN, KEY_LEFT};
static const Look ASCII = {COLORS_NONE, GLYPHS_ASCII};

static Rig rig;

static int start(void **)
{
    rig_open(&rig, "snake", "1");
    return 0;
}

static int finish(void **)
{
    rig_free(&rig);
    return 0;
}

static SceneStatus status(void)
{
    return rig.type->status(rig.scene);
}

static void wait_for_moves(int moves)
{
    while (moves--) rig_step(&rig, status().still_ticks);
}

/* The cell where the head starts, if it looks like this. */
static int head_at(const char *snout)
{
    rig_draw(&rig, 80, 24, ASCII);
    for (int i = 0; i + 1 < 80 * 24; i++)
        if (rig.canvas.text[i].letter == snout[0] && rig.canvas.text[i + 1].letter == snout[1])
            return i;
    fail_msg("no %s on the screen", snout);
    return 0;
}

static void two_quick_turns_take_two_moves(void **)
{
    int before = head_at(":>");
    rig_press(&rig, KEY_UP);
    rig_press(&rig, 'a');
    wait_for_moves(1);
    assert_int_equal(head_at("/\\"), before - 80);
    wait_for_moves(1);
    assert_int_equal(head_at("<:"), before - 82);
}

static void reversing_and_a_held_key_do_nothing(void **)
{
    int before = head_at(":>");
    rig_press(&rig, KEY_LEFT);
    for (int i = 0; i < 9; i++) rig_press(&rig, KEY_RIGHT);
    wait_for_moves(2);
    assert_int_equal(head_at(":>"), before + 4);
}

static void a_turn_that_is_a_little_late_still_saves(void **)
{
    rig_press(&rig, KEY_UP);
    wait_for_moves(FIELD_ROWS / 2 + 1);
    rig_press(&rig, KEY_RIGHT);
    wait_for_moves(3);
    assert_true(status().playing);
    rig_press(&rig, KEY_UP);
    wait_for_moves(2);
    assert_false(status().playing);
}

static void the_picture_changes_exactly_when_it_said_that_it_would(void **)
{
    assert_true(status().still);
    rig_press(&rig, KEY_RIGHT);
    wait_for_moves(1);
    int before = head_at(":>");
    rig_step(&rig, status().still_ticks - 1);
    assert_int_equal(head_at(":>"), before);
    rig_step(&rig, 1);
    assert_int_equal(head_at(":>"), before + 2);
}

/* Plays the scene and a copy of its rules side by side. */
static Serpent eat(int apples)
{
    Serpent serpent;
    serpent_start(&serpent, runner_seed("1").value);
    while (serpent.apples < apples) {
        Heading heading = serpent_advice(&serpent);
        serpent_move(&serpent, heading);
        assert_false(serpent.over);
        rig_press(&rig, ARROWS[heading]);
        wait_for_moves(1);
    }
    return serpent;
}

static void it_speeds_up_as_it_eats(void **)
{
    eat(30);
    assert_int_equal(status().still_ticks, 11);
}

static void a_high_score_is_saved_under_a_nickname_with_a_replay_that_proves_it(void **)
{
    assert_string_equal(rig.last[REQUEST_STANDINGS].game, "snake");
    eat(12);
    rig_step(&rig, 10 * TICKS_PER_SECOND);
    assert_true(rig_shows(&rig, "Your nickname"));
    for (const char *key = "sad\r"; *key; key++) rig_press(&rig, (uint32_t)*key);
    const Replay *replay = rig.last[REQUEST_SAVE].replay;
    assert_string_equal(replay->nickname, "sad");
    assert_string_equal(replay->game, "snake");

    Serpent serpent;
    serpent_start(&serpent, replay->seed.value);
    for (uint32_t i = 0; i < replay->input_size; i++)
        for (int move = 0; move < (replay->inputs[i] & 63); move++)
            serpent_move(&serpent, replay->inputs[i] >> 6);
    assert_true(serpent.over && serpent.score > 12 * APPLE_POINTS);
    assert_int_equal(replay->score, serpent.score);

    Board board = {.count = 1, .rows = {{.nickname = "eve", .score = 990}}};
    rig_reply(&rig, (Reply){.kind = REQUEST_SAVE,
                            .score = replay->score,
                            .ok = true,
                            .standings = {.today = board, .all_time = board}});
    assert_true(rig_shows(&rig, "Score saved") && rig_shows(&rig, "eve") && status().still);
}

static void a_game_that_is_cut_off_counts(void **)
{
    uint32_t score = eat(4).score;
    rig_leave(&rig);
    assert_int_equal(rig.last[REQUEST_SAVE].replay->score, score);
}

/* It goes up and down the columns, and home along the top row. */
static void the_field_can_be_filled(void **)
{
    Serpent serpent;
    serpent_start(&serpent, 5);
    while (!serpent.over) {
        int col = serpent.head % FIELD_COLS, row = serpent.head / FIELD_COLS;
        Heading heading = col % 2 ? HEADING_UP : HEADING_DOWN;
        if (row == (col % 2 ? 1 : FIELD_ROWS - 1) && col < FIELD_COLS - 1) heading = HEADING_RIGHT;
        serpent_move(&serpent, row == 0 && col ? HEADING_LEFT : heading);
    }
    assert_int_equal(serpent.length, FIELD_SQUARES);
}

#define SNAKE_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SNAKE_TEST(two_quick_turns_take_two_moves),
        SNAKE_TEST(reversing_and_a_held_key_do_nothing),
        SNAKE_TEST(a_turn_that_is_a_little_late_still_saves),
        SNAKE_TEST(the_picture_changes_exactly_when_it_said_that_it_would),
        SNAKE_TEST(it_speeds_up_as_it_eats),
        SNAKE_TEST(a_high_score_is_saved_under_a_nickname_with_a_replay_that_proves_it),
        SNAKE_TEST(a_game_that_is_cut_off_counts),
        SNAKE_TEST(the_field_can_be_filled),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
