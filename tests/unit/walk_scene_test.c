#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/render/local/raycaster.h"
#include "common/scenes/table.h"
#include "common/scenes/walk/walker.h"
#include "common/world/survey.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

enum { SECOND = TICKS_PER_SECOND, COLS = 120, ROWS = 40, PIXELS = COLS * ROWS * 8 };

static const Look FINE = {COLORS_TRUE, GLYPHS_BLOCKS}, PLAIN = {COLORS_NONE, GLYPHS_ASCII};

static Place place_of(PlaceKind kind)
{
    return (Place){.kind = kind, .seed = 5, .x = 300, .y = 700, .name = "Testbury"};
}

static void open_at(Rig *rig, const char *scene, Spot spot, Isa isa)
{
    *rig = (Rig){.type = scene_find(scene, &(Error){""})};
    rig->scene = rig->type->create(
        &(SceneSetup){.world = worlds_get(0), .spot = spot, .isa = isa, .outbox = &rig->outbox});
    assert_non_null(rig->scene);
}

static void open_in(Rig *rig, const char *scene, PlaceKind kind)
{
    open_at(rig, scene, (Spot){.given = true, .heading = 2, .place = place_of(kind)}, isa_best());
}

static uint64_t frame_hash(Rig *rig, Look look)
{
    rig_draw(rig, COLS, ROWS, look);
    uint64_t sum = 0;
    for (int i = 0; i < PIXELS; i++) sum = sum * 31 + rig->canvas.pixels[i];
    for (int i = 0; i < COLS * ROWS; i++) sum = sum * 31 + (uint64_t)rig->canvas.text[i].letter;
    return sum;
}

static bool is_still(const Rig *rig)
{
    return rig->type->status(rig->scene).still;
}

/* Presses the keys that the walker would, in a maze, until the exit or that many finds. */
static void solve_by_keys(Rig *rig, int finds)
{
    static const uint32_t ARROWS[] = {KEY_RIGHT, KEY_DOWN, KEY_LEFT, KEY_UP};
    Place place = place_of(PLACE_MAZE);
    Outing *twin = outing_create(nullptr, &place);
    Walker walker = {};
    while (finds ? twin->found < finds : !tile_same(twin->hero, twin->map.exit))
        rig_press(rig, ARROWS[walker_step(&walker, twin, finds) / 2]);
    outing_destroy(twin);
}

static void walk_begins_in_a_town_and_maze_in_a_maze_and_g_tours_the_kinds(void **)
{
    Rig rig;
    open_at(&rig, "maze", (Spot){}, isa_best());
    assert_true(rig_shows(&rig, " maze ") && rig_shows(&rig, "$ 0/"));
    rig_free(&rig);
    open_at(&rig, "walk", (Spot){}, isa_best());
    for (int i = 0; i <= PLACE_KINDS; i++) {
        assert_true(rig_shows(
            &rig, WORLD_TILE_TYPES[WORLD_TILE_PLACES + (PLACE_TOWN + i) % PLACE_KINDS].name));
        assert_true(rig_shows(&rig, "@"));
        rig_press(&rig, 'g');
        rig_step(&rig, SECOND / 2);
    }
    rig_free(&rig);
}

static void a_flood_of_g_makes_only_its_first_place_and_its_last(void **)
{
    Rig rig;
    open_in(&rig, "walk", PLACE_FOREST);
    for (int i = 0; i < 7 * PLACE_KINDS + PLACE_DUNGEON; i++) rig_press(&rig, 'g');
    assert_true(rig_shows(&rig, "  crossing"));
    assert_false(is_still(&rig));
    rig_step(&rig, SECOND / 2);
    assert_true(rig_shows(&rig, "  dungeon ") && is_still(&rig));
    rig_free(&rig);
}

