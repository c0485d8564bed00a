#include "common/scenes/table.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

enum { SECOND = TICKS_PER_SECOND };

static void open_fly(Rig *rig, bool unattended)
{
    Error error;
    *rig = (Rig){.type = scene_find("fly", &error)};
    rig->scene = rig->type->create(&(SceneSetup){.world = worlds_get(0),
                                                 .unattended = unattended,
                                                 .isa = isa_best(),
                                                 .outbox = &rig->outbox});
    assert_non_null(rig->scene);
}

static uint64_t picture(Rig *rig)
{
    rig_draw(rig, 80, 24, (Look){COLORS_TRUE, GLYPHS_BLOCKS});
    uint64_t sum = 0;
    for (int i = 0; i < rig->canvas.width * rig->canvas.height; i++)
        sum = sum * 31 + rig->canvas.pixels[i];
    return sum;
}

/* In the top row, which is the instruments'. */
static int letters(Rig *rig, int cols, int rows)
{
    rig_draw(rig, cols, rows, (Look){COLORS_TRUE, GLYPHS_BLOCKS});
    int count = 0;
    for (int cell = 0; cell < cols; cell++) count += rig->canvas.text[cell].letter != 0;
    return count;
}

static void the_hud_names_the_world_fades_and_returns_for_a_key(void **)
{
    Rig rig;
    open_fly(&rig, false);
    assert_true(rig_shows(&rig, "autopilot"));
    assert_true(rig_shows(&rig, world_climate_name(worlds_get(0))));
    assert_true(rig_shows(&rig, world_hour_name(worlds_get(0))));
    rig_step(&rig, 5 * SECOND);
    assert_int_equal(letters(&rig, 120, 40), 0);

    rig_press(&rig, KEY_LEFT);
    rig_step(&rig, 5 * SECOND);
    assert_true(rig_shows(&rig, "manual"));
    rig_step(&rig, 2 * SECOND);
    assert_true(rig_shows(&rig, "autopilot"));
    rig_step(&rig, 4 * SECOND);
    assert_int_equal(letters(&rig, 120, 40), 0);
    rig_free(&rig);
}

static void an_unattended_flight_has_no_hud(void **)
{
    Rig rig;
    open_fly(&rig, true);
    assert_int_equal(letters(&rig, 120, 40), 0);
    rig_free(&rig);
}

static void a_pause_holds_the_picture_until_a_key(void **)
{
    static const uint32_t RESUMING_KEYS[] = {' ', 'p', KEY_LEFT};
    Rig rig;
    open_fly(&rig, false);
    for (int i = 0; i < 3; i++) {
        rig_press(&rig, ' ');
        rig_event(&rig, (InputEvent){.key = ' ', .action = INPUT_REPEAT});
        uint64_t held = picture(&rig);
        rig_step(&rig, 10 * SECOND);
        assert_true(rig.type->status(rig.scene).still);
        assert_true(rig.type->status(rig.scene).paused);
        assert_int_equal(picture(&rig), held);

        rig_press(&rig, RESUMING_KEYS[i]);
        rig_step(&rig, 4);
        assert_false(rig.type->status(rig.scene).still);
        assert_int_not_equal(picture(&rig), held);
    }
    rig_free(&rig);
}

static void drawing_and_idle_keys_leave_the_flight_as_it_is(void **)
{
    Rig watched, unwatched;
    open_fly(&watched, false);
    open_fly(&unwatched, false);
    for (int second = 0; second < 10; second++) {
        rig_step(&watched, SECOND);
        rig_press(&watched, 'x');
        rig_event(&watched, (InputEvent){.key = 'a', .control = true});
        rig_event(&watched, (InputEvent){.key = KEY_LEFT, .action = INPUT_RELEASE});
        letters(&watched, 20 + second, 8);
    }
    rig_step(&unwatched, 10 * SECOND);
    assert_int_equal(picture(&watched), picture(&unwatched));
    rig_free(&watched);
    rig_free(&unwatched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hud_names_the_world_fades_and_returns_for_a_key),
        cmocka_unit_test(an_unattended_flight_has_no_hud),
        cmocka_unit_test(a_pause_holds_the_picture_until_a_key),
        cmocka_unit_test(drawing_and_idle_keys_leave_the_flight_as_it_is),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
