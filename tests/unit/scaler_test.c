#include "server/media/scaler.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/random.h"
#include "tests/support/unit.h"

static Scaler scaler;
static Canvas canvas;

static void paint(const uint8_t *rgb, int width, int height, int cols, int rows)
{
    assert_true(canvas_begin(&canvas, cols, rows, (Look){}));
    assert_true(scaler_paint(&scaler, rgb, width, height, &canvas));
}

static void a_picture_of_the_right_size_or_a_multiple_comes_out_exactly(void **)
{
    enum { WIDTH = 6, HEIGHT = 8 };
    for (int times = 1; times <= 7; times++) {
        uint8_t *rgb = malloc(3 * WIDTH * HEIGHT * times * times);
        for (int i = 0; i < 3 * WIDTH * HEIGHT * times * times; i++) {
            int x = i / 3 % (WIDTH * times) / times, y = i / 3 / (WIDTH * times) / times;
            rgb[i] = (uint8_t)(random_mix(y * WIDTH + x) >> (16 - 8 * (i % 3)));
        }
        paint(rgb, WIDTH * times, HEIGHT * times, WIDTH / CELL_WIDTH, HEIGHT / CELL_HEIGHT);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_int_equal(canvas.pixels[i], random_mix(i) & COLOR_BITS);
        free(rgb);
    }
}

static void a_flat_colour_stays_itself_between_any_sizes(void **)
{
    Random random = random_start(1, 0);
    for (int round = 0; round < 500; round++) {
        int most = round % 2 ? 9 : 300;
        int width = random_between(&random, 1, most), height = random_between(&random, 1, most);
        uint8_t *rgb = malloc(3 * (size_t)width * height);
        for (int i = 0; i < width * height; i++) memcpy(rgb + 3 * i, (uint8_t[]){255, 77, 1}, 3);
        paint(rgb, width, height, random_between(&random, 1, 40), random_between(&random, 1, 20));
        for (int i = 0; i < canvas.width * canvas.height; i++)
            assert_int_equal(canvas.pixels[i], color_rgb(255, 77, 1));
        free(rgb);
    }
}

static void fine_detail_shrinks_to_grey_and_not_to_stripes(void **)
{
    enum { SIDE = 101 };
    static uint8_t checks[SIDE * SIDE * 3];
    for (size_t i = 0; i < sizeof checks; i++) checks[i] = i / 3 % 2 ? 255 : 0;
    paint(checks, SIDE, SIDE, 8, 4);
    for (int i = 0; i < canvas.width * canvas.height; i++)
        assert_in_range(color_green(canvas.pixels[i]), 124, 131);
}

static void a_small_picture_grows_into_a_ramp_and_not_into_steps(void **)
{
    paint((uint8_t[]){0, 0, 0, 240, 0, 0}, 2, 1, 4, 1);
    const int ramp[] = {0, 0, 30, 90, 150, 210, 240, 240};
    for (size_t x = 0; x < sizeof ramp / sizeof *ramp; x++)
        assert_int_equal(color_red(canvas.pixels[x]), ramp[x]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_of_the_right_size_or_a_multiple_comes_out_exactly),
        cmocka_unit_test(a_flat_colour_stays_itself_between_any_sizes),
        cmocka_unit_test(fine_detail_shrinks_to_grey_and_not_to_stripes),
        cmocka_unit_test(a_small_picture_grows_into_a_ramp_and_not_into_steps),
    };
    int failures = cmocka_run_group_tests(tests, nullptr, nullptr);
    scaler_free(&scaler);
    canvas_free(&canvas);
    return failures;
}
