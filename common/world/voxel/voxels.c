#include "common/world/voxel/voxels.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/world/voxel/site.h"

enum { SHOAL_BLURS = 10 };

constexpr float WATER_LEVEL = SHORE - 0.4f;

VoxelTheme voxels_theme(uint64_t seed)
{
    return (VoxelTheme)(seed % VOXEL_THEME_COUNT);
}

const char *voxels_theme_name(VoxelTheme theme)
{
    static const char *const NAMES[VOXEL_THEME_COUNT] = {"city", "lake", "island"};
    return NAMES[theme];
}

static void find_tops(VoxelWorld *world)
{
    const uint8_t *cell = world->grid.cells;
    for (int z = 0; z < VOXEL_HEIGHT; z++)
        for (int y = 0; y < VOXEL_SIDE; y++)
            for (int x = 0; x < VOXEL_SIDE; x++, cell++)
                world->tops[y][x] = *cell >= BLOCK_FIRST ? z + 1 : world->tops[y][x];
}

/* The land, blurred out into the water. The rim stays deep, as the sea beyond it is. */
static void find_shoals(VoxelWorld *world)
{
    uint8_t (*shoals)[VOXEL_SIDE] = world->shoals;
    for (int blur = 0; blur < SHOAL_BLURS; blur++)
        for (int i = 1; i < VOXEL_SIDE - 1; i++)
            for (int j = 1; j < VOXEL_SIDE - 1; j++) {
                int y = blur % 2 ? i : VOXEL_SIDE - 1 - i, x = blur % 2 ? j : VOXEL_SIDE - 1 - j;
                int around =
                    shoals[y - 1][x] + shoals[y + 1][x] + shoals[y][x - 1] + shoals[y][x + 1];
                shoals[y][x] = grid_block(&world->grid, x, y, 0) ? UINT8_MAX : around / 4;
            }
}

static void make_noise(Site *site, Plan *plan, int cells, int octaves)
{
    KERNEL_SELECT(plan_noise, site->isa)
    (plan, cells, octaves, (uint32_t)random_next(&site->random));
}

static void paint_clouds(Site *site)
{
    make_noise(site, &site->broad, 8, 5);
    float cover = site_between(site, -0.2f, 0.05f);
    /* The last column repeats the first, so that a filter need not wrap. */
    for (int y = 0; y <= VOXEL_SIDE; y++)
        for (int x = 0; x < VOXEL_SIDE; x++) {
            float noise = site->broad.at[y % VOXEL_SIDE][x % (VOXEL_SIDE - 1)];
            site->world->clouds[y][x] = (uint8_t)(smoothstep(0, 1.1f, noise + cover) * UINT8_MAX);
        }
}

static bool build(Site *site)
{
    VoxelWorld *world = site->world;
    world->theme = voxels_theme(site->seed);
    world->water_level = WATER_LEVEL;
    world->lamp_count = LAMPS_MAX;
    make_noise(site, &site->broad, 4, 2);
    make_noise(site, &site->fine, 16, 2);
    if (world->theme == VOXEL_CITY)
        city_build(site);
    else if (world->theme == VOXEL_LAKE)
        lake_build(site);
    else if (!terrain_build(site))
        return false;
    find_tops(world);
    find_shoals(world);
    spheres_scatter(site);
    paint_clouds(site);
    grid_finish(&world->grid);
    return true;
}

static void destroy(void *any_world)
{
    VoxelWorld *world = any_world;
    if (world) grid_free(&world->grid);
    free(world);
}

static void *create(uint64_t seed, Isa isa)
{
    VoxelWorld *world = calloc(1, sizeof *world);
    Site *site = calloc(1, sizeof *site);
    bool ok = world && site && grid_init(&world->grid, VOXEL_SIDE, VOXEL_HEIGHT);
    if (ok) {
        site->world = world;
        site->grid = &world->grid;
        site->random = random_start(seed, 1);
        site->seed = seed;
        site->isa = isa;
        ok = build(site);
    }
    free(site);
    if (ok) return world;
    destroy(world);
    return nullptr;
}

static size_t memory(void)
{
    return sizeof(VoxelWorld) + grid_memory(VOXEL_SIDE, VOXEL_HEIGHT);
}

const WorldKind VOXEL_KIND = {.create = create, .destroy = destroy, .memory = memory};
