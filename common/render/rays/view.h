/* Everything that the tracer needs to know about one moment in a voxel world. Lengths are in
 * blocks, z is up, and angles are radians. Amounts of light are linear, and 1 is white. */
#pragma once

#include "common/world/voxel/voxels.h"

enum { SPHERES_PER_LEAF = 4, SPHERE_LEAVES = SPHERES_MAX / SPHERES_PER_LEAF };

typedef struct {
    float red, green, blue;
} Light;

typedef struct {
    float at[3];
    float heading; /* 0 faces +y, and a right turn is toward +x */
    float pitch;   /* up is positive */
} Eye;

/* The sun or the moon, the sky and the air. */
typedef struct {
    float sun[3]; /* a unit vector toward it */
    Light sunlight, skylight, groundlight;
    Light zenith, low_sky[2], horizon[2]; /* away from the sun, and toward it */
    Light glow, disc, cloud_lit, cloud_shade;
    float haze;     /* optical depth of one block of air */
    float darkness; /* 0 to 1: how strongly lamps and windows shine */
} Daylight;

typedef struct {
    float low[3], high[3];
} Bounds;

typedef struct {
    const VoxelWorld *world; /* borrowed */
    Eye eye;
    Daylight daylight;
    Lamp lamps[LAMPS_MAX];
    float seconds; /* moves the waves */
    int bounces;   /* the most reflections of one ray; after that it sees the sky */

    /* rays_place_spheres sets these. The bounds are a binary tree: the root is 1, the children of n
     * are 2n and 2n + 1, and each leaf holds the next few spheres. */
    float spheres[SPHERES_MAX][4]; /* centre and radius */
    Bounds bounds[2 * SPHERE_LEAVES];
    /* Each sphere's bounds, laid out for vectors: by its place in its leaf, then the high side and
     * the negated low side, the axis, and the leaf. */
    float reaches[SPHERES_PER_LEAF][2][3][SPHERE_LEAVES];
} RayView;

/* `hour` counts rows of HOURS, with fractions, and wraps. At hour 0 the sun is toward +y. */
Daylight rays_daylight(float hour);
const char *rays_hour_name(float hour);

/* The sun's heading. */
float rays_sun_heading(float hour);

/* Puts the world's spheres where they are at the view's time. */
void rays_place_spheres(RayView *view);
