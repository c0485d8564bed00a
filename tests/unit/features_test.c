/* Rivers, places and trees. TTYSCAPE_TEST_WORLDS=1000 checks that many seeds. */
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/world/generate.h"
#include "common/world/survey.h"
#include "tests/support/unit.h"

enum { USUAL_WORLDS = 8 };

/* Units. The map of heights is a grid, so between its cells it only comes near a river's level. */
constexpr float BED_TOLERANCE = 0.6f;

static bool is_wet(const World *world, float x, float y)
{
    return world_ground(world, x, y) == GROUND_WATER || world_ground(world, x, y) == GROUND_RIVER;
}

static bool has_within(const World *world, const Place *place, int reach, Ground ground)
{
    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            if (world_ground(world, place->x + x, place->y + y) == ground) return true;
    return false;
}

static void rivers_fall_from_high_ground_to_the_sea_or_a_lake(const World *world)
{
    const RiverPoint *points = world->features.river_points;
    int sources = 0, count = world->features.river_point_count;
    for (const RiverPoint *at = points; at < points + count; at++) {
        sources += at->is_source;
        if (at->is_source) assert_true(at->level >= RIVER_SOURCE_HEIGHT);
        if (at->next == RIVER_END) {
            assert_true(world_ground(world, at->x, at->y) == GROUND_WATER ||
                        (at->radius > 5 && is_wet(world, at->x, at->y)));
            continue;
        }
        /* Each goes on, or into an earlier river, so none runs in a circle. */
        assert_true(at->next == at - points + 1 || at->next < at - points);
        const RiverPoint *next = &points[at->next];
        assert_true(next->level <= at->level);
        float bed = fmaxf(world_height(world, at->x, at->y, 0), at->level);
        float rise = world_height(world, next->x, next->y, 0) - bed;
        if (rise > BED_TOLERANCE)
            fail_msg("the bed rises by %.2f at %.0f, %.0f", rise, at->x, at->y);
    }
    assert_in_range(sources, 15, 400);
}

static void places_are_dry_apart_and_named_each_its_own_way(const World *world, uint64_t seed)
{
    const Place *places = world_places(world);
    for (const Place *place = places; place < places + WORLD_PLACES; place++) {
        assert_false(is_wet(world, place->x, place->y));
        assert_true(place->x >= 0 && place->x < WORLD_SIZE && place->y >= 0 &&
                    place->y < WORLD_SIZE);
        assert_in_range(strlen(place->name), 4, PLACE_NAME_MAX - 1);
        for (const Place *other = places; other < place; other++) {
            assert_string_not_equal(other->name, place->name);
            assert_in_range(place_distance(other, place->x, place->y), 25, WORLD_SIZE);
        }
    }
    for (PlaceKind kind = 0; kind < PLACE_KINDS; kind++) {
        assert_int_equal(world_first_place(world, kind).kind, kind);
        assert_int_equal(world_first_place(world, kind).seed, seed);
    }
}

static void most_towns_are_by_water_and_some_are_not(const World *world)
{
    int towns = 0, waterside = 0, inland = 0, high = 0;
    for (const Place *town = world_places(world); town->kind == PLACE_TOWN; town++) {
        bool by_sea = has_within(world, town, 20, GROUND_WATER);
        towns++;
        inland += !by_sea;
        waterside += by_sea || has_within(world, town, 8, GROUND_RIVER);
        high += world_height(world, town->x, town->y, 0) > 20;
    }
    assert_in_range(waterside, towns * 2 / 3, towns);
    assert_in_range(inland, 2, towns / 2);
    assert_in_range(high, 1, towns / 3);
}

