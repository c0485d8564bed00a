/* The 2D calls: what they paint, and that no number makes them stray. */
#include <float.h>
#include <limits.h>
#include <math.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/canvas/pen.h"
#include "tests/support/unit.h"

enum { COLS = 20, ROWS = 10, PIXELS = COLS * CELL_WIDTH * ROWS * CELL_HEIGHT, WHITE = 0xFFFFFF };

static const Sprite CORNER = SPRITE(2, "#+", "..");

static Canvas canvas;
static Pen pen;

static int start(void **)
{
    canvas_free(&canvas);
    if (!canvas_begin(&canvas, COLS, ROWS, (Look){COLORS_TRUE, GLYPHS_BLOCKS})) return 1;
    pen_start(&pen, &canvas);
    return 0;
}

static int finish(void **)
{
    canvas_free(&canvas);
    return 0;
}

static Color at(int x, int y)
{
    return canvas.pixels[y * canvas.width + x];
}

static int count(Color color)
{
    int found = 0;
    for (int i = 0; i < PIXELS; i++) found += canvas.pixels[i] == color;
    return found;
}

static void a_rectangle_is_filled_stroked_and_cleared_exactly(void **)
{
    pen_fill_rect(&pen, 12, 9, -10, -5);
    assert_int_equal(count(WHITE), 50);
    assert_true(at(2, 4) && at(11, 8));
    pen_text(&pen, 2, 4, "x");
    pen_clear_rect(&pen, 0, 0, 40, 40);
    assert_int_equal(count(0) + canvas.text[COLS + 1].letter, PIXELS);
    pen_stroke_rect(&pen, 2.5f, 2.5f, 10, 5);
    assert_int_equal(count(WHITE), 30);
}

static void transforms_compose_and_are_restored(void **)
{
    pen_restore(&pen);
    pen_save(&pen);
    pen_scale(&pen, 2, 3);
    pen_translate(&pen, 5, 5);
    pen.style.fill = 0x123456;
    for (int i = 0; i < 2 * PEN_SAVES_MAX; i++) pen_save(&pen);
    for (int i = 0; i < 2 * PEN_SAVES_MAX; i++) pen_restore(&pen);
    pen_fill_rect(&pen, 0, 0, 1, 1);
    pen_restore(&pen);
    pen_pixel(&pen, 1.9f, 1);
    assert_int_equal(count(0x123456), 6);
    assert_true(at(10, 15) && at(11, 17) && at(1, 1) == WHITE && count(WHITE) == 1);
}

static void an_arc_the_other_way_round_cuts_a_hole(void **)
{
    pen_arc(&pen, 20, 20, 16, 0, 2 * M_PI, false);
    pen_close_path(&pen);
    pen_arc(&pen, 20, 20, 8, 0, 2 * M_PI, true);
    pen_fill(&pen);
    assert_in_range(count(WHITE), 590, 615);
    assert_false(at(20, 20));
}

static void arcs_run_clockwise_from_the_right(void **)
{
    pen_move_to(&pen, 20, 20);
    pen_arc(&pen, 20, 20, 16, 0, M_PI / 2, false);
    pen_fill(&pen);
    assert_true(at(25, 25) && !at(15, 25) && !at(25, 15));
    pen_begin_path(&pen);
    pen_move_to(&pen, 20, 20);
    pen_arc(&pen, 20, 20, 16, 0, M_PI / 2, true);
    pen_fill(&pen);
    assert_in_range(count(WHITE), 790, 820);
}

static void a_translucent_line_is_even_where_it_crosses_itself(void **)
{
    pen.style.alpha = 0.5f;
    pen.style.line_width = 4;
    pen_move_to(&pen, 5, 5);
    pen_line_to(&pen, 35, 35);
    pen_line_to(&pen, 35, 5);
    pen_line_to(&pen, 5, 35);
    pen_close_path(&pen);
    pen_stroke(&pen);
    assert_true(at(20, 20) && at(3, 20) && at(6, 20) && !at(7, 20));
    assert_int_equal(count(0x7F7F7F) + count(0), PIXELS);
}

static void a_hairline_has_no_gap_at_any_slope(void **)
{
    pen.style.line_width = 0;
    for (int rise = 0; rise < 39; rise++) {
        pen_clear_rect(&pen, 0, 0, 40, 40);
        pen_stroke_line(&pen, 0, 1, 40, 1 + rise);
        for (int x = 0; x < 40; x++) {
            Color column = 0;
            for (int y = 0; y < 40; y++) column |= at(x, y);
            assert_true(column);
        }
    }
}

