#include <stdlib.h>
#include <string.h>

#include "common/world/local/draft.h"
#include "tests/support/unit.h"

enum { SEEDS = 1000, PINNED_SEEDS = 20 };

typedef bool TileTest(Tile tile);

/* The least size, the usual one, thin ones, and odd and even ones between. */
static LocalPlan plan_for(PlaceKind kind, int seed)
{
    LocalPlan plan = local_plan_usual(kind, (uint64_t)seed);
    Random random = random_start(plan.seed, 0);
    if (seed % 10 == 0) return plan;
    plan.width = seed % 5 == 1 || seed % 10 == 2 ? LOCAL_SIDE_MIN : random_between(&random, 16, 70);
    plan.height =
        seed % 5 == 1 || seed % 10 == 3 ? LOCAL_SIDE_MIN : random_between(&random, 16, 70);
    if (seed % 100 == 2) plan.height = 600;
    if (seed % 100 == 3) plan.width = 600;
    return plan;
}

static void for_each_map(PlaceKind kind, void (*check)(const LocalMap *map))
{
    for (int seed = 0; seed < SEEDS; seed++) {
        LocalMap map;
        assert_true(local_map_create(&map, plan_for(kind, seed)));
        check(&map);
        local_map_destroy(&map);
    }
}

static int count_tiles(const LocalMap *map, Tile tile)
{
    int count = 0;
    for (int i = 0; i < map->width * map->height; i++) count += map->tiles[i] == tile;
    return count;
}

static TilePoint first_tile(const LocalMap *map, Tile tile)
{
    const uint8_t *found = memchr(map->tiles, (int)tile, (size_t)map->width * map->height);
    assert_non_null(found);
    return (TilePoint){(int)(found - map->tiles) % map->width,
                       (int)(found - map->tiles) / map->width};
}

/* Whether all the tiles that pass are in one piece with `from`. Not the generator's own flood. */
static bool is_one_piece(const LocalMap *map, TilePoint from, TileTest *passes)
{
    int area = map->width * map->height, left = 0, depth = 0;
    for (int i = 0; i < area; i++) left += passes(map->tiles[i]);
    bool *seen = calloc((size_t)area, sizeof *seen);
    TilePoint *stack = malloc((4 * (size_t)area + 1) * sizeof *stack);
    stack[depth++] = from;
    while (depth) {
        TilePoint at = stack[--depth];
        if (!local_map_holds(map, at.x, at.y) || seen[at.y * map->width + at.x] ||
            !passes(local_map_tile(map, at.x, at.y)))
            continue;
        seen[at.y * map->width + at.x] = true;
        left--;
        for (int way = 0; way < 4; way++) stack[depth++] = tile_step(at, way);
    }
    free(stack);
    free(seen);
    return left == 0;
}

static void check_things(const LocalMap *map)
{
    int finds = 0, residents = 0;
    for (const Thing *thing = map->things; thing < map->things + map->thing_count; thing++) {
        assert_true(tile_is_walkable(local_map_tile(map, thing->at.x, thing->at.y)));
        assert_false(tile_same(thing->at, map->start) || tile_same(thing->at, map->exit));
        for (const Thing *other = map->things; other < thing; other++)
            assert_false(tile_same(thing->at, other->at));
        finds += thing->kind == TILE_FIND;
        residents += thing->kind == TILE_RESIDENT;
    }
    assert_true(finds >= 3);
    assert_int_equal(residents >= 3, map->kind == PLACE_RIVER || map->kind == PLACE_TOWN);
}

static void check_any(const LocalMap *map)
{
    assert_true(is_one_piece(map, map->start, tile_is_walkable));
    assert_int_equal(count_tiles(map, TILE_EXIT), 1);
    assert_true(tile_same(first_tile(map, TILE_EXIT), map->exit));
    assert_false(tile_same(map->start, map->exit));
    const TileType *by_letter[128] = {};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            const TileType *type = &TILE_TYPES[local_map_tile(map, x, y)], **known;
            known = &by_letter[(int)type->letter];
            if ((*known && *known != type) || (type->walkable && !draft_is_inside(map, x, y)))
                fail_msg("%s at %d, %d", type->name, x, y);
            *known = type;
        }
    check_things(map);
}

static void everything_can_be_reached_from_the_start(void **)
{
    for (PlaceKind kind = 0; kind < PLACE_KINDS; kind++) for_each_map(kind, check_any);
}

/* A connected graph is a tree when it has one edge fewer than it has nodes. */
static void check_perfect(const LocalMap *map)
{
    int nodes = 0, ends = 0;
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++)
            if (tile_is_walkable(local_map_tile(map, x, y))) {
                nodes++;
                ends += draft_open_sides(map, x, y);
            }
    assert_int_equal(ends / 2, nodes - 1);
    assert_int_equal(nodes, 2 * ((map->width - 1) / 2) * ((map->height - 1) / 2) - 1);
}

