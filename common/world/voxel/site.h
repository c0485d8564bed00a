/* A voxel world in the making, and the tools that its builders share. They keep to arithmetic that
 * rounds the same on every machine. */
#pragma once

#include "common/base/random.h"
#include "common/world/voxel/voxels.h"

enum { SHORE = 2 }; /* the top of the lowest dry land */

typedef struct {
    float at[VOXEL_SIDE][VOXEL_SIDE]; /* by y and x */
} Plan;

typedef struct {
    VoxelWorld *world;
    Grid *grid;
    Random random;
    uint64_t seed;
    Isa isa;
    Plan broad, fine; /* noise from about -1 to 1 */
} Site;

/* Each sets the blocks, the water's colours, the lamps and the tour. */
void city_build(Site *site);
void lake_build(Site *site);
bool terrain_build(Site *site); /* false if memory ran out */

typedef void PlanNoise(Plan *plan, int cells, int octaves, uint32_t key);
KERNEL_DECLARE(PlanNoise, plan_noise);

float site_between(Site *site, float low, float high);
bool site_chance(Site *site, float chance);

/* From the middle of the world. */
float site_radius(float x, float y);

/* 1 inland, falling to 0 over the last `width` blocks before a wavy coast near the grid's edge. */
float site_inland(const Site *site, int x, int y, float width);

Block site_matte(Site *site, Color color);

/* Adds `count` matte materials from one colour to another, and returns the first. */
Block site_shades(Site *site, Color from, Color to, int count);

/* `z` is the trunk's lowest block. */
void site_tree(Site *site, int x, int y, int z, int radius, Block trunk, Block leaves);
void site_pine(Site *site, int x, int y, int z, int tiers, Block leaves);

/* Call it once the tops are known. */
void spheres_scatter(Site *site);