static void a_dotted_pen_paints_whole_dots(void **)
{
    canvas.look.glyphs = GLYPHS_HALF;
    pen.style.dotted = true;
    pen_fill_circle(&pen, 17.3f, 20.6f, 11);
    assert_true(at(17, 20));
    for (int i = 0; i < PIXELS; i++)
        assert_int_equal(at(i % 40, i / 40), at(i % 40 & -2, i / 40 & -2));
}

static void sprites_and_text_follow_the_transform(void **)
{
    pen_translate(&pen, 10, 8);
    pen_scale(&pen, 4, 4);
    pen.style.stroke = 0xFF0000;
    pen.style.align = ALIGN_RIGHT;
    pen_sprite(&pen, &CORNER, 0, 0, 0, 2, 2);
    pen_text(&pen, 1, 1, "%d", 42);
    assert_true(at(10, 8) == WHITE && at(17, 11) == 0xFF0000 && count(0) == PIXELS - 32);
    assert_int_equal(canvas.text[3 * COLS + 6].letter, '2');
}

static void vast_shapes_are_clipped_not_bent(void **)
{
    pen_stroke_line(&pen, -1e9f, -1e9f, 1e9f, 1e9f);
    assert_true(at(0, 0) && at(39, 39) && count(WHITE) == 40);
    pen_fill_circle(&pen, 0, 0, FLT_MAX);
    assert_int_equal(count(WHITE), PIXELS);
}

static void a_call_with_a_number_that_is_not_finite_does_nothing(void **)
{
    pen_scale(&pen, NAN, 2);
    pen_translate(&pen, 3, INFINITY);
    pen_fill_rect(&pen, 0, 0, INFINITY, 9);
    pen_fill_circle(&pen, 9, 9, NAN);
    pen_stroke_line(&pen, 0, 0, 9, NAN);
    pen_pixel(&pen, 5, 5);
    assert_true(at(5, 5) && count(WHITE) == 1);
}

static void a_path_says_when_it_is_full(void **)
{
    for (int i = 0; i <= PATH_POINTS_MAX; i++) {
        assert_false(pen.path.overflowed);
        pen_line_to(&pen, i % 40, i % 2 * 40);
    }
    pen_stroke(&pen);
    assert_true(pen.path.overflowed && count(WHITE));
}

static float wild(Random *random)
{
    static const float SIZES[] = {0,    FLT_MIN, 0.5f,           1,     7,       25,       40,
                                  7e4f, 2e7f,    (float)INT_MAX, 1e20f, FLT_MAX, INFINITY, NAN};
    return SIZES[random_next(random) % COUNT_OF(SIZES)] * (random_next(random) % 3 ? 1 : -1);
}

/* The sanitizers see the rest: memory before the canvas, and numbers that overflow an int. */
static void no_number_writes_outside_the_canvas(void **)
{
    Random random = random_start(8, 0);
    for (int round = 0; round < 40000; round++) {
        float x = wild(&random), y = wild(&random), u = wild(&random), v = wild(&random);
        if (round % 4 == 0) pen_start(&pen, &canvas);
        if (round % 5 == 0) pen_translate(&pen, wild(&random), wild(&random));
        if (round % 7 == 0) pen_scale(&pen, wild(&random), wild(&random));
        pen.style.line_width = wild(&random);
        pen.style.alpha = wild(&random);
        pen.style.dotted = round % 3;
        pen_clear_rect(&pen, v, u, y, x);
        pen_fill_rect(&pen, x, y, u, v);
        pen_stroke_rect(&pen, y, x, u, v);
        pen_pixel(&pen, x, y);
        pen_sprite(&pen, &CORNER, 0, x, y, u, v);
        pen_text(&pen, u, v, "text");
        pen_line_to(&pen, u, v);
        if (round % 11 == 0) pen_arc(&pen, x, y, u, v, wild(&random), round % 2);
        pen_fill(&pen);
        pen_stroke(&pen);
    }
    for (int i = 0; i < CANVAS_SLACK; i++) assert_int_equal(canvas.pixels[PIXELS + i], 0);
}

#define PEN_TEST(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PEN_TEST(a_rectangle_is_filled_stroked_and_cleared_exactly),
        PEN_TEST(transforms_compose_and_are_restored),
        PEN_TEST(an_arc_the_other_way_round_cuts_a_hole),
        PEN_TEST(arcs_run_clockwise_from_the_right),
        PEN_TEST(a_translucent_line_is_even_where_it_crosses_itself),
        PEN_TEST(a_hairline_has_no_gap_at_any_slope),
        PEN_TEST(a_dotted_pen_paints_whole_dots),
        PEN_TEST(sprites_and_text_follow_the_transform),
        PEN_TEST(vast_shapes_are_clipped_not_bent),
        PEN_TEST(a_call_with_a_number_that_is_not_finite_does_nothing),
        PEN_TEST(a_path_says_when_it_is_full),
        PEN_TEST(no_number_writes_outside_the_canvas),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
