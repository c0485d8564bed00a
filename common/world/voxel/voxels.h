/* The world of blocks that a seed generates: an island in an endless sea, with mirror spheres and
 * lamps. It is the same on every machine and never changes once made, so any number of threads
 * may read it. Lengths are in blocks, and z is up. */
#pragma once

#include "common/world/kind.h"
#include "common/world/voxel/grid.h"

enum {
    VOXEL_SIDE = 256,
    VOXEL_HEIGHT = 64,
    VOXEL_MIDDLE = VOXEL_SIDE / 2,
    SPHERES_MAX = 128,
    LAMPS_MAX = 3,
};

constexpr float SLOPE_MAX = 2.0f;

typedef enum { VOXEL_CITY, VOXEL_LAKE, VOXEL_TERRAIN, VOXEL_THEME_COUNT } VoxelTheme;

/* It swings up and down about `center`. */
typedef struct {
    float center[3], radius;
    float swing, period, phase; /* blocks, seconds and turns */
    Block block;                /* what it is made of */
} Sphere;

typedef struct {
    float at[3];
    Color color;
    float power; /* the light that it gives at a distance of 1, where white is 1 */
} Lamp;

typedef struct {
    VoxelTheme theme;
    Grid grid;
    float water_level;
    Color shallows, deeps;

    int sphere_count, lamp_count;
    Sphere spheres[SPHERES_MAX]; /* neighbours in the world are neighbours here */
    Lamp lamps[LAMPS_MAX];

    float tour_radius;  /* of a circle about the middle that is good to fly along */
    float focus_height; /* of what is worth looking at in the middle */

    /* By y and x. */
    uint8_t tops[VOXEL_SIDE][VOXEL_SIDE];       /* of the highest block */
    uint8_t shoals[VOXEL_SIDE + 1][VOXEL_SIDE]; /* 0 in deep water, to 255 at the shore */
    uint8_t slopes[2][VOXEL_SIDE + 1]
                  [VOXEL_SIDE]; /* of soft ground along x and y, from -SLOPE_MAX to SLOPE_MAX */
    uint8_t clouds[VOXEL_SIDE + 1][VOXEL_SIDE]; /* their thickness; it wraps */
} VoxelWorld;

/* Makes a VoxelWorld. */
extern const WorldKind VOXEL_KIND;

VoxelTheme voxels_theme(uint64_t seed);
const char *voxels_theme_name(VoxelTheme theme);

/* The top of the highest block or of the water, within `margin` of a place along each axis. */
float voxels_floor(const VoxelWorld *world, float x, float y, int margin);
