/* The runner's rules: its course, its jump, and the ways that a run ends. */
#include "tests/support/unit.h"

#include "common/base/numbers.h"
#include "common/scenes/run/bot.h"

enum { EDGE = 100 * UNIT, TOP = 48 * UNIT, HUMAN_WOBBLE_TICKS = 7 };

/* A game on a roof that ends at EDGE, with one other roof `gap` units beyond it. */
static Game before_roof(RoofKind kind, int gap, int rise)
{
    Game game;
    game_start(&game, 1);
    game.sites[ROOFS_BEHIND].roof.right = EDGE;
    game.sites[ROOFS_BEHIND + 1].roof = (Roof){
        .kind = kind, .left = EDGE + gap * UNIT, .right = 9 * EDGE, .top = TOP + rise * UNIT};
    return game;
}

static void run_for(Game *game, int ticks)
{
    while (ticks--) game_step(game, 0);
}

static void run_to(Game *game, int x)
{
    while (game->x < x && game->fate == FATE_RUNNING) game_step(game, 0);
}

static Fate fate_of_jump(Game game, int takeoff, unsigned buttons)
{
    run_to(&game, takeoff);
    game_step(&game, buttons);
    run_to(&game, 4 * EDGE);
    return game.fate;
}

static Game bot_run(uint64_t seed, Bot bot, uint32_t metres)
{
    Game game;
    game_start(&game, seed);
    while (game.fate == FATE_RUNNING && game_score(&game) < metres)
        game_step(&game, bot_play(&bot, &game));
    return game;
}

static void a_sloppy_bot_survives_a_thousand_courses_in_every_style(void **)
{
    for (uint64_t seed = 0; seed < 1000; seed++)
        for (BotStyle style = BOT_HOLDS; style <= BOT_LEAPS; style++) {
            Bot bot = {.style = style, .wobble_ticks = HUMAN_WOBBLE_TICKS, .random = {seed}};
            Game game = bot_run(seed, bot, seed % 50 ? 3000 : FINISH_METRES - 1);
            if (game.fate != FATE_RUNNING)
                fail_msg("seed %d, style %d: fate %d at %u m", (int)seed, style, game.fate,
                         game_score(&game));
        }
}

static void a_bot_with_bad_timing_does_not_last(void **)
{
    for (uint64_t seed = 0; seed < 20; seed++)
        assert_int_not_equal(bot_run(seed, (Bot){.wobble_ticks = 25}, 3000).fate, FATE_RUNNING);
}

static void a_run_ends_at_the_finish(void **)
{
    Game game = bot_run(7, (Bot){}, UINT32_MAX);
    assert_int_equal(game.fate, FATE_FINISHED);
    assert_int_equal(game_score(&game), FINISH_METRES);
    assert_in_range(game.tick, 1, RUN_TICKS_MAX * 2 / 3);
}

static void speed_rises_ever_more_slowly(void **)
{
    int last_gain = INT32_MAX;
    for (int x = 0; x < 5000 * METRE; x += 500 * METRE) {
        int gain = rules_cruise_speed(x + 500 * METRE) - rules_cruise_speed(x);
        assert_in_range(gain, 1, last_gain - 1);
        last_gain = gain;
    }
}

static void every_special_comes_early_and_roofs_stay_in_sight(void **)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        Course course = course_start(seed);
        unsigned kinds = 0;
        for (int i = 0; i < 400; i++) {
            int edge = course.last.right;
            course_extend(&course);
            if (i < 16) kinds |= 1u << course.last.kind;
            assert_in_range(course.last.top, ROOF_LOWEST, ROOF_HIGHEST);
            assert_in_range(course.last.left - edge, 3 * BODY_REACH, SIGHT_AHEAD * 5 / 6);
        }
        assert_int_equal(kinds, (1 << ROOF_KINDS) - 1);
    }
}

static void a_jump_lasts_as_long_as_the_button_is_held(void **)
{
    int last = 0;
    for (int held = HOP_TICKS; held < LEAP_TICKS - 4; held += 4) {
        Game game;
        game_start(&game, 1);
        game_step(&game, BUTTON_PRESS);
        run_for(&game, held - 1);
        game_step(&game, BUTTON_RELEASE);
        run_for(&game, 100);
        assert_int_equal(game.landed, rules_air_ticks(held, 0));
        assert_true(game.landed > last);
        last = game.landed;
    }
}

static void a_jump_works_for_a_moment_past_the_edge(void **)
{
    for (int late = 1; late <= GRACE_TICKS + 1; late++) {
        Game game = before_roof(ROOF_PLAIN, 60, 0);
        while (game.grounded) game_step(&game, 0);
        run_for(&game, late - 1);
        game_step(&game, BUTTON_PRESS);
        assert_int_equal(game.jumped != 0, late <= GRACE_TICKS);
    }
}

static void a_press_just_before_landing_jumps_again(void **)
{
    int landing = rules_air_ticks(LEAP_TICKS, 0);
    for (int early = 1; early <= BUFFER_TICKS + 1; early++) {
        Game game;
        game_start(&game, 1);
        game_step(&game, BUTTON_PRESS);
        run_for(&game, landing - early - 1);
        game_step(&game, BUTTON_PRESS);
        run_for(&game, 20);
        assert_int_equal(game.jumped, early <= BUFFER_TICKS ? landing + 1 : 1);
    }
}

