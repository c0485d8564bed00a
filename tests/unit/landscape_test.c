#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/fly/aircraft.h"
#include "common/scenes/fly/opening.h"
#include "common/world/maps.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

enum { SEEDS = 6, COLS = 120, ROWS = 40 };
enum { WIDTH = COLS * CELL_WIDTH, PIXELS = WIDTH * ROWS * CELL_HEIGHT };

static const int SIZES[][2] = {{1, 1},   {3, 2},   {1, 60},   {400, 1},  {20, 8},
                               {61, 17}, {400, 8}, {20, 120}, {121, 41}, {400, 120}};

static const Look BEST = {COLORS_TRUE, GLYPHS_OCTANTS}, BLOCKS = {COLORS_TRUE, GLYPHS_BLOCKS};

typedef struct {
    Color pixels[PIXELS];
} Picture;

static Picture pictures[3];

static void take(Picture *picture, const World *world, Camera camera, Look look, Isa isa)
{
    Canvas canvas = {};
    assert_true(canvas_begin(&canvas, COLS, ROWS, look));
    landscape_draw(&canvas, world, &camera, isa);
    memcpy(picture->pixels, canvas.pixels, sizeof picture->pixels);
    canvas_free(&canvas);
}

/* The mean over pixels, in steps of brightness. */
static float difference(const Picture *a, const Picture *b)
{
    int sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += abs(color_luma(a->pixels[i]) - color_luma(b->pixels[i]));
    return (float)sum / PIXELS;
}

static Camera any_camera(const World *world, Random *random)
{
    Camera camera = {};
    camera.x = random_unit(random) * WORLD_SIZE;
    camera.y = random_unit(random) * WORLD_SIZE;
    float low = aircraft_floor(world, camera.x, camera.y, 0) + AIRCRAFT_CLEARANCE;
    camera.altitude = lerp(low, AIRCRAFT_CEILING, powf(random_unit(random), 4));
    camera.heading = random_unit(random) * 2 * (float)M_PI;
    camera.pitch = random_unit(random) * 1.6f - 0.8f;
    camera.roll = random_unit(random) * 0.8f - 0.4f;
    camera.flown = random_unit(random) * WORLD_SIZE;
    return camera;
}

/* The canvas and its scratch start out as different rubbish each time. */
static void draw_over_rubbish(Canvas *canvas, int rubbish, const World *world, Camera camera,
                              Isa isa)
{
    memset(canvas->pixels, rubbish, sizeof(Color) * canvas->width * canvas->height);
    if (canvas->scratch) memset(canvas->scratch, rubbish, canvas->scratch_size);
    landscape_draw(canvas, world, &camera, isa);
}

static void every_pixel_is_painted_at_any_size_from_anywhere(void **)
{
    Random random = random_start(1, 0);
    for (size_t round = 0; round < 8 * COUNT_OF(SIZES); round++) {
        const int *size = SIZES[round % COUNT_OF(SIZES)];
        const World *world = worlds_get(random_between(&random, 0, SEEDS - 1));
        Camera camera = any_camera(world, &random);
        Isa isa = (Isa)random_between(&random, 0, (int)isa_best());
        Look look = {(ColorDepth)random_between(&random, 0, COLORS_COUNT - 1),
                     round / COUNT_OF(SIZES) % 2 ? GLYPHS_OCTANTS : GLYPHS_BLOCKS};
        Canvas first = {}, second = {};
        assert_true(canvas_begin(&first, size[0], size[1], look));
        assert_true(canvas_begin(&second, size[0], size[1], look));
        draw_over_rubbish(&first, 0x7B, world, camera, isa);
        draw_over_rubbish(&second, 0, world, camera, isa);
        draw_over_rubbish(&second, 0xFF, world, camera, isa);
        for (int i = 0; i < first.width * first.height; i++)
            if (first.pixels[i] != second.pixels[i] || first.pixels[i] > COLOR_BITS)
                fail_msg("pixel %d at %dx%d", i, size[0], size[1]);
        canvas_free(&first);
        canvas_free(&second);
    }
}