static void walk_is_still_exactly_while_its_picture_stays(void **)
{
    Rig rig;
    open_in(&rig, "walk", PLACE_FOREST);
    uint64_t first = frame_hash(&rig, FINE);
    assert_true(is_still(&rig));
    rig_step(&rig, 60 * SECOND);
    assert_int_equal(frame_hash(&rig, FINE), first);

    rig_press(&rig, ' ');
    assert_false(is_still(&rig));
    int scrolls = 0;
    for (int round = 0; round < 30; round++) {
        rig_step(&rig, SECOND / 4);
        rig_press(&rig, ' ');
        scrolls += !is_still(&rig);
        for (int tick = 0; !is_still(&rig); tick++) {
            assert_true(tick < SECOND);
            rig_step(&rig, 1);
        }
        uint64_t resting = frame_hash(&rig, FINE);
        rig_step(&rig, SECOND);
        assert_int_equal(frame_hash(&rig, FINE), resting);
        rig_press(&rig, ' ');
    }
    assert_true(scrolls > 0);
    rig_free(&rig);
}

static void switching_views_keeps_the_spot_the_explored_tiles_and_the_finds(void **)
{
    Rig rig;
    open_in(&rig, "walk", PLACE_MAZE);
    solve_by_keys(&rig, 1);
    rig_press(&rig, 'v');
    rig_press(&rig, 'v');
    uint64_t above = frame_hash(&rig, PLAIN);
    rig_press(&rig, 'v');
    rig_step(&rig, 2 * SECOND);
    assert_true(rig_shows(&rig, "$ 1/") && rig_shows(&rig, "You find"));
    assert_false(rig_shows(&rig, "@"));
    rig_press(&rig, 'v');
    assert_int_equal(frame_hash(&rig, PLAIN), above);
    rig_free(&rig);
}

static void the_exit_and_m_lead_to_the_atlas_at_the_place(void **)
{
    for (int by_key = 0; by_key < 2; by_key++) {
        Rig rig;
        open_in(&rig, "walk", PLACE_MAZE);
        assert_null(rig.outbox.open);
        if (by_key)
            rig_press(&rig, 'm');
        else
            solve_by_keys(&rig, 0);
        assert_string_equal(rig.outbox.open, "atlas");
        Spot spot = rig.outbox.spot;
        assert_true(spot.given && spot.x == 300 && spot.y == 700 && spot.heading == 2);
        rig_free(&rig);
    }
}

static void left_alone_the_maze_is_solved_and_a_key_takes_over(void **)
{
    Rig rig;
    open_in(&rig, "maze", PLACE_MAZE);
    assert_false(rig_shows(&rig, "autopilot"));
    rig_step(&rig, 4 * SECOND);
    assert_true(rig_shows(&rig, "autopilot"));
    rig_press(&rig, KEY_LEFT);
    rig_step(&rig, 10 * SECOND);
    assert_false(rig_shows(&rig, "autopilot"));
    for (int tens = 0; rig_shows(&rig, "Testbury"); tens++) {
        assert_true(tens < 30);
        rig_step(&rig, 10 * SECOND);
    }
    assert_true(rig_shows(&rig, "forest"));
    assert_null(rig.outbox.open);
    rig_free(&rig);
}

static double mean_difference(const Canvas *a, const Canvas *b)
{
    long sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += abs(color_luma(a->pixels[i]) - color_luma(b->pixels[i]));
    return (double)sum / PIXELS;
}

static void every_instruction_set_draws_the_same_pictures(void **)
{
    for (Isa isa = ISA_BASELINE + 1; isa < ISA_COUNT && isa_supported(isa); isa++) {
        Rig rigs[2];
        for (int i = 0; i < 2; i++) open_at(&rigs[i], "maze", (Spot){}, i ? isa : ISA_BASELINE);
        for (int round = 0; round < 2 * PLACE_KINDS; round++) {
            for (int i = 0; i < 2; i++) {
                rig_press(&rigs[i], round % 2 ? 'v' : 'g');
                rig_step(&rigs[i], SECOND / 2);
                rig_draw(&rigs[i], COLS, ROWS, FINE);
            }
            assert_true(mean_difference(&rigs[0].canvas, &rigs[1].canvas) < 0.5);
        }
        for (int i = 0; i < 2; i++) rig_free(&rigs[i]);
    }
}

