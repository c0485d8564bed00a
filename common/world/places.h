/* A world's places. They are the world's, and last as long as it does. Any thread. */
#pragma once

#include <math.h>

#include "common/world/place.h"
#include "common/world/world.h"

enum { WORLD_PLACES = 56 };

/* All WORLD_PLACES of them, towns first. There are some of each kind, and no two share a name. */
const Place *world_places(const World *world);

/* Its local map has the world's own seed. */
Place world_first_place(const World *world, PlaceKind kind);

const Place *world_nearest_place(const World *world, float x, float y);

/* The shortest way from one coordinate to another, which may cross the world's edge. They must be
 * less than eight worlds apart. */
static inline float world_offset(float from, float to)
{
    const float laps = 8.5f; /* keeps it positive, so that truncation rounds down */
    float way = to - from;
    return way - ((float)(int)(way * (1.0f / WORLD_SIZE) + laps) - (laps - 0.5f)) * WORLD_SIZE;
}

/* From 0 to WORLD_SIZE. */
static inline float world_wrap(float coordinate)
{
    return WORLD_SIZE / 2.0f + world_offset(WORLD_SIZE / 2.0f, coordinate);
}

static inline float place_distance(const Place *place, float x, float y)
{
    float east = world_offset(x, place->x), north = world_offset(y, place->y);
    return sqrtf(east * east + north * north);
}