static void nothing_stands_in_water_and_trees_stand_on_open_ground(const World *world)
{
    const Features *features = &world->features;
    int counts[PROP_KINDS] = {}, clumped = 0;
    for (const Clump *clump = features->clumps; clump < features->clumps + features->clump_count;
         clump++)
        for (int i = clump->first; i < clump->first + clump->count; i++, clumped++) {
            const WorldProp *prop = &features->props[i];
            counts[prop->kind]++;
            if (prop->kind == PROP_GLINT) continue;
            assert_false(is_wet(world, prop->x, prop->y));
            assert_true(hypotf(world_offset(prop->x, clump->x), world_offset(prop->y, clump->y)) <=
                        CLUMP_RADIUS);
            Ground ground = world_ground(world, prop->x, prop->y);
            if (prop->kind == PROP_FIR || prop->kind == PROP_OAK)
                assert_true(ground == GROUND_GRASS || ground == GROUND_SNOW);
        }
    assert_int_equal(clumped, features->prop_count);
    assert_in_range(features->prop_count, 1, PROPS_MAX - 1);
    assert_in_range(counts[PROP_FIR] + counts[PROP_OAK], 200, PROPS_MAX);
    assert_in_range(counts[PROP_HOUSE], 10 * counts[PROP_TOWER], 40 * counts[PROP_TOWER]);
}

/* One pass, since making a world costs far more than checking it. */
static void every_world_keeps_the_rules_of_its_features(void **)
{
    const char *asked = getenv("TTYSCAPE_TEST_WORLDS");
    uint64_t count = asked ? strtoull(asked, nullptr, 10) : USUAL_WORLDS;
    assert_true(count > 0);
    for (uint64_t seed = 0; seed < count; seed++) {
        if (asked) print_message("seed %d\n", (int)seed);
        World *world = world_create(seed, isa_best());
        assert_non_null(world);
        rivers_fall_from_high_ground_to_the_sea_or_a_lake(world);
        places_are_dry_apart_and_named_each_its_own_way(world, seed);
        most_towns_are_by_water_and_some_are_not(world);
        nothing_stands_in_water_and_trees_stand_on_open_ground(world);
        world_destroy(world);
    }
}

/* world_test.c pins two seeds to checksums; this compares more. */
static void every_instruction_set_gives_the_same_features(void **)
{
    const char *asked = getenv("TTYSCAPE_TEST_WORLDS");
    uint64_t count = 1 + (asked ? strtoull(asked, nullptr, 10) / 25 : 0);
    for (uint64_t seed = 2; seed < 2 + count; seed++) {
        World *plain = world_create(seed, ISA_BASELINE);
        assert_non_null(plain);
        for (Isa isa = ISA_BASELINE + 1; isa < ISA_COUNT && isa_supported(isa); isa++) {
            World *world = world_create(seed, isa);
            assert_non_null(world);
            assert_memory_equal(&world->features, &plain->features, sizeof(Features));
            assert_memory_equal(world->grounds, plain->grounds, sizeof world->grounds);
            world_destroy(world);
        }
        world_destroy(plain);
    }
}

static void the_shortest_way_crosses_the_edge(void **)
{
    assert_float_equal(world_offset(1020, 6), 10, 0);
    assert_float_equal(world_offset(6, 1020), -10, 0);
    assert_float_equal(world_offset(100, 600), 500, 0);
    assert_float_equal(world_wrap(-3), WORLD_SIZE - 3, 0);
    assert_float_equal(world_wrap(WORLD_SIZE + 3), 3, 0);
}

static void every_place_falls_on_a_map_of_any_size(void **)
{
    static const int SIDES[] = {16, 17, 100, 333, 4095, 4096};
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        int side = SIDES[i];
        Tiling tiling = {0,    WORLD_SIZE, WORLD_SIZE / (float)side, WORLD_SIZE / (float)side,
                         side, side};
        /* Places stand in the middles of cells, so these are the furthest out. */
        TilePoint first = survey_locate(&tiling, 0.5f, WORLD_SIZE - 0.5f);
        TilePoint last = survey_locate(&tiling, WORLD_SIZE - 0.5f, 0.5f);
        assert_true(tiling_holds(&tiling, first) && tiling_holds(&tiling, last));
        assert_in_range(first.x + first.y, 0, 4);
        assert_in_range(last.x + last.y, 2 * side - 6, 2 * side - 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_world_keeps_the_rules_of_its_features),
        cmocka_unit_test(every_instruction_set_gives_the_same_features),
        cmocka_unit_test(the_shortest_way_crosses_the_edge),
        cmocka_unit_test(every_place_falls_on_a_map_of_any_size),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