static void mazes_fill_their_map_and_have_no_loops(void **)
{
    for_each_map(PLACE_MAZE, check_perfect);
}

static int dead_ends(uint64_t seed, MazeMethod method)
{
    LocalMap map;
    assert_true(local_map_create(&map, (LocalPlan){PLACE_MAZE, seed, 41, 41, method}));
    int count = 0;
    for (int y = 1; y < map.height; y += 2)
        for (int x = 1; x < map.width; x += 2) count += draft_open_sides(&map, x, y) == 1;
    local_map_destroy(&map);
    return count;
}

static void the_seed_picks_either_method_and_prims_has_more_dead_ends(void **)
{
    int by_prim = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        int few = dead_ends(seed, MAZE_BACKTRACKING), many = dead_ends(seed, MAZE_PRIM);
        int picked = dead_ends(seed, MAZE_BY_SEED);
        assert_true(many > 2 * few);
        assert_true(picked == few || picked == many);
        by_prim += picked == many;
    }
    assert_in_range(by_prim, 30, 70);
}

/* Each house is a whole rectangle with one door, and touches no other. Returns their number. */
static int count_houses(const LocalMap *map)
{
    int doors = 0, area = 0, covered = 0;
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++) {
            covered += tile_is_house(local_map_tile(map, x, y));
            if (local_map_tile(map, x, y) != TILE_DOOR) continue;
            int left = x, right = x;
            while (local_map_tile(map, left - 1, y) == TILE_HOUSE_FRONT) left--;
            while (local_map_tile(map, right + 1, y) == TILE_HOUSE_FRONT) right++;
            for (int row = y - HOUSE_DEPTH; row <= y + 1; row++)
                for (int col = left - 1; col <= right + 1; col++)
                    assert_int_equal(tile_is_house(local_map_tile(map, col, row)),
                                     row > y - HOUSE_DEPTH && row <= y && col >= left &&
                                         col <= right);
            assert_true(tile_is_walkable(local_map_tile(map, x, y + 1)));
            area += (right - left + 1) * HOUSE_DEPTH;
            doors++;
        }
    assert_int_equal(area, covered);
    assert_int_equal(count_tiles(map, TILE_ROOF_LIT), count_tiles(map, TILE_ROOF_SHADED));
    return doors;
}

static void check_town(const LocalMap *map)
{
    assert_true(count_houses(map) >= 1);
    TilePoint well = first_tile(map, TILE_WELL);
    assert_int_equal(draft_open_sides(map, well.x, well.y), 4);
}

static void towns_have_separate_houses_and_a_well_within_reach(void **)
{
    for_each_map(PLACE_TOWN, check_town);
}

static bool is_stream(Tile tile)
{
    return tile == TILE_WATER || tile == TILE_BRIDGE;
}

static void check_river(const LocalMap *map)
{
    assert_int_equal(first_tile(map, TILE_WATER).y, 0);
    assert_non_null(
        memchr(map->tiles + (map->height - 1) * map->width, TILE_WATER, (size_t)map->width));
    assert_true(is_one_piece(map, first_tile(map, TILE_BRIDGE), is_stream));
    assert_int_equal(count_houses(map), 1);
}

static void a_stream_runs_from_edge_to_edge_past_a_bridge_and_a_house(void **)
{
    for_each_map(PLACE_RIVER, check_river);
}

static void check_forest(const LocalMap *map)
{
    TilePoint trunk = first_tile(map, TILE_TRUNK);
    assert_int_equal(local_map_tile(map, trunk.x, trunk.y - 1), TILE_CROWN);
    assert_true(count_tiles(map, TILE_LITTER) > 0 && count_tiles(map, TILE_GRASS) > 0);
}

static void forests_have_trees_litter_and_clearings(void **)
{
    for_each_map(PLACE_FOREST, check_forest);
}

static void maps_are_the_same_on_every_machine(void **)
{
    uint64_t sum = 0;
    for (int seed = 0; seed < PINNED_SEEDS * PLACE_KINDS; seed++) {
        LocalMap map;
        assert_true(local_map_create(&map, plan_for(seed / PINNED_SEEDS, seed)));
        for (int i = 0; i < map.width * map.height; i++) sum = random_mix(sum + map.tiles[i]);
        for (int i = 0; i < map.thing_count; i++)
            sum = mottle_hash(map.things[i].at.x, map.things[i].at.y, sum);
        local_map_destroy(&map);
    }
    assert_int_equal(sum, 0x7243438287A5881Eu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_can_be_reached_from_the_start),
        cmocka_unit_test(mazes_fill_their_map_and_have_no_loops),
        cmocka_unit_test(the_seed_picks_either_method_and_prims_has_more_dead_ends),
        cmocka_unit_test(towns_have_separate_houses_and_a_well_within_reach),
        cmocka_unit_test(a_stream_runs_from_edge_to_edge_past_a_bridge_and_a_house),
        cmocka_unit_test(forests_have_trees_litter_and_clearings),
        cmocka_unit_test(maps_are_the_same_on_every_machine),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
