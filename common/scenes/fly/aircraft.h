/* How the camera flies: smoothly toward what its pilot asks for, and never into the ground, whoever
 * the pilot is. Lengths are the world's units, angles radians and times seconds. */
#pragma once

#include "common/render/landscape.h"

constexpr float AIRCRAFT_CLEARANCE = 5.0f; /* it is never nearer than this to the ground below */
constexpr float AIRCRAFT_CEILING = WORLD_CEILING + 40.0f;
constexpr float AIRCRAFT_CRUISE = 14.0f;

typedef struct {
    float turn;  /* a second, to the right */
    float climb; /* a second */
    float speed;
} Motion;

typedef struct {
    Camera camera;
    Motion motion;
    float least_climb; /* that clears the ground ahead */
} Aircraft;

/* Looks along the flight path for ground to climb over. Call it several times a second. */
void aircraft_look_ahead(Aircraft *aircraft, const World *world);

void aircraft_fly(Aircraft *aircraft, const World *world, Motion wanted, float seconds);

/* The height of the land or the sea's surface, averaged over about 2^level units. */
float aircraft_floor(const World *world, float x, float y, int level);