/* Under ceilings that are out of reach, no slice is passed over. */
static void passing_over_near_ground_changes_no_pixel(void **)
{
    static World lofty;
    Random random = random_start(2, 0);
    Canvas quick = {}, thorough = {};
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        lofty = *world;
        memset(lofty.ceilings, INT8_MAX, sizeof lofty.ceilings);
        for (size_t round = 0; round < 4 * COUNT_OF(SIZES); round++) {
            const int *size = SIZES[round % COUNT_OF(SIZES)];
            Camera camera = any_camera(world, &random);
            Isa isa = (Isa)random_between(&random, 0, (int)isa_best());
            Look look = random_next(&random) % 2 ? BEST : BLOCKS;
            assert_true(canvas_begin(&quick, size[0], size[1], look));
            assert_true(canvas_begin(&thorough, size[0], size[1], look));
            landscape_draw(&quick, world, &camera, isa);
            landscape_draw(&thorough, &lofty, &camera, isa);
            if (memcmp(quick.pixels, thorough.pixels, sizeof(Color) * quick.width * quick.height) !=
                0)
                fail_msg("seed %d at %dx%d", seed, size[0], size[1]);
        }
    }
    canvas_free(&quick);
    canvas_free(&thorough);
}

static void the_instruction_sets_draw_nearly_the_same_picture(void **)
{
    if (isa_best() == ISA_BASELINE) skip();
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        Camera camera = opening_camera(world, (uint64_t)seed);
        camera.roll = (float)(seed % 3 - 1) * 0.1f;
        take(&pictures[0], world, camera, BEST, ISA_BASELINE);
        for (Isa isa = ISA_BASELINE + 1; isa <= isa_best(); isa++) {
            take(&pictures[1], world, camera, BEST, isa);
            assert_true(difference(&pictures[0], &pictures[1]) < 0.15f);
        }
    }
}

static void nothing_jumps_where_position_or_heading_wraps(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const float hair = 1e-3f, end = WORLD_SIZE - hair;
        Camera before = {.x = end, .y = end, .altitude = WORLD_CEILING, .flown = end};
        before.heading = 2 * (float)M_PI - hair / 100;
        take(&pictures[0], worlds_get(seed), before, BEST, isa_best());
        take(&pictures[1], worlds_get(seed), (Camera){.altitude = WORLD_CEILING}, BEST, isa_best());
        assert_true(difference(&pictures[0], &pictures[1]) < 0.1f);
    }
}

/* In smooth motion each frame lies about half way between the ones before and after it. This is
 * the mean distance from there, over the middle rows: the mountains and the far water. */
static float shimmer(const World *world, Camera camera, Look look, float flown_per_way)
{
    const float way = AIRCRAFT_CRUISE / 30;
    for (int frame = 0; frame < 3; frame++) {
        take(&pictures[frame], world, camera, look, isa_best());
        camera.x += sinf(camera.heading) * way;
        camera.y += cosf(camera.heading) * way;
        camera.flown += way * flown_per_way;
    }
    int sum = 0;
    for (int i = PIXELS / 5; i < PIXELS * 3 / 5; i++)
        sum += abs(color_luma(pictures[0].pixels[i]) + color_luma(pictures[2].pixels[i]) -
                   2 * color_luma(pictures[1].pixels[i]));
    return (float)sum / 2 / (PIXELS * 0.4f);
}

static void the_distance_holds_steady_from_frame_to_frame(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        Camera camera = opening_camera(world, (uint64_t)seed);
        float steady = shimmer(world, camera, BEST, 1);
        assert_true(difference(&pictures[0], &pictures[2]) > 0.5f);
        assert_true(steady < 0.7f);
        assert_true(steady < shimmer(world, camera, BEST, 0));
        assert_true(shimmer(world, camera, BLOCKS, 1) < 0.7f);
    }
}

static void block_glyphs_get_the_same_picture_in_fewer_samples(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        Camera camera = opening_camera(world, (uint64_t)seed);
        camera.roll = (float)(seed % 3 - 1) * 0.2f;
        take(&pictures[0], world, camera, BEST, isa_best());
        for (Isa isa = ISA_BASELINE; isa <= isa_best(); isa++) {
            take(&pictures[1], world, camera, BLOCKS, isa);
            /* A tier is sampled where its lower pixel is, so only those rows are compared. */
            for (int at = 0; at < PIXELS; at += 2 * WIDTH)
                memcpy(&pictures[1].pixels[at], &pictures[0].pixels[at], WIDTH * sizeof(Color));
            assert_true(difference(&pictures[0], &pictures[1]) < 0.6f);
        }
    }
}

/* Takes the picture of a town from 90 units off, after flying `way` toward it. */
static void take_town(Picture *picture, const World *world, int town, float way)
{
    const Place *place = &world_places(world)[town];
    take(
        picture, world,
        (Camera){.x = place->x, .y = world_wrap(place->y - 90 + way), .altitude = 45, .flown = way},
        BEST, isa_best());
}

