/* The world that a seed generates: the same on every machine, and never changed once made, so any
 * number of threads may read it. It is a square that wraps both ways. Lengths and heights are in
 * units, the spacing of its grid; the sea is at height 0 and the sun stands toward +y. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/isa.h"

enum {
    WORLD_SIZE = 1024,   /* units along a side */
    WORLD_CEILING = 150, /* no ground is higher */
    WORLD_UNIT_METRES = 16,
    WORLD_LEVELS = 8, /* of detail; each is half as fine as the last */
};

typedef enum {
    GROUND_WATER,
    GROUND_BEACH,
    GROUND_GRASS,
    GROUND_FOREST,
    GROUND_ROCK,
    GROUND_SNOW,
    GROUND_RIVER, /* or a lake above the sea */
    GROUND_COUNT,
} Ground;

typedef struct World World;

World *world_create(uint64_t seed, Isa isa);
void world_destroy(World *world);

/* The bytes that each world holds. */
size_t world_memory(void);

/* The height of the ground or the sea bed, averaged over about 2^level units. */
float world_height(const World *world, float x, float y, int level);

Ground world_ground(const World *world, float x, float y);

/* 1 if the land is best lit with the sun on the right of the view, -1 if on the left. */
int world_light_side(const World *world);

/* Words for what the seed picked, such as "alpine" and "dawn". */
const char *world_climate_name(const World *world);
const char *world_hour_name(const World *world);
