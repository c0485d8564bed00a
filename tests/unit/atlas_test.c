#include <string.h>

#include "common/base/numbers.h"
#include "common/render/relief.h"
#include "common/scenes/table.h"
#include "common/world/places.h"
#include "tests/support/runner.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

static const Look BEST = {COLORS_TRUE, GLYPHS_OCTANTS};

static void open_at(Rig *rig, const char *scene, Spot spot)
{
    Error error;
    *rig = (Rig){.type = scene_find(scene, &error)};
    rig->scene = rig->type->create(&(SceneSetup){
        .world = worlds_get(0), .spot = spot, .isa = isa_best(), .outbox = &rig->outbox});
    assert_non_null(rig->scene);
}

/* Presses the key, and returns the spot that the scene hands to `next`. */
static Spot hand_over(Rig *rig, uint32_t key, const char *next)
{
    rig->outbox.open = nullptr;
    rig_press(rig, key);
    assert_non_null(rig->outbox.open);
    assert_string_equal(rig->outbox.open, next);
    assert_true(rig->outbox.spot.given);
    return rig->outbox.spot;
}

static void m_goes_to_the_atlas_and_back_to_the_same_spot(void **)
{
    Rig rig;
    open_at(&rig, "fly", (Spot){});
    rig_step(&rig, 20 * TICKS_PER_SECOND);
    Spot left = hand_over(&rig, 'm', "atlas");
    rig_free(&rig);
    open_at(&rig, "atlas", left);
    rig_press(&rig, KEY_LEFT);
    rig_press(&rig, KEY_RIGHT);
    Spot back = hand_over(&rig, 'm', "fly");
    rig_free(&rig);
    open_at(&rig, "fly", back);
    Spot again = hand_over(&rig, 'm', "atlas");
    rig_free(&rig);
    assert_float_equal(again.x, left.x, 0.01f);
    assert_float_equal(again.y, left.y, 0.01f);
    assert_float_equal(again.heading, left.heading, 0);
    assert_float_equal(again.altitude, left.altitude, 0);
}

static void a_flight_from_any_place_starts_above_the_ground(void **)
{
    for (int i = 0; i < WORLD_PLACES; i++) {
        const Place *place = &world_places(worlds_get(0))[i];
        Rig rig;
        open_at(&rig, "fly",
                (Spot){.given = true, .x = place->x, .y = place->y, .altitude = i % 2 ? 12 : 0});
        assert_true(hand_over(&rig, 'm', "atlas").altitude >=
                    world_height(worlds_get(0), place->x, place->y, 0) + 5);
        rig_free(&rig);
    }
}

static void space_tours_every_place_and_enter_lands_there(void **)
{
    Rig rig;
    open_at(&rig, "atlas", (Spot){});
    uint64_t landed = 0;
    for (int i = 0; i < WORLD_PLACES; i++) {
        Spot spot = hand_over(&rig, KEY_ENTER, "walk");
        const Place *place = world_nearest_place(worlds_get(0), spot.x, spot.y);
        assert_string_equal(spot.place.name, place->name);
        assert_true(rig_shows(&rig, place->name));
        landed |= 1ull << (place - world_places(worlds_get(0)));
        rig_press(&rig, ' ');
    }
    assert_int_equal(__builtin_popcountll(landed), WORLD_PLACES);
    rig_free(&rig);
}

static void enter_away_from_any_place_first_finds_the_nearest(void **)
{
    Place town = world_first_place(worlds_get(0), PLACE_TOWN);
    Rig rig;
    open_at(&rig, "atlas", (Spot){.given = true, .x = town.x, .y = town.y});
    rig_press(&rig, KEY_UP);
    rig_press(&rig, KEY_ENTER);
    assert_null(rig.outbox.open);
    assert_float_equal(hand_over(&rig, KEY_ENTER, "walk").place.y, town.y, 0);
    rig_free(&rig);
}

/* So that the encoder can scroll it. */
static void a_pan_moves_the_picture_by_whole_cells(void **)
{
    enum { WIDTH = 160, HEIGHT = 96, STEP = 8 };
    static Color before[HEIGHT][WIDTH];
    Rig rig;
    open_at(&rig, "atlas", (Spot){.given = true, .x = 1020, .y = 3});
    rig_draw(&rig, 80, 24, BEST);
    memcpy(before, rig.canvas.pixels, sizeof before);
    rig_press(&rig, KEY_RIGHT);
    rig_press(&rig, KEY_DOWN);
    assert_true(rig.type->status(rig.scene).still);
    rig_draw(&rig, 80, 24, BEST);
    int same = 0, count = (HEIGHT - STEP) * (WIDTH - STEP);
    for (int y = STEP; y < HEIGHT; y++)
        for (int x = STEP; x < WIDTH; x++)
            same += before[y][x] == rig.canvas.pixels[(y - STEP) * WIDTH + x - STEP];
    assert_in_range(100 * same / count, 97, 100);
    rig_free(&rig);
}

static int count_words(const Canvas *canvas, const char *words)
{
    int count = 0, length = (int)strlen(words);
    for (int cell = canvas->cols; cell + length <= canvas->cols * canvas->rows; cell++) {
        int matched = 0;
        while (matched < length && canvas->text[cell + matched].letter == words[matched]) matched++;
        count += matched == length;
    }
    return count;
}

