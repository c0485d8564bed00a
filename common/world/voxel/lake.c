/* Smooth, wooded hills round a lake, and in the lake a plaza of mirrors and stained glass. */
#include "common/base/numbers.h"
#include "common/world/voxel/site.h"

enum {
    PLAZA = 22, /* from its middle to a side */
    FLOOR = SHORE + 1,
    TILE = 8,
    GRASSES = 8,
    TREES = 650, /* tries */
};

constexpr float LAKE_RADIUS = 70.0f;

static const struct {
    Color grass[2], leaves[3];
} SEASONS[] = {
    {{0x4C9440, 0xA8C458}, {0xF8A8C4, 0xFCD8E4, 0x3C8848}},
    {{0x7C9440, 0xD0B858}, {0xE85C30, 0xF8B038, 0xC03838}},
    {{0x3C8C48, 0x98C050}, {0x2C7448, 0xB890E0, 0x68A838}},
};
static const Color STAINS[] = {0xFF6070, 0xFFD050, 0x50E0B0, 0x60A0FF};

static float hill_height(const Site *site, int x, int y)
{
    float broad = site->broad.at[y][x];
    float rise = smoothstep(0, 36, site_radius((float)x, (float)y) - LAKE_RADIUS + broad * 5);
    return rise * site_inland(site, x, y, 20) * (25 + broad * 19 + site->fine.at[y][x] * 1.5f);
}

static uint8_t slope_byte(float slope)
{
    return (uint8_t)(CLAMP(slope / SLOPE_MAX, -1, 1) * 127 + 128);
}

static void raise_hills(Site *site)
{
    int season = random_between(&site->random, 0, COUNT_OF(SEASONS) - 1);
    Block grass = site_shades(site, SEASONS[season].grass[0], SEASONS[season].grass[1], GRASSES);
    Block sand = site_matte(site, 0xECD8A8);
    for (int i = 0; i < site->grid->material_count; i++) site->grid->materials[i].softness = 230;
    for (int y = 1; y < VOXEL_SIDE - 1; y++)
        for (int x = 1; x < VOXEL_SIDE - 1; x++) {
            float height = hill_height(site, x, y);
            int top = (int)height, shade = (int)(height / 5 + site->fine.at[x][y] * 2);
            grid_fill(site->grid, x, y, 0, x, y, top - 1,
                      top <= SHORE ? sand : grass + CLAMP(shade, 0, GRASSES - 1));
            site->world->slopes[0][y][x] = slope_byte(hill_height(site, x + 1, y) - height);
            site->world->slopes[1][y][x] = slope_byte(hill_height(site, x, y + 1) - height);
        }
    Block trunk = site_matte(site, 0x644838), leaves[3];
    for (int i = 0; i < 3; i++) leaves[i] = site_matte(site, SEASONS[season].leaves[i]);
    for (int tree = 0; tree < TREES; tree++) {
        int x = random_between(&site->random, 0, VOXEL_SIDE - 1);
        int y = random_between(&site->random, 0, VOXEL_SIDE - 1);
        int top = (int)hill_height(site, x, y), kind = random_between(&site->random, 0, 2);
        if (top > SHORE && site->fine.at[y][x] > 0)
            site_tree(site, x, y, top, random_between(&site->random, 3, 4), trunk, leaves[kind]);
    }
}

/* A box about the plaza's middle, given for its east side and turned by `turns` quarters. */
static void fill_turned(Site *site, int turns, int out, int depth, int from, int to, int z, int top,
                        Block block)
{
    int x0 = out, x1 = out + depth, y0 = from, y1 = to;
    for (int turn = 0; turn < turns; turn++) {
        int west = -y1, east = -y0;
        y0 = x0;
        y1 = x1;
        x0 = west;
        x1 = east;
    }
    grid_fill(site->grid, VOXEL_MIDDLE + x0, VOXEL_MIDDLE + y0, z, VOXEL_MIDDLE + x1 - 1,
              VOXEL_MIDDLE + y1 - 1, top - 1, block);
}

static void build_plaza(Site *site)
{
    Grid *grid = site->grid;
    Block marble = site_matte(site, 0xF4F0E8);
    Block pale = grid_add_material(grid, (Material){.color = 0xF4F0E8, .shine = 40});
    Block dark = grid_add_material(grid, (Material){.color = 0x8894B4, .shine = 170});
    Block mirror = grid_add_material(grid, (Material){.color = 0xC8DCF0, .shine = 245});
    Block gold = grid_add_material(grid, (Material){.color = 0xFFB860, .glow = 130});
    for (int y = -PLAZA; y < PLAZA; y++)
        for (int x = -PLAZA; x < PLAZA; x++) {
            int column = VOXEL_MIDDLE + x, row = VOXEL_MIDDLE + y;
            grid_fill(grid, column, row, 0, column, row, FLOOR - 1,
                      (column / TILE + row / TILE) % 2 ? pale : dark);
        }
    for (int side = 0; side < 4; side++) {
        Block glass = grid_add_material(
            grid, (Material){.color = STAINS[side], .shine = 16, .clarity = 200, .glow = 40});
        fill_turned(site, side, PLAZA - 2, 2, -PLAZA, PLAZA, 0, FLOOR, marble);
        fill_turned(site, side, PLAZA, 2, -PLAZA - 2, PLAZA + 2, 0, SHORE, marble);
        /* A framed pane near each corner, and a lantern on the corner itself. */
        fill_turned(site, side, 14, 1, 9, 19, FLOOR, FLOOR + 14, marble);
        fill_turned(site, side, 14, 1, 10, 18, FLOOR, FLOOR + 13, glass);
        fill_turned(site, side, PLAZA - 2, 2, PLAZA - 2, PLAZA, FLOOR, FLOOR + 6, marble);
        fill_turned(site, side, PLAZA - 2, 2, PLAZA - 2, PLAZA, FLOOR + 4, FLOOR + 5, gold);
        /* A quarter of the obelisk. */
        fill_turned(site, side, 0, 6, 0, 6, FLOOR, FLOOR + 1, marble);
        fill_turned(site, side, 0, 4, 0, 4, FLOOR + 1, FLOOR + 20, mirror);
        fill_turned(site, side, 3, 1, 3, 4, FLOOR + 1, FLOOR + 20, marble);
        for (int step = 0; step < 4; step++)
            fill_turned(site, side, 0, 4 - step, 0, 4 - step, FLOOR + 20 + step, FLOOR + 21 + step,
                        gold);
    }
}

void lake_build(Site *site)
{
    raise_hills(site);
    build_plaza(site);

    VoxelWorld *world = site->world;
    world->shallows = 0x38B0A4;
    world->deeps = 0x105468;
    world->tour_radius = 68;
    world->focus_height = 8;
    world->lamps[0] = (Lamp){{VOXEL_MIDDLE + 9, VOXEL_MIDDLE + 10, 11}, 0xFFC888, 130};
    world->lamps[1] = (Lamp){{VOXEL_MIDDLE - 10, VOXEL_MIDDLE - 9, 11}, 0x90D0FF, 130};
    world->lamps[2] = (Lamp){{VOXEL_MIDDLE - 54, VOXEL_MIDDLE + 54, 16}, 0xFF90B8, 260};
}
