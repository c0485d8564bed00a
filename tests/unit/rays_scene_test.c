/* The voxel worlds, and the `rays` scene in them. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/rays/darkroom.h"
#include "common/scenes/rays/drone.h"
#include "common/scenes/table.h"
#include "server/base/clock.h"
#include "server/session/frame.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"

enum { COLS = 48, ROWS = 16, PIXELS = COLS * ROWS * 8 };

static const Look LOOK = {COLORS_TRUE, GLYPHS_BLOCKS};
static VoxelWorld *worlds[VOXEL_THEME_COUNT];

static int make_worlds(void **)
{
    for (int seed = 0; seed < VOXEL_THEME_COUNT; seed++) {
        worlds[seed] = VOXEL_KIND.create(seed, isa_best());
        if (!worlds[seed]) return 1;
    }
    return 0;
}

static int destroy_worlds(void **)
{
    for (int seed = 0; seed < VOXEL_THEME_COUNT; seed++) VOXEL_KIND.destroy(worlds[seed]);
    return 0;
}

static void open_rays(Rig *rig, VoxelTheme theme)
{
    *rig = (Rig){.type = scene_find("rays", &(Error){""})};
    rig->scene = rig->type->create(&(SceneSetup){.any_world = worlds[theme], .isa = isa_best()});
    assert_non_null(rig->scene);
}

/* The mean change of brightness from `last`, which then becomes the new picture. */
static double redraw(Rig *rig, float load, Color last[PIXELS])
{
    assert_true(canvas_begin(&rig->canvas, COLS, ROWS, LOOK));
    rig->canvas.load = load;
    rig->type->draw(rig->scene, &rig->canvas);
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += abs(color_luma(rig->canvas.pixels[i]) - color_luma(last[i]));
    memcpy(last, rig->canvas.pixels, PIXELS * sizeof *last);
    return sum / PIXELS;
}

static double sharpness(const Color pixels[PIXELS])
{
    double sum = 0;
    for (int i = 1; i < PIXELS; i++)
        sum += pow(color_luma(pixels[i]) - color_luma(pixels[i - 1]), 2);
    return sum;
}

static bool is_still(const Rig *rig)
{
    return rig->type->status(rig->scene).still;
}

static void a_seed_gives_the_same_world_on_every_instruction_set(void **)
{
    for (int seed = 0; seed < VOXEL_THEME_COUNT; seed++) {
        VoxelWorld *plain = VOXEL_KIND.create(seed, ISA_BASELINE);
        assert_non_null(plain);
        assert_int_equal(plain->theme, seed);
        assert_int_equal(memcmp(plain->grid.cells, worlds[seed]->grid.cells,
                                grid_memory(VOXEL_SIDE, VOXEL_HEIGHT)),
                         0);
        assert_memory_equal(plain->clouds, worlds[seed]->clouds, sizeof plain->clouds);
        VOXEL_KIND.destroy(plain);
    }
}

/* A change to how worlds are made changes these, and what everyone's favourite seed shows. */
static void a_seed_gives_the_same_blocks_on_every_machine(void **)
{
    static const uint64_t CHECKSUMS[VOXEL_THEME_COUNT] = {0x151F4ACDDEC876B4u, 0x112ECC5518761C5Bu,
                                                          0x412085ACAE571258u};
    for (int theme = 0; theme < VOXEL_THEME_COUNT; theme++) {
        uint64_t sum = 0;
        for (int z = 0; z < VOXEL_HEIGHT; z++)
            for (int y = 0; y < VOXEL_SIDE; y++)
                for (int x = 0; x < VOXEL_SIDE; x++)
                    sum = random_mix(sum + grid_block(&worlds[theme]->grid, x, y, z));
        assert_int_equal(sum, CHECKSUMS[theme]);
    }
}

