/* The platformer: its levels can be finished, and its keys work with and without releases. */
#include "common/scenes/hop/pad.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"

enum { SEEDS = 25, LEVELS = 8, GROUND = 2 };

typedef struct {
    Level level;
    Hero hero;
    Pad pad;
    bool releases;
} Play;

static void key(Play *play, uint32_t code, InputAction action)
{
    pad_event(&play->pad,
              &(InputEvent){.key = code, .action = action, .will_release = play->releases});
}

static void wait_ticks(Play *play, int ticks)
{
    for (; ticks && !play->hero.won; ticks--) {
        hero_step(&play->hero, &play->level, &play->pad.intent);
        pad_step(&play->pad);
    }
}

static Play on_flat_ground(bool releases)
{
    Play play = {.level.cols = 60, .releases = releases};
    for (int col = 0; col < play.level.cols; col++) play.level.columns[col].ground = GROUND;
    hero_start(&play.hero, &play.level);
    return play;
}

/* With ten decisions a second, and only two keys. */
static void run_to_the_goal(Play *play)
{
    key(play, KEY_RIGHT, INPUT_PRESS);
    while (!play->hero.won) {
        if (hero_should_jump(&play->hero, &play->level)) key(play, ' ', INPUT_PRESS);
        wait_ticks(play, ADVICE_TICKS);
        assert_false(play->hero.hurt);
        assert_in_range(play->hero.tick, 0, 60 * TICKS_PER_SECOND);
    }
}

static void every_level_can_be_finished_unhurt_from_the_start_and_from_each_flag(void **)
{
    for (int i = 0; i < SEEDS * LEVELS; i++) {
        Play play = {.releases = i / LEVELS % 2};
        level_generate(&play.level, (uint64_t)(i / LEVELS), 1 + i % LEVELS);
        for (int col = 0; col < play.level.cols; col++) {
            if (col != LEVEL_START_COL && play.level.columns[col].thing != THING_FLAG) continue;
            play.hero = (Hero){.flag = col, .hurt = 1};
            wait_ticks(&play, 1);
            run_to_the_goal(&play);
        }
    }
}

static void with_releases_the_hero_runs_while_a_key_is_down(void **)
{
    Play play = on_flat_ground(true);
    key(&play, KEY_RIGHT, INPUT_PRESS);
    key(&play, 'a', INPUT_PRESS);
    wait_ticks(&play, 20);
    assert_true(play.hero.speed < 0);
    key(&play, 'a', INPUT_RELEASE);
    wait_ticks(&play, 200);
    assert_true(play.hero.speed > 0);
    key(&play, KEY_RIGHT, INPUT_RELEASE);
    wait_ticks(&play, 12);
    assert_int_equal(play.hero.speed, 0);
}

static void hold_right(Play *play)
{
    key(play, KEY_RIGHT, INPUT_PRESS);
    wait_ticks(play, 80);
    assert_true(play->hero.speed > 0);
    for (int i = 0; i < 10; i++) {
        key(play, KEY_RIGHT, INPUT_PRESS);
        wait_ticks(play, 4);
    }
}

static void without_releases_the_end_of_the_repeats_stops_the_hero_unless_it_jumped(void **)
{
    Play play = on_flat_ground(false);
    hold_right(&play);
    wait_ticks(&play, 24);
    assert_int_equal(play.hero.speed, 0);
    hold_right(&play);
    key(&play, ' ', INPUT_PRESS);
    wait_ticks(&play, 120);
    assert_true(play.hero.speed > 0);
    key(&play, KEY_DOWN, INPUT_PRESS);
    wait_ticks(&play, 12);
    assert_int_equal(play.hero.speed, 0);
}

static void a_jump_can_be_cut_short_on_any_terminal(void **)
{
    for (int way = 0; way < 3; way++) {
        Play play = on_flat_ground(way == 1);
        key(&play, ' ', INPUT_PRESS);
        wait_ticks(&play, 8);
        if (way) key(&play, way == 1 ? ' ' : KEY_DOWN, way == 1 ? INPUT_RELEASE : INPUT_PRESS);
        wait_ticks(&play, 30);
        assert_int_equal(play.hero.y > (GROUND + 2) * TILE, way == 0);
    }
}

static void a_jump_counts_just_past_an_edge_and_just_before_a_landing(void **)
{
    Play play = on_flat_ground(false);
    play.level.columns[6].ground = play.level.columns[7].ground = 0;
    key(&play, KEY_RIGHT, INPUT_PRESS);
    while (play.hero.grounded) wait_ticks(&play, 1);
    wait_ticks(&play, 8);
    key(&play, ' ', INPUT_PRESS);
    wait_ticks(&play, 72);
    assert_true(play.hero.y > GROUND * TILE && play.hero.climb < 0);
    key(&play, ' ', INPUT_PRESS);
    wait_ticks(&play, 20);
    assert_true(play.hero.climb > 0);
}

static void each_hazard_sends_the_hero_back_to_its_flag_with_its_coins(void **)
{
    static const Column HAZARDS[] = {
        {.ground = GROUND, .thing = THING_SPIKES}, {.ground = GROUND, .thing = THING_BEETLE}, {}};
    for (int i = 0; i < 3; i++) {
        Play play = on_flat_ground(false);
        play.level.columns[8] = (Column){.ground = GROUND, .coin = GROUND, .thing = THING_FLAG};
        play.level.columns[14] = play.level.columns[15] = HAZARDS[i];
        key(&play, KEY_RIGHT, INPUT_PRESS);
        while (!play.hero.falls && play.hero.tick < 600) wait_ticks(&play, 1);
        assert_int_equal(play.hero.x / TILE, 8);
        assert_int_equal(play.hero.coins, 1);
    }
}

static void landing_on_a_beetle_is_the_end_of_it(void **)
{
    Play play = on_flat_ground(false);
    play.level.columns[9].thing = THING_BEETLE;
    play.hero.x = beetle_x(9, 15);
    play.hero.y += TILE;
    wait_ticks(&play, 600);
    assert_true(column_set_has(&play.hero.stomped, 9) && !play.hero.falls);
}

static void it_is_still_until_a_key(void **)
{
    Rig rig;
    rig_open(&rig, "hop", "1");
    assert_true(rig.type->status(rig.scene).still);
    rig_press(&rig, KEY_RIGHT);
    assert_false(rig.type->status(rig.scene).still);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_level_can_be_finished_unhurt_from_the_start_and_from_each_flag),
        cmocka_unit_test(with_releases_the_hero_runs_while_a_key_is_down),
        cmocka_unit_test(without_releases_the_end_of_the_repeats_stops_the_hero_unless_it_jumped),
        cmocka_unit_test(a_jump_can_be_cut_short_on_any_terminal),
        cmocka_unit_test(a_jump_counts_just_past_an_edge_and_just_before_a_landing),
        cmocka_unit_test(each_hazard_sends_the_hero_back_to_its_flag_with_its_coins),
        cmocka_unit_test(landing_on_a_beetle_is_the_end_of_it),
        cmocka_unit_test(it_is_still_until_a_key),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
