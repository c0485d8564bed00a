#include <math.h>
#include <string.h>

#include "common/scenes/scene.h"
#include "common/scenes/walk/gait.h"
#include "common/scenes/walk/sight.h"
#include "common/scenes/walk/walker.h"
#include "tests/support/unit.h"

enum { EAST, NORTH = 6, SEEDS = 6, STEPS_MAX = 5000 };

static Outing *open_place(PlaceKind kind, int seed)
{
    Outing *outing = outing_create(nullptr, &(Place){.kind = kind, .seed = (uint64_t)seed});
    assert_non_null(outing);
    return outing;
}

static bool can_walk(const Outing *outing, int x, int y)
{
    return tile_is_walkable(local_map_tile(&outing->map, x, y));
}

static void the_walker_finds_everything_and_the_exit_without_cutting_through_a_wall(void **)
{
    for (int i = 0; i < SEEDS * PLACE_KINDS; i++) {
        Outing *outing = open_place(i % PLACE_KINDS, i);
        Walker walker = {};
        for (int steps = 0;
             outing->found < outing->finds || !tile_same(outing->hero, outing->map.exit); steps++) {
            assert_true(steps < STEPS_MAX);
            TilePoint from = outing->hero;
            TilePoint step = EIGHT_WAYS[walker_step(&walker, outing, true)], to = outing->hero;
            assert_true(tile_same(to, (TilePoint){from.x + step.x, from.y + step.y}));
            assert_true(can_walk(outing, to.x, to.y) && can_walk(outing, from.x, to.y) &&
                        can_walk(outing, to.x, from.y));
        }
        outing_destroy(outing);
    }
}

static void residents_walk_about_but_never_onto_anyone_or_anything(void **)
{
    Outing *outing = open_place(PLACE_TOWN, 1);
    Random random = random_start(1, 0);
    int count = outing->map.thing_count, moved = 0;
    for (int turn = 0; turn < 1000; turn++) {
        outing_step(outing, random_between(&random, 0, 7));
        outing_stir(outing);
        assert_true(can_walk(outing, outing->hero.x, outing->hero.y));
        for (const Actor *actor = outing->actors; actor < outing->actors + count; actor++) {
            if (actor->kind != TILE_RESIDENT) continue;
            assert_true(can_walk(outing, actor->at.x, actor->at.y));
            assert_false(tile_same(actor->at, outing->hero));
            for (const Actor *other = outing->actors; other < actor; other++)
                assert_false(other->kind == TILE_RESIDENT && tile_same(actor->at, other->at));
        }
    }
    for (int i = 0; i < count; i++)
        moved += !tile_same(outing->actors[i].at, outing->map.things[i].at);
    assert_true(moved > (count - outing->finds) / 2);
    outing_destroy(outing);
}

static void the_well_blocks_the_way_and_tells_where_to_look(void **)
{
    Outing *outing = open_place(PLACE_TOWN, 1);
    outing_arrive(outing, (TilePoint){outing->map.width / 2, outing->map.height / 2});
    assert_false(outing_step(outing, NORTH));
    assert_non_null(strstr(outing->news, "Something glints to the"));
    outing_destroy(outing);
}

static void walls_hide_what_is_behind_them_and_what_was_seen_is_remembered(void **)
{
    enum { WIDTH = 7, HEIGHT = 5 };
    static const char PLAN[] = "#######"
                               "#.....#"
                               "#####.#"
                               "#.....#"
                               "#######";
    uint8_t tiles[WIDTH * HEIGHT], sight[WIDTH * HEIGHT] = {};
    for (int i = 0; i < WIDTH * HEIGHT; i++) tiles[i] = PLAN[i] == '#' ? TILE_WALL : TILE_FLOOR;
    LocalMap map = {.kind = PLACE_MAZE, .width = WIDTH, .height = HEIGHT, .tiles = tiles};
    sight_update(sight, &map, (TilePoint){1, 1});
    assert_int_equal(sight[1 * WIDTH + 1], SIGHT_FULL);
    assert_in_range(sight[1 * WIDTH + 6], SIGHT_REMEMBERED + 1, SIGHT_FULL - 1);
    for (int x = 0; x < WIDTH; x++) assert_int_equal(sight[3 * WIDTH + x], SIGHT_UNKNOWN);

    sight_update(sight, &map, (TilePoint){1, 3});
    for (int x = 0; x < WIDTH; x++) assert_int_equal(sight[1 * WIDTH + x], SIGHT_REMEMBERED);
}