static void a_crate_slows_for_a_while_and_can_be_hopped(void **)
{
    Game hit;
    game_start(&hit, 1);
    hit.sites[ROOFS_BEHIND].roof.obstacle = EDGE;
    Game hopped = hit;
    run_to(&hit, EDGE);
    assert_int_equal(hit.fate, FATE_RUNNING);
    assert_true(hit.speed < rules_cruise_speed(hit.x) * 3 / 4);
    run_for(&hit, 120);
    assert_int_equal(hit.drag, 0);

    run_to(&hopped, EDGE - 20 * UNIT);
    game_step(&hopped, BUTTON_PRESS | BUTTON_RELEASE);
    run_to(&hopped, 2 * EDGE);
    assert_int_equal(hopped.stumbled, 0);
}

static void a_runner_who_hits_every_crate_still_gets_across(void **)
{
    int crates = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        Game game;
        game_start(&game, seed);
        Bot bot = {.style = BOT_LEAPS};
        while (game_score(&game) < 4000) {
            const Roof *roof = &game_site(&game)->roof;
            bool blunders = roof->kind == ROOF_PLAIN && game.x < roof->obstacle;
            game_step(&game, blunders ? 0 : bot_play(&bot, &game));
            assert_int_equal(game.fate, FATE_RUNNING);
            crates += game.stumbled == game.tick;
        }
    }
    assert_true(crates > 1000);
}

static void coming_short_names_its_cause(void **)
{
    assert_int_equal(fate_of_jump(before_roof(ROOF_PLAIN, 40, 0), EDGE, 0), FATE_WALL);
    assert_int_equal(fate_of_jump(before_roof(ROOF_PLAIN, 90, 0), EDGE, 0), FATE_FELL);
    assert_int_equal(fate_of_jump(before_roof(ROOF_PLAIN, 40, 0), EDGE, BUTTON_PRESS),
                     FATE_RUNNING);
}

static void a_crane_has_no_wall_below_it(void **)
{
    Game game = before_roof(ROOF_CRANE, 50, 0);
    assert_int_equal(fate_of_jump(game, EDGE, BUTTON_PRESS), FATE_RUNNING);
    run_to(&game, 4 * EDGE);
    assert_int_equal(game.fate, FATE_CRANE);
    assert_true(game.x > game_site(&game)->roof.left);
}

static void a_corridor_has_a_window_to_aim_for_and_a_ceiling(void **)
{
    Game game = before_roof(ROOF_CORRIDOR, 36, -4);
    assert_int_equal(fate_of_jump(game, EDGE, BUTTON_PRESS), FATE_LINTEL);
    run_to(&game, EDGE);
    game_step(&game, BUTTON_PRESS | BUTTON_RELEASE);
    run_to(&game, 2 * EDGE);
    assert_true(game_site(&game)->entered);

    int floor = game.y, highest = 0;
    for (game_step(&game, BUTTON_PRESS); !game.grounded; game_step(&game, 0))
        highest = MAX(highest, game.y - floor);
    assert_int_equal(highest, CORRIDOR_HEIGHT - BODY_HEIGHT);
}

static void a_crumbling_roof_sinks_under_the_runner(void **)
{
    Game game = before_roof(ROOF_CRUMBLING, 40, 0);
    game.sites[ROOFS_BEHIND + 1].roof.right = 4 * EDGE;
    game.sites[ROOFS_BEHIND + 2].roof.left = 5 * EDGE;
    run_to(&game, EDGE);
    assert_int_equal(game_site_top(&game, game_site(&game) + 1), TOP);
    game_step(&game, BUTTON_PRESS);
    run_to(&game, 4 * EDGE);
    assert_int_equal(game.y, TOP - CRUMBLE_DEPTH);
    run_to(&game, 6 * EDGE);
    assert_int_equal(game.fate, FATE_CRUMBLED);
}

static void a_bomb_lands_in_good_time_and_kills_on_touch(void **)
{
    Game game;
    game_start(&game, 1);
    game.sites[ROOFS_BEHIND].roof =
        (Roof){.kind = ROOF_BOMBED, .right = 9 * EDGE, .top = TOP, .obstacle = 3 * EDGE};
    game.sites[ROOFS_BEHIND].entered = 1;
    assert_int_equal(fate_of_jump(game, 3 * EDGE - 30 * UNIT, BUTTON_PRESS), FATE_RUNNING);
    run_to(&game, 4 * EDGE);
    assert_int_equal(game.fate, FATE_BOMB);
    assert_in_range(game.ended - game_site(&game)->bombed - BOMB_FALL_TICKS, 120, 240);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sloppy_bot_survives_a_thousand_courses_in_every_style),
        cmocka_unit_test(a_bot_with_bad_timing_does_not_last),
        cmocka_unit_test(a_run_ends_at_the_finish),
        cmocka_unit_test(speed_rises_ever_more_slowly),
        cmocka_unit_test(every_special_comes_early_and_roofs_stay_in_sight),
        cmocka_unit_test(a_jump_lasts_as_long_as_the_button_is_held),
        cmocka_unit_test(a_jump_works_for_a_moment_past_the_edge),
        cmocka_unit_test(a_press_just_before_landing_jumps_again),
        cmocka_unit_test(a_crate_slows_for_a_while_and_can_be_hopped),
        cmocka_unit_test(a_runner_who_hits_every_crate_still_gets_across),
        cmocka_unit_test(coming_short_names_its_cause),
        cmocka_unit_test(a_crane_has_no_wall_below_it),
        cmocka_unit_test(a_corridor_has_a_window_to_aim_for_and_a_ceiling),
        cmocka_unit_test(a_crumbling_roof_sinks_under_the_runner),
        cmocka_unit_test(a_bomb_lands_in_good_time_and_kills_on_touch),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
