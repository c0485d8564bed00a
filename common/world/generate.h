/* The stages that make a world. They use only arithmetic that IEEE 754 rounds one way, and no lane
 * depends on another, so every instruction set gives the same bits. */
#pragma once

#include "common/base/random.h"
#include "common/world/erosion.h"
#include "common/world/maps.h"

enum { DRAFT_SIZE = EROSION_SIZE_MAX, BROAD_SIZE = WORLD_SIZE / 4 };

/* Working memory. */
typedef struct {
    union {
        float fine[2][FIELD_LENGTH(WORLD_SIZE)];
        Drainage drainage; /* done with before the fine fields are begun */
    };
    float draft[3][FIELD_LENGTH(DRAFT_SIZE)];
    float broad[2][FIELD_LENGTH(BROAD_SIZE)];
} Workshop;

/* Leaves the heights in `fine[0]`. */
typedef void ShapeLand(const World *world, Workshop *workshop, Random *random);
KERNEL_DECLARE(ShapeLand, shape_land);

/* From those heights: the grounds, and the finest level of heights, surface and grain. */
typedef void PaintLand(World *world, Workshop *workshop);
KERNEL_DECLARE(PaintLand, paint_land);

typedef void PaintSky(World *world, Workshop *workshop, Random *random);
KERNEL_DECLARE(PaintSky, paint_sky);