static void run_gait(Gait *gait, Outing *outing, int ticks)
{
    while (ticks--) gait_step(gait, outing, false);
}

static void a_held_key_walks_evenly_and_stops_soon_after_it_is_let_go(void **)
{
    enum { REPEAT = TICKS_PER_SECOND / 24 };
    Outing *outing = open_place(PLACE_RIVER, 1);
    outing->map.thing_count = 0;
    Gait gait = gait_start(outing, EAST);
    float pace = 0;
    for (int repeat = 0; repeat < 48; repeat++) {
        float before = gait.eye.x;
        gait_press(&gait, STRIDE_AHEAD);
        run_gait(&gait, outing, REPEAT);
        if (repeat == 12) pace = gait.eye.x - before;
        if (repeat > 12) assert_float_equal(gait.eye.x - before, pace, pace / 10);
    }
    assert_true(pace > 0.1f);
    int let_go_at = outing->hero.x;
    run_gait(&gait, outing, TICKS_PER_SECOND);
    assert_in_range(outing->hero.x, let_go_at, let_go_at + 1);
    assert_float_equal(gait.eye.x, (float)outing->hero.x + 0.5f, 0.01f);
    outing_destroy(outing);
}

static void quick_different_keys_all_count_in_their_order(void **)
{
    Outing *outing = open_place(PLACE_FOREST, 1);
    Gait gait = gait_start(outing, EAST);
    gait_press(&gait, STRIDE_AHEAD);
    gait_press(&gait, STRIDE_RIGHT);
    gait_press(&gait, TURN_LEFT);
    run_gait(&gait, outing, TICKS_PER_SECOND);
    TilePoint start = outing->map.start;
    assert_true(tile_same(outing->hero, (TilePoint){start.x + 1, start.y + 1}));
    assert_float_equal(gait.eye.heading, (float)-M_PI_4, 0.01f);
    outing_destroy(outing);
}

static void the_eye_stays_out_of_the_walls_whatever_is_pressed(void **)
{
    for (PlaceKind kind = PLACE_TOWN; kind < PLACE_KINDS; kind++) {
        Outing *outing = open_place(kind, 2);
        Gait gait = gait_start(outing, EAST);
        Random random = random_start(kind, 0);
        for (int tick = 0; tick < 300 * TICKS_PER_SECOND; tick++) {
            if (tick % 7 == 0) gait_press(&gait, random_between(&random, 0, TURN_LEFT));
            gait_step(&gait, outing, false);
            Eye eye = gait_eye(&gait);
            assert_false(tile_is_solid(local_map_tile(&outing->map, (int)eye.x, (int)eye.y)));
        }
        outing_destroy(outing);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walker_finds_everything_and_the_exit_without_cutting_through_a_wall),
        cmocka_unit_test(residents_walk_about_but_never_onto_anyone_or_anything),
        cmocka_unit_test(the_well_blocks_the_way_and_tells_where_to_look),
        cmocka_unit_test(walls_hide_what_is_behind_them_and_what_was_seen_is_remembered),
        cmocka_unit_test(a_held_key_walks_evenly_and_stops_soon_after_it_is_let_go),
        cmocka_unit_test(quick_different_keys_all_count_in_their_order),
        cmocka_unit_test(the_eye_stays_out_of_the_walls_whatever_is_pressed),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
