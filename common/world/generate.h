/* The stages that make a world. They use only arithmetic that IEEE 754 rounds one way, and no lane
 * depends on another, so every instruction set gives the same bits. */
#pragma once

#include "common/base/random.h"
#include "common/world/maps.h"

/* A square grid of numbers that wraps. `size` is a power of two, and each row has one more value
 * after it, which field_wrap() sets to the row's first. */
typedef struct {
    int size;
    float *values;
} Field;

enum { DRAFT_SIZE = WORLD_SIZE / 2, BROAD_SIZE = WORLD_SIZE / 4 };

#define FIELD_LENGTH(size) ((size) * ((size) + 1))

/* Working memory. */
typedef struct {
    float fine[2][FIELD_LENGTH(WORLD_SIZE)];
    float draft[2][FIELD_LENGTH(DRAFT_SIZE)];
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
