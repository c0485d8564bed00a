/* The land round the highest peak of the seed's flyover, in blocks, as an island. */
#include <math.h>

#include "common/base/numbers.h"
#include "common/world/maps.h"
#include "common/world/voxel/site.h"

enum {
    SHADES = 4,
    /* A column's side and its steps, in blocks. Finer steps would shimmer in a terminal. */
    COLUMN = 4,
    STEP = 2,
    PEAK = VOXEL_HEIGHT - 10,
    SEARCH_LEVEL = 4
};

constexpr float UNITS_PER_BLOCK = 1.6f;

typedef struct {
    const World *world;
    float x, y;  /* of the peak, in the world's units */
    float scale; /* blocks of height to a unit */
    Block sand, snow, grass, forest, rock;
} Survey;

static void find_peak(Survey *survey)
{
    float highest = -INFINITY;
    for (int y = 0; y < WORLD_SIZE; y += 1 << SEARCH_LEVEL)
        for (int x = 0; x < WORLD_SIZE; x += 1 << SEARCH_LEVEL) {
            float height = world_height(survey->world, (float)x, (float)y, SEARCH_LEVEL);
            if (height <= highest) continue;
            highest = height;
            survey->x = (float)x;
            survey->y = (float)y;
        }
    survey->scale = fminf(PEAK / survey->world->summit, 1 / UNITS_PER_BLOCK);
}

static Block surface(const Survey *survey, Ground ground, int top, int shade)
{
    if (top <= SHORE || ground <= GROUND_BEACH) return survey->sand;
    if (ground == GROUND_SNOW) return survey->snow;
    return (ground == GROUND_ROCK ? survey->rock : survey->grass) + shade;
}

static void raise_column(Site *site, const Survey *survey, int x, int y)
{
    float east = survey->x + (float)(x - VOXEL_MIDDLE) * UNITS_PER_BLOCK;
    float north = survey->y + (float)(y - VOXEL_MIDDLE) * UNITS_PER_BLOCK;
    float height = world_height(survey->world, east, north, 2) * survey->scale + SHORE + 0.6f;
    float inland =
        smoothstep(0, 52, 112 - site_radius((float)x, (float)y) + site->broad.at[y][x] * 18);
    int top = (int)(height * inland * site_inland(site, x, y, 8) / STEP) * STEP;
    if (top <= 0) return;

    /* Near the coast the land has been lowered, and has the cover of its new height. */
    Ground ground = world_ground(survey->world, east, north);
    if (ground >= GROUND_ROCK && inland < 0.8f && top < 12 + site->fine.at[y][x] * 8)
        ground = site->fine.at[x][y] > 0 ? GROUND_FOREST : GROUND_GRASS;
    int shade = (int)(smoothstep(-1, 1, site->fine.at[y][x]) * (SHADES - 0.01f));
    int far_x = x + COLUMN - 1, far_y = y + COLUMN - 1;
    for (int z = 0; z < top; z++)
        grid_fill(site->grid, x, y, z, far_x, far_y, z, survey->rock + z / 5 % SHADES);
    grid_fill(site->grid, x, y, top - 2 * STEP, far_x, far_y, top - 1,
              surface(survey, ground, top, shade));
    if (ground == GROUND_FOREST && top > SHORE && site_chance(site, 0.3f))
        site_pine(site, x + 2, y + 2, top, random_between(&site->random, 3, 4),
                  survey->forest + shade);
}

static Lamp lamp_at(const Site *site, int east, int north, Color color)
{
    int x = VOXEL_MIDDLE + east, y = VOXEL_MIDDLE + north, z = VOXEL_HEIGHT;
    while (z > SHORE && !grid_block(site->grid, x, y, z)) z--;
    return (Lamp){{(float)x, (float)y, (float)z + 13}, color, 520};
}

bool terrain_build(Site *site)
{
    World *land = world_create(site->seed, site->isa);
    if (!land) return false;
    const Climate *climate = land->climate;
    Survey survey = {.world = land};
    survey.sand = site_matte(site, climate->sand);
    survey.snow = site_matte(site, 0xF4F6FC);
    survey.grass = site_shades(site, climate->grass[0], climate->grass[1], SHADES);
    survey.forest = site_shades(site, climate->forest[0], climate->forest[1], SHADES);
    survey.rock = site_shades(site, color_mix(climate->rock[0], climate->rock[1], 96),
                              climate->rock[1], SHADES);
    find_peak(&survey);
    for (int y = 0; y < VOXEL_SIDE; y += COLUMN)
        for (int x = 0; x < VOXEL_SIDE; x += COLUMN) raise_column(site, &survey, x, y);
    world_destroy(land);

    VoxelWorld *world = site->world;
    world->shallows = climate->shallows;
    world->deeps = climate->deeps;
    world->tour_radius = 138;
    world->focus_height = 18;
    world->lamps[0] = lamp_at(site, 56, 56, 0xFFB870);
    world->lamps[1] = lamp_at(site, -74, 28, 0xFF80B0);
    world->lamps[2] = lamp_at(site, 26, -76, 0x70E0FF);
    return true;
}
