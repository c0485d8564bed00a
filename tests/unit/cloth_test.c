/* The cloth: it holds in any wind, gives way to hand and blade, and never blows up. */
#include <math.h>

#include "common/base/random.h"
#include "common/scenes/cloth/fabric.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"

enum { ALL_THREADS = 2 * FABRIC_KNOTS - FABRIC_COLS - FABRIC_ROWS };

static Fabric fabric;

static void hang(float wind)
{
    fabric = (Fabric){.wind = wind};
    fabric_hang(&fabric);
}

static void wait_ticks(int ticks)
{
    while (ticks--) fabric_step(&fabric);
}

static int threads(void)
{
    int count = 0;
    for (int i = 0; i < FABRIC_KNOTS; i++)
        count += fabric.knots[i].threads[THREAD_ACROSS] + fabric.knots[i].threads[THREAD_DOWN];
    return count;
}

static void a_gale_lifts_it_but_does_not_tear_it(void **)
{
    hang(17);
    float highest = ROOM_HEIGHT;
    for (int second = 0; second < 130; second++) {
        wait_ticks(TICKS_PER_SECOND);
        highest = fminf(highest, fabric.knots[FABRIC_KNOTS - 1].at.y);
    }
    assert_int_equal(threads(), ALL_THREADS);
    assert_true(highest < FABRIC_TOP + FABRIC_ROWS * 0.75f);
}

static void a_gentle_pull_moves_it_and_a_hard_one_tears_it(void **)
{
    hang(0);
    fabric_hold(&fabric, (Point){22, 19, 0}, true);
    for (int tick = 0; tick < 100; tick++) {
        fabric.aim.x -= 0.04f;
        fabric.aim.y -= 0.06f;
        wait_ticks(1);
    }
    assert_int_equal(threads(), ALL_THREADS);
    assert_true(fabric.knots[16 * FABRIC_COLS + 15].at.y < 14);
    fabric.aim = (Point){-20, ROOM_HEIGHT, 0};
    wait_ticks(TICKS_PER_SECOND);
    assert_true(threads() < ALL_THREADS);
}

static void what_is_cut_off_falls_to_the_floor(void **)
{
    hang(0);
    fabric_cut(&fabric, (Point){0, 10.3f, 0}, (Point){ROOM_WIDTH, 10.3f, 0});
    wait_ticks(8 * TICKS_PER_SECOND);
    assert_true(fabric.knots[FABRIC_KNOTS - 1].at.y > ROOM_HEIGHT - 1);
    assert_true(fabric.knots[3 * FABRIC_COLS].at.y < 10);
}

static void no_yanking_sends_a_knot_out_of_the_room(void **)
{
    Random random = random_start(3, 0);
    for (int round = 0; round < 300; round++) {
        if (round % 30 == 0) hang(17);
        fabric_hold(&fabric,
                    fabric_seen(fabric.knots[random_between(&random, 0, FABRIC_KNOTS - 1)].at),
                    true);
        fabric.aim = (Point){random_between(&random, -ROOM_WIDTH, 2 * ROOM_WIDTH),
                             random_between(&random, -ROOM_HEIGHT, ROOM_HEIGHT), 0};
        wait_ticks(random_between(&random, 1, 60));
        for (int i = 0; i < FABRIC_KNOTS; i++) {
            Point at = fabric.knots[i].at;
            assert_true(fabsf(at.x) + fabsf(at.y) + fabsf(at.z) < 4 * ROOM_WIDTH);
        }
    }
}

/* Of a column of cells, in plain ASCII. */
static int covered_rows(Rig *rig, int cols, int rows)
{
    rig_step(rig, 4 * TICKS_PER_SECOND);
    rig_draw(rig, cols, rows, (Look){COLORS_NONE, GLYPHS_ASCII});
    int count = 0;
    for (int row = rows * 9 / 20; row < rows * 13 / 20; row++)
        count += rig->canvas.text[row * cols + cols / 2].letter != ' ';
    return count;
}

static void open_in_calm(Rig *rig)
{
    rig_open(rig, "cloth", "1");
    rig_press(rig, 'f');
    rig_press(rig, 'f');
}

static void the_right_button_cuts_where_it_points_at_any_size(void **)
{
    for (int cols = 40; cols <= 400; cols += 120) {
        int rows = cols * 3 / 10;
        Rig rig;
        open_in_calm(&rig);
        assert_true(covered_rows(&rig, cols, rows));
        rig_event(&rig, (InputEvent){.key = KEY_MOUSE_RIGHT, .row = rows / 4});
        rig_event(&rig,
                  (InputEvent){
                      .key = KEY_MOUSE_RIGHT, .action = INPUT_MOVE, .col = cols, .row = rows / 4});
        assert_false(covered_rows(&rig, cols, rows));
        rig_free(&rig);
    }
}

static void the_keys_cut_mend_and_pause(void **)
{
    Rig rig;
    open_in_calm(&rig);
    for (const char *key = "wwwwwaaaaaaaaaaaaaaaaaax"; *key; key++) rig_press(&rig, (uint32_t)*key);
    for (int i = 0; i < ROOM_WIDTH; i++) rig_press(&rig, KEY_RIGHT);
    assert_false(covered_rows(&rig, 120, 40));
    rig_press(&rig, 'R');
    assert_true(covered_rows(&rig, 120, 40));
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gale_lifts_it_but_does_not_tear_it),
        cmocka_unit_test(a_gentle_pull_moves_it_and_a_hard_one_tears_it),
        cmocka_unit_test(what_is_cut_off_falls_to_the_floor),
        cmocka_unit_test(no_yanking_sends_a_knot_out_of_the_room),
        cmocka_unit_test(the_right_button_cuts_where_it_points_at_any_size),
        cmocka_unit_test(the_keys_cut_mend_and_pause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