/* The mean step in brightness from pixel to pixel along some rows. */
static double roughness(const Canvas *canvas, int first_row, int rows)
{
    const Color *pixel = canvas->pixels + first_row * canvas->width;
    int count = rows * canvas->width - 1;
    long sum = 0;
    for (int i = 0; i < count; i++) sum += abs(color_luma(pixel[i]) - color_luma(pixel[i + 1]));
    return (double)sum / count;
}

/* Detail finer than a pixel is what shimmers. */
static void cobbles_show_underfoot_and_merge_in_the_distance(void **)
{
    enum { SIDE = 64, FAR_ROW = 92, NEAR_ROW = 150, BAND = 10 };
    uint8_t tiles[SIDE * SIDE];
    memset(tiles, TILE_PAVING, sizeof tiles);
    LocalMap map = {.kind = PLACE_TOWN, .width = SIDE, .height = SIDE, .tiles = tiles};
    Scenery *scenery = scenery_create(&map, worlds_get(0), 0, 0);
    Canvas canvas = {};
    assert_true(scenery && canvas_begin(&canvas, COLS, ROWS, FINE));
    raycaster_draw(&canvas, scenery, (Eye){.x = 9, .y = 9, .heading = 0.7f}, nullptr, 0,
                   isa_best());
    assert_true(roughness(&canvas, FAR_ROW, BAND) < 0.5);
    assert_true(roughness(&canvas, NEAR_ROW, BAND) > 2);
    canvas_free(&canvas);
    scenery_destroy(scenery);
}

static void both_views_paint_every_pixel_at_any_size_and_look(void **)
{
    enum { UNPAINTED = 0x40404040 };
    static const int SIZES[][2] = {{1, 1}, {20, 8}, {41, 3}, {3, 50}, {83, 25}, {400, 121}};
    Rig rig;
    open_at(&rig, "maze", (Spot){}, isa_best());
    Random random = random_start(1, 0);
    rig_press(&rig, ' ');
    for (int round = 0; round < 2 * PLACE_KINDS; round++) {
        rig_press(&rig, round % 2 ? 'v' : 'g');
        for (size_t size = 0; size < COUNT_OF(SIZES); size++) {
            rig_press(&rig, random_between(&random, 0, 1) ? '+' : '-');
            rig_step(&rig, 2 * SECOND);
            Canvas *canvas = &rig.canvas;
            Look look = {random_between(&random, 0, COLORS_COUNT - 1),
                         random_between(&random, 0, GLYPHS_COUNT - 1)};
            assert_true(canvas_begin(canvas, SIZES[size][0], SIZES[size][1], look));
            int count = canvas->width * canvas->height, missed = 0;
            for (int i = 0; i < count; i++) canvas->pixels[i] = UNPAINTED;
            rig.type->draw(rig.scene, canvas);
            for (int i = 0; i < count; i++)
                missed += canvas->pixels[i] > (COLOR_BITS | COLOR_VITAL);
            assert_int_equal(missed, 0);
        }
    }
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walk_begins_in_a_town_and_maze_in_a_maze_and_g_tours_the_kinds),
        cmocka_unit_test(a_flood_of_g_makes_only_its_first_place_and_its_last),
        cmocka_unit_test(walk_is_still_exactly_while_its_picture_stays),
        cmocka_unit_test(switching_views_keeps_the_spot_the_explored_tiles_and_the_finds),
        cmocka_unit_test(the_exit_and_m_lead_to_the_atlas_at_the_place),
        cmocka_unit_test(left_alone_the_maze_is_solved_and_a_key_takes_over),
        cmocka_unit_test(every_instruction_set_draws_the_same_pictures),
        cmocka_unit_test(cobbles_show_underfoot_and_merge_in_the_distance),
        cmocka_unit_test(both_views_paint_every_pixel_at_any_size_and_look),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
