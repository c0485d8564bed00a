/* Makes a world, stage by stage. */
#include "common/world/world.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common/base/numbers.h"
#include "common/world/generate.h"

enum { HUGE_PAGE = 2 << 20 }; /* bytes */

/* Fills a row of `count` texels from the two rows of twice as many that it stands for. */
typedef void Halve(void *row, const void *upper, const void *lower, int count);

static void halve_heights(void *row, const void *upper, const void *lower, int count)
{
    const int16_t *above = upper, *below = lower;
    int16_t *means = row;
    for (int x = 0; x < count; x++)
        means[x] = (above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1]) / 4;
}

static void halve_colors(void *row, const void *upper, const void *lower, int count)
{
    const uint8_t *above = upper, *below = lower;
    uint8_t *means = row;
    for (int x = 0; x < count; x++)
        for (int at = 8 * x; at < 8 * x + 4; at++)
            means[at - 4 * x] = (above[at] + above[at + 4] + below[at] + below[at + 4] + 2) / 4;
}

/* Completes a pyramid from its finest level. */
static void build_pyramid(void *pyramid, size_t texel, int finest, int levels, Halve *halve)
{
    char *bytes = pyramid;
    for (int size = finest; size > finest >> levels; size /= 2) {
        for (int y = 0; y < size; y++) {
            char *row = bytes + texel * PYRAMID_INDEX(size, 0, y);
            if (size < finest)
                halve(row, bytes + texel * PYRAMID_INDEX(2 * size, 0, 2 * y),
                      bytes + texel * PYRAMID_INDEX(2 * size, 0, 2 * y + 1), size);
            memcpy(row + texel * size, row, texel);
        }
        memcpy(bytes + texel * PYRAMID_INDEX(size, 0, size), bytes + texel * PYRAMID_START(size),
               texel * (size + 1));
    }
}

static int16_t highest_in_square(const World *world, int across, int down)
{
    int16_t highest = 0;
    for (int y = down * CEILING_SIDE; y < (down + 1) * CEILING_SIDE; y++)
        for (int x = across * CEILING_SIDE; x < (across + 1) * CEILING_SIDE; x++)
            highest = MAX(highest, world->heights[PYRAMID_INDEX(WORLD_SIZE, x, y)]);
    return highest;
}

static void raise_ceilings(World *world)
{
    for (int down = 0; down < CEILINGS; down++)
        for (int across = 0; across < CEILINGS; across++) {
            int16_t highest = highest_in_square(world, across, down);
            for (int i = 0; i < 9; i++) {
                int16_t *ceiling = &world->ceilings[(down + i / 3 - 1) & (CEILINGS - 1)]
                                                   [(across + i % 3 - 1) & (CEILINGS - 1)];
                *ceiling = MAX(*ceiling, highest);
            }
            world->summit = MAX(world->summit, (float)highest / HEIGHT_STEPS);
        }
}

static void shrink_sky(World *world)
{
    for (size_t column = 0; column < COUNT_OF(world->small_sky); column++)
        for (size_t row = 0; row < COUNT_OF(world->small_sky[0]); row++)
            world->small_sky[column][row] = world->sky[2 * column][2 * row];
}

/* Zeroed, and in huge pages: a frame would read a little from each of hundreds of ordinary ones. */
static World *allocate_world(void)
{
    World *world =
        mmap(nullptr, world_memory(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (world == MAP_FAILED) return nullptr;
    madvise(world, world_memory(), MADV_HUGEPAGE);
    return world;
}

World *world_create(uint64_t seed, Isa isa)
{
    World *world = allocate_world();
    Workshop *workshop = malloc(sizeof *workshop);
    if (!world || !workshop) {
        world_destroy(world);
        free(workshop);
        return nullptr;
    }
    Random random = random_start(seed, 0);
    world->climate = &CLIMATES[random_between(&random, 0, CLIMATE_COUNT - 1)];
    world->hour = &HOURS[random_between(&random, 0, HOUR_COUNT - 1)];
    world->key = (uint32_t)random_next(&random);
    world->light_side = world->key >> 31 ? 1 : -1;

    KERNEL_SELECT(shape_land, isa)(world, workshop, &random);
    run_rivers(&world->features, workshop);
    settle_places(world, workshop, seed, false);
    KERNEL_SELECT(paint_land, isa)(world, workshop);
    settle_places(world, workshop, seed, true);
    stand_props(world, workshop, seed);
    KERNEL_SELECT(paint_sky, isa)(world, workshop, &random);
    free(workshop);

    build_pyramid(world->heights, sizeof *world->heights, WORLD_SIZE, WORLD_LEVELS, halve_heights);
    build_pyramid(world->surface, sizeof *world->surface, WORLD_SIZE, WORLD_LEVELS, halve_colors);
    build_pyramid(world->grain, sizeof *world->grain, GRAIN_SIZE, GRAIN_LEVELS, halve_colors);
    raise_ceilings(world);
    shrink_sky(world);
    return world;
}

void world_destroy(World *world)
{
    if (world) munmap(world, world_memory());
}

size_t world_memory(void)
{
    return (sizeof(World) + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}
