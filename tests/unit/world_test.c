#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/world/maps.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

enum { SEEDS = 10 };

static uint64_t add_bytes(uint64_t sum, const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) sum = (sum ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
    return random_mix(sum);
}

static uint64_t checksum(const World *world)
{
    uint64_t sum = add_bytes(1, world->heights, sizeof world->heights);
    sum = add_bytes(sum, world->grounds, sizeof world->grounds);
    sum = add_bytes(sum, world->surface, sizeof world->surface);
    sum = add_bytes(sum, world->grain, sizeof world->grain);
    sum = add_bytes(sum, &world->features, sizeof world->features);
    return add_bytes(sum, world->sky, sizeof world->sky);
}

/* A change to how worlds are made changes these, and what everyone's favourite seed shows. */
static void a_seed_gives_the_same_bits_on_every_machine_and_instruction_set(void **)
{
    static const uint64_t CHECKSUMS[] = {0xC7061FC87825E986u, 0xD8A2F141C085F78Cu};
    for (size_t seed = 0; seed < COUNT_OF(CHECKSUMS); seed++)
        for (Isa isa = 0; isa < ISA_COUNT; isa++) {
            if (!isa_supported(isa)) continue;
            World *world = world_create(seed, isa);
            assert_non_null(world);
            assert_int_equal(checksum(world), CHECKSUMS[seed]);
            world_destroy(world);
        }
}

static void every_world_has_sea_shore_plants_and_mountains(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed);
        int per_mille[GROUND_COUNT] = {};
        for (int y = 0; y < WORLD_SIZE; y++)
            for (int x = 0; x < WORLD_SIZE; x++) per_mille[world_ground(world, x, y)]++;
        for (int ground = 0; ground < GROUND_COUNT; ground++)
            per_mille[ground] /= WORLD_SIZE * WORLD_SIZE / 1000;
        assert_in_range(per_mille[GROUND_WATER], 200, 600);
        assert_in_range(per_mille[GROUND_BEACH], 1, 100);
        assert_in_range(per_mille[GROUND_FOREST], 10, 600);
        assert_in_range(per_mille[GROUND_ROCK], 5, 600);
        assert_in_range(world->summit, 60, WORLD_CEILING - 1);
        if (world->summit > world->climate->snow_line * 1.5f)
            assert_true(per_mille[GROUND_SNOW] > 0);
    }
}

static void water_is_exactly_what_lies_below_sea_level(void **)
{
    for (int y = 0; y < WORLD_SIZE; y++)
        for (int x = 0; x < WORLD_SIZE; x++)
            assert_int_equal(world_ground(worlds_get(0), x, y) == GROUND_WATER,
                             world_height(worlds_get(0), x + 0.5f, y + 0.5f, 0) < 0);
}

static void seeds_differ_in_land_climate_and_hour(void **)
{
    unsigned climates = 0, hours = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        const World *world = worlds_get(seed), *next = worlds_get((seed + 1) % SEEDS);
        climates |= 1u << (world->climate - CLIMATES);
        hours |= 1u << (world->hour - HOURS);
        float difference = 0;
        for (int y = 0; y < WORLD_SIZE; y += 32)
            for (int x = 0; x < WORLD_SIZE; x += 32)
                difference += fabsf(world_height(world, x, y, 0) - world_height(next, x, y, 0));
        assert_true(difference / (32 * 32) > 10);
    }
    assert_true(__builtin_popcount(climates) >= 4);
    assert_true(__builtin_popcount(hours) >= 4);
}

/* How much height and brightness change from one line of the grid to the next. */
static float roughness(const World *world, int line, bool columns)
{
    float sum = 0;
    for (int along = 0; along < WORLD_SIZE; along++) {
        int here = line & (WORLD_SIZE - 1), next = (line + 1) & (WORLD_SIZE - 1);
        int a = columns ? PYRAMID_INDEX(WORLD_SIZE, here, along)
                        : PYRAMID_INDEX(WORLD_SIZE, along, here);
        int b = columns ? PYRAMID_INDEX(WORLD_SIZE, next, along)
                        : PYRAMID_INDEX(WORLD_SIZE, along, next);
        sum += (float)abs(world->heights[a] - world->heights[b]) / 8 +
               (float)abs(color_luma(world->surface[a]) - color_luma(world->surface[b]));
    }
    return sum;
}

static void the_land_and_its_light_wrap_without_a_seam(void **)
{
    for (int seed = 0; seed < SEEDS; seed++)
        for (int columns = 0; columns < 2; columns++) {
            const World *world = worlds_get(seed);
            float beside = fmaxf(roughness(world, -3, columns), roughness(world, 1, columns));
            assert_true(roughness(world, -1, columns) < beside * 1.25f);
        }
}

static void heights_are_continuous_across_the_edge_at_every_level(void **)
{
    for (int level = 0; level < WORLD_LEVELS; level++) {
        float edge = 0.5f * (float)(1 << level), nudge = 0.01f;
        for (int along = 0; along < WORLD_SIZE; along += 7) {
            assert_float_equal(world_height(worlds_get(0), edge - nudge, along, level),
                               world_height(worlds_get(0), WORLD_SIZE + edge + nudge, along, level),
                               0.2f);
            assert_float_equal(world_height(worlds_get(0), along, edge - nudge, level),
                               world_height(worlds_get(0), along, edge + nudge - WORLD_SIZE, level),
                               0.2f);
        }
    }
}

static void a_world_holds_at_most_twelve_megabytes(void **)
{
    assert_in_range(world_memory(), sizeof(World), 12 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_the_same_bits_on_every_machine_and_instruction_set),
        cmocka_unit_test(every_world_has_sea_shore_plants_and_mountains),
        cmocka_unit_test(water_is_exactly_what_lies_below_sea_level),
        cmocka_unit_test(seeds_differ_in_land_climate_and_hour),
        cmocka_unit_test(the_land_and_its_light_wrap_without_a_seam),
        cmocka_unit_test(heights_are_continuous_across_the_edge_at_every_level),
        cmocka_unit_test(a_world_holds_at_most_twelve_megabytes),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