/* Small letters are only in names here, so one that another had cut short would leave some over. */
static void names_never_cover_each_other(void **)
{
    Rig rig;
    open_at(&rig, "atlas", (Spot){});
    rig_press(&rig, 'l');
    rig_press(&rig, '-');
    for (int turn = 0; turn < 16; turn++) {
        rig_press(&rig, turn == 8 ? '+' : ' ');
        rig_draw(&rig, 120, 40, turn % 2 ? BEST : (Look){COLORS_NONE, GLYPHS_ASCII});
        int letters = 0, names = 0;
        for (int cell = 120; cell < 120 * 40; cell++)
            letters += rig.canvas.text[cell].letter >= 'a' && rig.canvas.text[cell].letter <= 'z';
        for (int i = 0; i < WORLD_PLACES; i++) {
            const char *name = world_places(worlds_get(0))[i].name;
            int count = count_words(&rig.canvas, name);
            names += count;
            for (; *name; name++) letters -= *name >= 'a' ? count : 0;
        }
        assert_int_equal(letters, 0);
        assert_in_range(names, 12, WORLD_PLACES);
    }
    rig_free(&rig);
}

static void every_pixel_is_painted_at_any_size_zoom_and_look(void **)
{
    static const int SIZES[][2] = {{1, 1}, {3, 50}, {71, 11}, {2000, 1}, {80, 24}};
    const Color rubbish = 0xAB000000;
    Rig rig;
    open_at(&rig, "atlas", (Spot){.given = true});
    for (int zoom = 0; zoom < 10; zoom++) {
        rig_press(&rig, zoom < 3 ? '-' : '+');
        for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
            Look look = {(zoom + i) % COLORS_COUNT, zoom % GLYPHS_COUNT};
            assert_true(canvas_begin(&rig.canvas, SIZES[i][0], SIZES[i][1], look));
            int count = rig.canvas.width * rig.canvas.height;
            for (int at = 0; at < count; at++) rig.canvas.pixels[at] = rubbish;
            rig.type->draw(rig.scene, &rig.canvas);
            for (int at = 0; at < count; at++)
                assert_in_range(rig.canvas.pixels[at], 0, COLOR_BITS);
        }
    }
    rig_free(&rig);
}

static void the_legend_comes_and_goes_and_its_ruler_follows_the_zoom(void **)
{
    Rig rig;
    open_at(&rig, "atlas", (Spot){});
    assert_true(rig_shows(&rig, "dungeon") && rig_shows(&rig, "--| 1280 m"));
    rig_press(&rig, '+');
    assert_true(rig_shows(&rig, "--| 640 m"));
    rig_press(&rig, 'l');
    assert_false(rig_shows(&rig, "dungeon"));
    rig_free(&rig);
}

static void a_flight_names_a_town_as_it_comes_near(void **)
{
    Place town = world_first_place(worlds_get(0), PLACE_TOWN);
    for (int way = 130; way < 400; way += 170) {
        int sightings = 0;
        for (int side = 0; side < 8; side++) {
            float heading = (float)side * (float)M_PI / 4;
            Rig rig;
            open_at(&rig, "fly",
                    (Spot){.given = true,
                           .x = town.x - sinf(heading) * way,
                           .y = town.y - cosf(heading) * way,
                           .heading = heading,
                           .altitude = 45});
            sightings += rig_shows(&rig, town.name);
            rig_free(&rig);
        }
        assert_int_equal(sightings > 0, way < 200);
    }
}

/* The frame straddles the world's edge, and its width is not a whole number of vectors. */
static void every_instruction_set_paints_the_same_land_where_the_world_has_it(void **)
{
    enum { SEA_INK = 0x0000AA };
    const ReliefFrame frame = {-20, 600, 3, 3};
    for (ColorDepth colors = COLORS_16; colors <= COLORS_TRUE; colors++) {
        Canvas first = {}, other = {};
        for (Isa isa = ISA_BASELINE; isa < ISA_COUNT && isa_supported(isa); isa++) {
            Canvas *canvas = isa == ISA_BASELINE ? &first : &other;
            assert_true(canvas_begin(canvas, 301, 9, (Look){colors, GLYPHS_BLOCKS}));
            assert_true(relief_draw(canvas, worlds_get(0), &frame, isa));
            assert_memory_equal(canvas->pixels, first.pixels,
                                sizeof(Color) * first.width * first.height);
        }
        for (int i = 0; colors == COLORS_16 && i < first.width * first.height; i++) {
            int col = i % first.width, row = i / first.width;
            float height =
                world_height(worlds_get(0), frame.left + ((float)col + 0.5f) * frame.pixel_width,
                             frame.top - ((float)row + 0.5f) * frame.pixel_height, 1);
            bool is_river =
                first.pixels[i] == relief_color(worlds_get(0), (WorldTile)GROUND_RIVER, colors);
            if (height > 0.01f) assert_int_not_equal(first.pixels[i], SEA_INK);
            if (height < -3 && !is_river) assert_int_equal(first.pixels[i], SEA_INK);
        }
        canvas_free(&first);
        canvas_free(&other);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(m_goes_to_the_atlas_and_back_to_the_same_spot),
        cmocka_unit_test(a_flight_from_any_place_starts_above_the_ground),
        cmocka_unit_test(space_tours_every_place_and_enter_lands_there),
        cmocka_unit_test(enter_away_from_any_place_first_finds_the_nearest),
        cmocka_unit_test(a_pan_moves_the_picture_by_whole_cells),
        cmocka_unit_test(every_instruction_set_paints_the_same_land_where_the_world_has_it),
        cmocka_unit_test(names_never_cover_each_other),
        cmocka_unit_test(every_pixel_is_painted_at_any_size_zoom_and_look),
        cmocka_unit_test(the_legend_comes_and_goes_and_its_ruler_follows_the_zoom),
        cmocka_unit_test(a_flight_names_a_town_as_it_comes_near),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