/* Over the pixels that props change, a frame lies near half way between those around it. */
static void towns_show_and_glide_without_flicker(void **)
{
    static World bare;
    static Picture plain;
    const World *world = worlds_get(0);
    bare = *world;
    bare.features.clump_count = 0;
    int changed = 0, contrast = 0, flicker = 0;
    for (int town = 0; town < 10; town++) {
        for (int frame = 0; frame < 3; frame++)
            take_town(&pictures[frame], world, town, (float)frame * AIRCRAFT_CRUISE / 30);
        take_town(&plain, &bare, town, AIRCRAFT_CRUISE / 30);
        for (int i = 0; i < PIXELS; i++) {
            if (plain.pixels[i] == pictures[1].pixels[i]) continue;
            int luma = color_luma(pictures[1].pixels[i]);
            changed++;
            contrast += abs(luma - color_luma(plain.pixels[i]));
            flicker += abs(color_luma(pictures[0].pixels[i]) + color_luma(pictures[2].pixels[i]) -
                           2 * luma) /
                       2;
        }
    }
    assert_in_range(changed / 10, 200, PIXELS / 8);
    assert_in_range(flicker, 0, contrast / 8);
}

static int sky_rows(const Picture *picture, const Picture *sky, int column)
{
    int row = 0;
    while (row < PIXELS / WIDTH &&
           picture->pixels[row * WIDTH + column] == sky->pixels[row * WIDTH + column])
        row++;
    return row;
}

static void a_right_bank_lifts_the_right_of_the_horizon(void **)
{
    Camera high = {.altitude = AIRCRAFT_CEILING, .heading = 3, .roll = 0.2f}, higher = high;
    higher.altitude *= 10; /* the same sky, with no land in it */
    take(&pictures[0], worlds_get(0), high, BEST, isa_best());
    take(&pictures[1], worlds_get(0), higher, BEST, isa_best());
    int left = sky_rows(&pictures[0], &pictures[1], 0);
    int right = sky_rows(&pictures[0], &pictures[1], WIDTH - 1);
    assert_in_range(left - right, 30, 70);
}

static void the_sun_is_drawn_where_it_stands(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        if (world->hour->disc_slope > 0.3f) continue; /* above the picture */
        take(&pictures[0], world, (Camera){.altitude = AIRCRAFT_CEILING, .heading = 0.3f}, BEST,
             isa_best());
        int brightest = 0;
        for (int i = 0; i < PIXELS * 2 / 5; i++)
            if (color_luma(pictures[0].pixels[i]) > color_luma(pictures[0].pixels[brightest]))
                brightest = i;
        assert_in_range(brightest % WIDTH, 58, 70);
    }
}

static int chroma(Color color)
{
    int red = color_red(color), green = color_green(color), blue = color_blue(color);
    return MAX(red, MAX(green, blue)) - MIN(red, MIN(green, blue));
}

/* The mean over the picture. */
static int colorfulness(const World *world, Camera camera, ColorDepth colors)
{
    take(&pictures[0], world, camera, (Look){colors, GLYPHS_BLOCKS}, isa_best());
    int sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += chroma(pictures[0].pixels[i]);
    return sum / PIXELS;
}

static void sixteen_colors_get_strong_ones(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        Camera camera = opening_camera(world, (uint64_t)seed);
        int natural = colorfulness(world, camera, COLORS_TRUE);
        assert_in_range(colorfulness(world, camera, COLORS_16), natural * 6 / 5, 255);
    }
}

static void without_color_the_land_is_light_on_a_dark_sky_and_sea(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        take(&pictures[0], world, opening_camera(world, (uint64_t)seed),
             (Look){COLORS_NONE, GLYPHS_ASCII}, isa_best());
        int dark = 0, light = 0;
        for (int i = 0; i < PIXELS; i++) {
            dark += color_luma(pictures[0].pixels[i]) < 24;
            light += color_luma(pictures[0].pixels[i]) > 110;
        }
        assert_in_range(100 * dark / PIXELS, 25, 85);
        assert_in_range(100 * light / PIXELS, 5, 50);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_is_painted_at_any_size_from_anywhere),
        cmocka_unit_test(passing_over_near_ground_changes_no_pixel),
        cmocka_unit_test(the_instruction_sets_draw_nearly_the_same_picture),
        cmocka_unit_test(nothing_jumps_where_position_or_heading_wraps),
        cmocka_unit_test(the_distance_holds_steady_from_frame_to_frame),
        cmocka_unit_test(block_glyphs_get_the_same_picture_in_fewer_samples),
        cmocka_unit_test(towns_show_and_glide_without_flicker),
        cmocka_unit_test(a_right_bank_lifts_the_right_of_the_horizon),
        cmocka_unit_test(the_sun_is_drawn_where_it_stands),
        cmocka_unit_test(sixteen_colors_get_strong_ones),
        cmocka_unit_test(without_color_the_land_is_light_on_a_dark_sky_and_sea),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
