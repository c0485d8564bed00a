/* What a world is made of, for the code that makes it and the code that draws it. */
#pragma once

#include "common/world/climate.h"
#include "common/world/features.h"
#include "common/world/hour.h"
#include "common/world/world.h"

/* A pyramid holds a map at each level of detail, coarsest first. Each level has one more row and
 * column that repeat its first, so that a filter need not wrap. These work on vectors too. */
#define PYRAMID_START(size) ((size) * (3 * (size) / 8 + 4))
#define PYRAMID_INDEX(size, x, y) (PYRAMID_START(size) + (y) * ((size) + 1) + (x))
#define PYRAMID_LENGTH(size) (PYRAMID_INDEX(size, size, size) + 1)

enum {
    HEIGHT_STEPS = 128, /* to a unit */

    /* A surface texel's top byte: the tilt of the waves around WAVE_FLAT, or SURFACE_LAND. */
    WAVE_FLAT = 64,
    SURFACE_LAND = 255,

    SKY_COLUMNS = 1536, /* once around, from the sun toward +x */
    SKY_ROWS = 192,     /* from the horizon to the zenith */

    CEILING_SIDE = 8, /* units */
    CEILINGS = WORLD_SIZE / CEILING_SIDE,

    GRAIN_SIZE = 256,
    GRAIN_LEVELS = 6,
};

/* A line of sight that climbs by `slope` is at row SKY_ROWS * slope / (slope + SKY_MIDDLE). */
constexpr float SKY_MIDDLE = 0.7f;

struct World {
    const Climate *climate;
    const Hour *hour;
    float summit;   /* the greatest height */
    uint32_t key;   /* for noise */
    int light_side; /* 1 if the land is lit from the right of the sun, -1 if from the left */

    /* Colours as they are seen from nearby, with light and shadow. */
    uint32_t surface[PYRAMID_LENGTH(WORLD_SIZE)];
    /* Colours by column and row, with how clear of cloud they are in the top byte. Row 0 is the
     * haze alone. The last column repeats the first. */
    uint32_t sky[SKY_COLUMNS + 1][SKY_ROWS];
    /* Every second column and row of that, so that a small picture reads less memory. */
    uint32_t small_sky[SKY_COLUMNS / 2 + 1][SKY_ROWS / 2];
    /* Detail finer than the grid: four kinds of noise around 128. */
    uint32_t grain[PYRAMID_LENGTH(GRAIN_SIZE)];
    int16_t heights[PYRAMID_LENGTH(WORLD_SIZE)];
    /* By y and x, the greatest height in each square and the eight around it, or 0 for the sea. */
    int16_t ceilings[CEILINGS][CEILINGS];
    uint8_t grounds[WORLD_SIZE][WORLD_SIZE]; /* by y and x */
    Features features;
};
