/* Following a level ray across a local map, to the first solid tile. Lengths are in tiles. Any
 * thread. */
#pragma once

#include "common/world/local/local_map.h"

constexpr float RAY_LEAST = 1e-6f; /* stands in for a component of 0, which cannot be divided by */

typedef struct {
    float x, y;
    float east, south; /* its way, of any length; depths are multiples of it */
} Ray;

typedef struct {
    float depth;
    TilePoint at;
    float normal_x, normal_y; /* of the face, pointing out of it */
} Hit;

/* Looks between the depths `from` and `range`, and returns false if nothing is there. A corner of
 * rock that stands free is cut off on the slant, so that caves are not all right angles. */
bool ray_cast(const LocalMap *map, Ray ray, float from, float range, Hit *hit);
