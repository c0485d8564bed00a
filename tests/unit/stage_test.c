/* The keys and overlays that every scene shares. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/stage/menu.h"
#include "common/stage/stage.h"
#include "tests/support/spy_scene.h"
#include "tests/support/unit.h"

static const Look DETECTED = {.colors = COLORS_TRUE, .glyphs = GLYPHS_BLOCKS};

static int open_stage(void **state)
{
    spy = (Spy){};
    *state = stage_create();
    return !stage_open(*state, &SPY_SCENE, (SceneSetup){.seed = {.text = "lagoon"}});
}

static int close_stage(void **state)
{
    stage_destroy(*state);
    return 0;
}

static void press(Stage *stage, uint32_t key)
{
    stage_event(stage, &(InputEvent){.key = key});
}

static void type(Stage *stage, const char *keys)
{
    for (; *keys; keys++) press(stage, (uint32_t)*keys);
}

static bool has_text(const Canvas *canvas, const char *text)
{
    size_t cells = (size_t)canvas->cols * canvas->rows;
    char *letters = malloc(cells);
    for (size_t i = 0; i < cells; i++) letters[i] = canvas->text[i].letter;
    bool found = memmem(letters, cells, text, strlen(text));
    free(letters);
    return found;
}

static bool shows_at(Stage *stage, int cols, int rows, const char *text)
{
    Canvas canvas = {};
    assert_true(canvas_begin(&canvas, cols, rows, stage_look(stage, DETECTED)));
    stage_draw(stage, &canvas);
    bool found = has_text(&canvas, text);
    canvas_free(&canvas);
    return found;
}

static bool shows(Stage *stage, const char *text)
{
    return shows_at(stage, 80, 24, text);
}

static void q_leaves_from_the_scene_the_help_and_the_menu(void **state)
{
    const char *const ways[] = {"q", "?q", "\tQ"};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        type(*state, ways[i]);
        assert_true(stage_take_wishes(*state).leave);
    }
    assert_int_equal(spy.events, 0);
}

static void letters_are_text_while_typing_but_control_c_and_d_still_leave(void **state)
{
    spy.status.typing = true;
    type(*state, "qnpi?");
    assert_int_equal(spy.events, 5);
    assert_false(stage_take_wishes(*state).leave);
    for (uint32_t key = 'c'; key <= 'd'; key++) {
        stage_event(*state, &(InputEvent){.key = key, .control = true});
        assert_true(stage_take_wishes(*state).leave);
    }
}

static void escape_closes_an_overlay_and_never_leaves(void **state)
{
    type(*state, "?");
    assert_true(shows(*state, "peek"));
    type(*state, "\033");
    assert_false(shows(*state, "peek"));
    type(*state, "\t");
    assert_true(shows(*state, "glyphs"));
    type(*state, "\033\033\033");
    assert_false(shows(*state, "glyphs"));
    assert_false(stage_take_wishes(*state).leave);
}

static void the_seed_stays_on_screen_after_the_reminder_fades(void **state)
{
    spy.status.still = true;
    assert_true(shows(*state, "Tab menu"));
    assert_false(stage_is_still(*state));
    stage_advance(*state, 10 * TICKS_PER_SECOND);
    assert_false(shows(*state, "Tab menu"));
    assert_true(shows(*state, "seed lagoon"));
    assert_true(stage_is_still(*state));
}

static void n_asks_for_a_fresh_seed(void **state)
{
    type(*state, "n");
    StageWishes wishes = stage_take_wishes(*state);
    assert_ptr_equal(wishes.open, &SPY_SCENE);
    assert_true(wishes.fresh_seed);
}

static void the_menu_opens_another_scene(void **state)
{
    type(*state, "\t");
    for (int i = 0; i < SCENE_COUNT; i++) assert_true(shows(*state, SCENES[i]->title));
    press(*state, KEY_UP);
    type(*state, "\r");
    assert_ptr_equal(stage_take_wishes(*state).open, SCENES[SCENE_COUNT - 2]);
}

static void the_menu_shows_the_seed_only_where_it_goes_along(void **)
{
    const SceneType *fly = scene_find("fly", &(Error){});
    Canvas canvas = {};
    for (int i = 0; i < SCENE_COUNT; i++) {
        Menu menu = {};
        Preview preview = {.type = &SPY_SCENE};
        menu_open(&menu, fly, (Seed){.text = "lagoon"});
        menu.cursor = i;
        assert_true(canvas_begin(&canvas, 80, 24, DETECTED));
        menu_draw(&menu, &preview, &canvas);
        preview_close(&preview);
        assert_int_equal(has_text(&canvas, "lagoon"), SCENES[i]->needs_world);
        assert_string_equal(menu_press(&menu, KEY_ENTER).seed.text,
                            SCENES[i]->needs_world ? "lagoon" : "");
    }
    canvas_free(&canvas);
}

static void the_menu_takes_a_typed_seed_with_a_q_in_it(void **state)
{
    type(*state, "\ts\rQuays\177\r");
    StageWishes wishes = stage_take_wishes(*state);
    assert_false(wishes.leave);
    assert_ptr_equal(wishes.open, &SPY_SCENE);
    assert_string_equal(wishes.seed.text, "quay");
}

static void a_word_on_the_seeds_row_is_a_seed_with_no_enter_before_it(void **state)
{
    static const char *const WORDS[] = {"quest", "sunset", "new moon", "wales", "isle", "area51"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        type(*state, "\t");
        press(*state, KEY_DOWN);
        type(*state, WORDS[i]);
        type(*state, "\r");
        StageWishes wishes = stage_take_wishes(*state);
        assert_false(wishes.leave || wishes.fresh_seed);
        assert_string_equal(wishes.seed.text, WORDS[i]);
    }
}

static void the_menu_overrides_colours_and_glyphs_apart(void **state)
{
    type(*state, "\tsssa");
    assert_int_equal(stage_look(*state, DETECTED).glyphs, GLYPHS_OCTANTS);
    assert_int_equal(stage_look(*state, DETECTED).colors, COLORS_TRUE);
    type(*state, "dwd");
    assert_int_equal(stage_look(*state, DETECTED).glyphs, GLYPHS_BLOCKS);
    assert_int_equal(stage_look(*state, DETECTED).colors, COLORS_NONE);
}

static void an_overlay_pauses_a_game_but_not_a_view(void **state)
{
    type(*state, "\t");
    stage_advance(*state, 5);
    spy.status.playing = true;
    stage_advance(*state, 7);
    assert_int_equal(spy.steps, 5);
}

static void only_releases_reach_a_scene_under_an_overlay(void **state)
{
    type(*state, "\tx");
    stage_event(*state, &(InputEvent){.key = 'x', .action = INPUT_RELEASE});
    assert_int_equal(spy.events, 1);
}

static void i_shows_the_figures(void **state)
{
    stage_set_figures(*state, (Figures){.fps = 29, .kbit_per_second = 812, .round_trip_ms = 47});
    type(*state, "i");
    assert_true(shows(*state, "29 frames/s") && shows(*state, "812 kbit/s"));
    assert_true(shows(*state, "47 ms") && shows(*state, "80x24 blocks"));
}

static void the_menus_cursor_is_in_view_on_the_smallest_screen(void **state)
{
    type(*state, "\t");
    for (int row = 0; row < SCENE_COUNT + 3; row++) {
        assert_true(shows_at(*state, 20, 8, "> "));
        press(*state, KEY_DOWN);
    }
}

static void move_to(Stage *stage, const char *scene)
{
    char row[32];
    snprintf(row, sizeof row, "> %s ", scene);
    while (!shows(stage, row)) press(stage, KEY_DOWN);
}

static void the_menu_describes_a_scene_and_gives_its_command(void **state)
{
    type(*state, "\t");
    move_to(*state, "snake");
    assert_true(shows(*state, "Every apple") && shows(*state, "$ ttyscape play snake"));
    stage_set_ssh_port(*state, "2222");
    assert_true(shows(*state, "$ ssh -p 2222 snake@THIS-HOST"));
}

static void a_preview_plays_for_a_while_and_needs_no_new_world(void **state)
{
    spy.status.still = true;
    stage_advance(*state, 10 * TICKS_PER_SECOND);
    type(*state, "\t");
    move_to(*state, "fly");
    assert_true(stage_is_still(*state));
    move_to(*state, "cloth");
    assert_false(stage_is_still(*state));
    stage_advance(*state, 30 * TICKS_PER_SECOND);
    assert_true(stage_is_still(*state));
    assert_null(stage_take_wishes(*state).open);
    assert_int_equal(stage_outbox(*state)->count, 0);
}

static void a_game_may_skip_frames_unless_the_menu_is_open(void **state)
{
    spy.status = (SceneStatus){.playing = true, .still_ticks = 9};
    assert_int_equal(stage_still_ticks(*state), 9);
    type(*state, "\t");
    assert_int_equal(stage_still_ticks(*state), 0);
}

static void p_pauses_and_the_keys_that_only_resume_are_kept_from_the_scene(void **state)
{
    for (const char *key = "P \rx"; *key; key++) {
        spy.steps = 0;
        type(*state, "p");
        stage_advance(*state, 5);
        assert_true(shows(*state, "paused") && stage_is_still(*state));
        press(*state, (uint32_t)*key);
        stage_advance(*state, 3);
        assert_int_equal(spy.steps, 3);
        assert_int_equal(spy.events, *key == 'x');
    }
}

static void a_still_scene_has_nothing_to_pause(void **state)
{
    spy.status.still = true;
    type(*state, "p");
    assert_false(shows(*state, "paused"));
}

static void keys_after_the_menus_enter_go_to_the_new_scene(void **state)
{
    type(*state, "\tw\rxyp");
    assert_non_null(stage_take_wishes(*state).open);
    stage_advance(*state, 5);
    type(*state, "pz");
    assert_int_equal(spy.events, 0);
    assert_true(stage_open(*state, &SPY_SCENE, (SceneSetup){}));
    type(*state, "x");
    assert_int_equal(spy.events, 4);
}

static void keys_go_to_the_old_scene_after_all_if_no_other_opens(void **state)
{
    type(*state, "nxy");
    stage_advance(*state, TICKS_PER_SECOND);
    type(*state, "z");
    assert_int_equal(spy.events, 3);
}

static void a_help_that_is_cut_short_scrolls(void **state)
{
    type(*state, "?");
    assert_true(shows_at(*state, 20, 6, "peek") && !shows_at(*state, 20, 6, "q  "));
    type(*state, "sssss");
    assert_true(!shows_at(*state, 20, 6, "peek") && shows_at(*state, 20, 6, "leave"));
    assert_true(shows(*state, "peek"));
    type(*state, "s");
    assert_false(shows(*state, "peek"));
}

static void news_of_a_late_save_waits_for_the_menu_to_close(void **state)
{
    type(*state, "\t");
    stage_reply(*state, &(Reply){.kind = REPLY_CAUGHT_UP, .ok = true});
    stage_advance(*state, 60 * TICKS_PER_SECOND);
    type(*state, "\033");
    assert_true(shows(*state, "Your score is saved now"));
}

#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, open_stage, close_stage)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(q_leaves_from_the_scene_the_help_and_the_menu),
        STAGE_TEST(letters_are_text_while_typing_but_control_c_and_d_still_leave),
        STAGE_TEST(escape_closes_an_overlay_and_never_leaves),
        STAGE_TEST(the_seed_stays_on_screen_after_the_reminder_fades),
        STAGE_TEST(n_asks_for_a_fresh_seed),
        STAGE_TEST(the_menu_opens_another_scene),
        cmocka_unit_test(the_menu_shows_the_seed_only_where_it_goes_along),
        STAGE_TEST(the_menu_takes_a_typed_seed_with_a_q_in_it),
        STAGE_TEST(a_word_on_the_seeds_row_is_a_seed_with_no_enter_before_it),
        STAGE_TEST(the_menu_overrides_colours_and_glyphs_apart),
        STAGE_TEST(an_overlay_pauses_a_game_but_not_a_view),
        STAGE_TEST(only_releases_reach_a_scene_under_an_overlay),
        STAGE_TEST(i_shows_the_figures),
        STAGE_TEST(news_of_a_late_save_waits_for_the_menu_to_close),
        STAGE_TEST(the_menus_cursor_is_in_view_on_the_smallest_screen),
        STAGE_TEST(the_menu_describes_a_scene_and_gives_its_command),
        STAGE_TEST(a_preview_plays_for_a_while_and_needs_no_new_world),
        STAGE_TEST(a_game_may_skip_frames_unless_the_menu_is_open),
        STAGE_TEST(p_pauses_and_the_keys_that_only_resume_are_kept_from_the_scene),
        STAGE_TEST(a_help_that_is_cut_short_scrolls),
        STAGE_TEST(a_still_scene_has_nothing_to_pause),
        STAGE_TEST(keys_after_the_menus_enter_go_to_the_new_scene),
        STAGE_TEST(keys_go_to_the_old_scene_after_all_if_no_other_opens),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
