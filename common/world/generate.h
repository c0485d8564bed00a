/* The stages that make a world. They use only arithmetic that IEEE 754 rounds one way, and no lane
 * depends on another, so every instruction set gives the same bits. */
#pragma once

#include "common/base/random.h"
#include "common/world/erosion.h"
#include "common/world/maps.h"

enum { DRAFT_SIZE = EROSION_SIZE_MAX, BROAD_SIZE = WORLD_SIZE / 4 };

/* Of the seed's random numbers. Each place has a stream of its own. */
enum { NAMING_STREAM = 0x100, PROP_STREAM, PLACE_STREAMS };

enum { RIVER_SOURCE_HEIGHT = 14 }; /* units; no river starts lower */

/* How the land drains, for each cell of a broad field. */
typedef struct {
    Drainage drainage;
    int32_t feeder[FIELD_LENGTH(BROAD_SIZE)]; /* the cell that sends it the most water */
    int32_t point[FIELD_LENGTH(BROAD_SIZE)];  /* of the river in it */
    bool is_sea[FIELD_LENGTH(BROAD_SIZE)];
} Catchments;

enum { SHORE_MARK = 128 };

/* What the painter must know of rivers and places, by y and x. */
typedef struct {
    uint8_t river[WORLD_SIZE][WORLD_SIZE];    /* rises up its banks, to SHORE_MARK at the water */
    uint8_t clearing[WORLD_SIZE][WORLD_SIZE]; /* rises toward the middle of a place */
} Marks;

/* Working memory. */
typedef struct {
    union {
        float fine[2][FIELD_LENGTH(WORLD_SIZE)];
        Drainage drainage; /* done with before the fine fields are begun */
    };
    float draft[3][FIELD_LENGTH(DRAFT_SIZE)];
    float broad[2][FIELD_LENGTH(BROAD_SIZE)];
    Catchments catchments;
    Marks marks;
} Workshop;

/* Leaves the heights in `fine[0]`. */
typedef void ShapeLand(const World *world, Workshop *workshop, Random *random);
KERNEL_DECLARE(ShapeLand, shape_land);

/* These two alter those heights, and fill the marks. Forests are chosen after painting, and the
 * other places before. */
void run_rivers(Features *features, Workshop *workshop);
void settle_places(World *world, Workshop *workshop, uint64_t seed, bool forests);

/* From the heights: the grounds, and the finest level of heights, surface and grain. Leaves in
 * `fine[1]` the height below which each cell is in shadow. */
typedef void PaintLand(World *world, Workshop *workshop);
KERNEL_DECLARE(PaintLand, paint_land);

void stand_props(World *world, Workshop *workshop, uint64_t seed);

typedef void PaintSky(World *world, Workshop *workshop, Random *random);
KERNEL_DECLARE(PaintSky, paint_sky);