static void every_world_has_spheres_that_hover_and_others_that_sink_into_it(void **)
{
    for (int theme = 0; theme < VOXEL_THEME_COUNT; theme++) {
        const VoxelWorld *world = worlds[theme];
        int hovering = 0, into_land = 0;
        for (int i = 0; i < world->sphere_count; i++) {
            const Sphere *sphere = &world->spheres[i];
            float floor = voxels_floor(world, sphere->center[0], sphere->center[1], 0);
            bool clear = sphere->center[2] - sphere->swing - sphere->radius > floor;
            hovering += clear;
            into_land += !clear && floor > world->water_level;
        }
        assert_true(world->sphere_count >= 100 && hovering >= 20 && into_land >= 5);
    }
}

static void the_drone_stays_out_of_the_blocks_and_near_the_world_whoever_flies(void **)
{
    static const uint32_t KEYS[] = {KEY_DOWN, KEY_DOWN, KEY_LEFT, KEY_RIGHT, '+'};
    for (int theme = 0; theme < VOXEL_THEME_COUNT; theme++) {
        Random random = random_start(theme, 0);
        Drone drone = drone_start(worlds[theme], 1);
        const float *at = drone.eye.at;
        float range = 0;
        for (int tick = 0; tick < 300 * TICKS_PER_SECOND; tick++) {
            if (tick < 150 * TICKS_PER_SECOND && tick % 40 == 0)
                controls_press(&drone.controls, KEYS[random_next(&random) % COUNT_OF(KEYS)]);
            if (tick == 150 * TICKS_PER_SECOND) drone.controls.throttle = 0;
            drone_step(&drone);
            range = hypotf(at[0] - VOXEL_MIDDLE, at[1] - VOXEL_MIDDLE);
            assert_true(at[2] > voxels_floor(worlds[theme], at[0], at[1], 0) + 1 && range < 350);
        }
        assert_true(fabsf(range - worlds[theme]->tour_radius) < 4);
    }
}

static void a_paused_view_refines_and_then_stays_still_until_a_key(void **)
{
    Rig rig;
    Color last[PIXELS] = {};
    open_rays(&rig, VOXEL_CITY);
    rig_press(&rig, ' ');
    redraw(&rig, 0, last);
    double jagged = sharpness(last);
    int frames = 0;
    for (; !is_still(&rig) && frames < 100; frames++) redraw(&rig, 0, last);
    assert_in_range(frames, 8, 30);
    assert_true(sharpness(last) < 0.8 * jagged);
    rig_step(&rig, TICKS_PER_SECOND);
    assert_true(redraw(&rig, 1, last) == 0 && is_still(&rig));

    rig_draw(&rig, COLS + 1, ROWS, LOOK);
    assert_false(is_still(&rig));
    rig_press(&rig, KEY_LEFT);
    assert_true(rig_shows(&rig, "manual"));
    rig_free(&rig);
}

static void keys_move_the_lamp_and_the_sun_in_a_paused_view(void **)
{
    Rig rig;
    Color last[PIXELS] = {};
    open_rays(&rig, VOXEL_LAKE);
    rig_press(&rig, ' ');
    redraw(&rig, 0, last);
    for (const char *key = "bhjukLm]["; *key; key++) {
        rig_press(&rig, *key);
        assert_true(redraw(&rig, 0, last) > 0.02);
    }
    assert_true(rig_shows(&rig, "refining"));
    for (int press = 0; press < 100 && !rig_shows(&rig, "moonlight"); press++) rig_press(&rig, '[');
    assert_true(rig_shows(&rig, "lake, moonlight"));
    rig_free(&rig);
}

static void load_coarsens_the_picture_by_steps_and_it_recovers(void **)
{
    Rig rig;
    Color last[PIXELS] = {}, first[PIXELS];
    open_rays(&rig, VOXEL_CITY);
    redraw(&rig, 0, last);
    memcpy(first, last, sizeof first);
    assert_true(redraw(&rig, 1, last) == 0);
    int steps = 0;
    for (int frame = 0; frame < 30; frame++) steps += redraw(&rig, 1, last) > 0;
    assert_true(steps >= 5 && sharpness(last) < sharpness(first) / 3);
    for (int frame = 0; frame < 120; frame++) redraw(&rig, 0, last);
    assert_memory_equal(last, first, sizeof first);
    rig_free(&rig);
}

static void the_load_is_how_long_a_frame_waited_for_its_worker(void **)
{
    Workbench bench = {.encoder_scratch = encoder_scratch_create()};
    Frame frame;
    assert_true(frame_init(&frame, nullptr, clock_now()));
    frame.order = (FrameOrder){.open = scene_find("rays", &(Error){""}),
                               .setup = {.any_world = worlds[VOXEL_CITY], .isa = isa_best()},
                               .draw = true,
                               .cols = COLS,
                               .rows = ROWS,
                               .caps.look = LOOK,
                               .budget = 10000};
    frame.job.queued_at = clock_now() - 30 * MILLISECOND;
    frame.job.run(&frame.job, &bench);
    assert_true(bench.canvas.load >= 0.5f && bench.canvas.load <= 1);
    frame_free(&frame);
    canvas_free(&bench.canvas);
    encoder_scratch_destroy(bench.encoder_scratch);
}

static void a_huge_paused_view_keeps_to_the_rays_of_one_frame(void **)
{
    RayView view = {.world = worlds[VOXEL_CITY], .eye = {.at = {0, 0, 200}, .pitch = 1}};
    rays_place_spheres(&view);
    Darkroom darkroom = {};
    Canvas canvas = {};
    assert_true(canvas_begin(&canvas, 400, 120, LOOK));
    darkroom_draw_paused(&darkroom, &canvas, &view, isa_best());
    int before = darkroom.tiles_left;
    darkroom_draw_paused(&darkroom, &canvas, &view, isa_best());
    assert_in_range((before - darkroom.tiles_left) * BUNDLE_SIZE * darkroom.print.samples, 1,
                    FRAME_RAYS_MAX);
    darkroom_discard(&darkroom);
    canvas_free(&canvas);
}

static void waves_move_a_little_each_frame_and_are_not_noise(void **)
{
    static Color frames[3][PIXELS];
    static const float SECONDS[] = {0, 1.0f / 30, 2};
    RayView view = {.world = worlds[VOXEL_CITY],
                    .eye = {.at = {-90, 0, 6}, .heading = -1.5f, .pitch = -0.3f},
                    .daylight = rays_daylight(4)};
    rays_place_spheres(&view);
    int changes[3] = {};
    for (int i = 0; i < 3; i++) {
        view.seconds = SECONDS[i];
        Exposure exposure = {frames[i], COLS * CELL_WIDTH, ROWS * CELL_HEIGHT, 1.5f, 1};
        KERNEL_SELECT(rays_paint, isa_best())(&view, &exposure, 0, exposure_tiles(&exposure));
        for (int pixel = 0; pixel < PIXELS; pixel++)
            changes[i] += abs(color_luma(frames[i][pixel]) - color_luma(frames[0][pixel]));
    }
    assert_true(changes[1] > 0 && changes[1] * 10 < changes[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_world_on_every_instruction_set),
        cmocka_unit_test(a_seed_gives_the_same_blocks_on_every_machine),
        cmocka_unit_test(every_world_has_spheres_that_hover_and_others_that_sink_into_it),
        cmocka_unit_test(the_drone_stays_out_of_the_blocks_and_near_the_world_whoever_flies),
        cmocka_unit_test(a_paused_view_refines_and_then_stays_still_until_a_key),
        cmocka_unit_test(keys_move_the_lamp_and_the_sun_in_a_paused_view),
        cmocka_unit_test(load_coarsens_the_picture_by_steps_and_it_recovers),
        cmocka_unit_test(the_load_is_how_long_a_frame_waited_for_its_worker),
        cmocka_unit_test(a_huge_paused_view_keeps_to_the_rays_of_one_frame),
        cmocka_unit_test(waves_move_a_little_each_frame_and_are_not_noise),
    };
    return cmocka_run_group_tests(tests, make_worlds, destroy_worlds);
}
