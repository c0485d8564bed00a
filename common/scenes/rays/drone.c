#include "common/scenes/rays/drone.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/scenes/scene.h"

constexpr float TURN = 2 * (float)M_PI;
constexpr float MANUAL_PACE = 0.6f; /* blocks here for each of the flyover's units */
constexpr float LAP_SECONDS = 130.0f;
constexpr float SWELL_SECONDS = 75.0f;
constexpr float LEAD_ANGLE =
    0.25f;                      /* the tour steers toward a point this far ahead on its circle */
constexpr float GLANCE = 1.42f; /* from the course toward the middle */
constexpr float CLEARANCE = 1.5f;
constexpr float CEILING = VOXEL_HEIGHT + 40.0f;
constexpr float RANGE = 230.0f; /* from the middle; further out it turns back */

static float turn_between(float from, float to)
{
    return remainderf(to - from, TURN);
}

static void ease(float *value, float wanted, float seconds)
{
    *value += (wanted - *value) * TICK_SECONDS / seconds;
}

static float range_of(const Drone *drone)
{
    return hypotf(drone->eye.at[0] - VOXEL_MIDDLE, drone->eye.at[1] - VOXEL_MIDDLE);
}

/* The least height that clears the ground here and a little way on. */
static float safe_height(const Drone *drone)
{
    const float *at = drone->eye.at;
    float east = sinf(drone->course), north = cosf(drone->course), floor = 0;
    for (int ahead = 0; ahead <= 10; ahead += 5)
        floor = fmaxf(floor, voxels_floor(drone->world, at[0] + east * (float)ahead,
                                          at[1] + north * (float)ahead, 2));
    return floor + 2 * CLEARANCE;
}

static float tour_height(const Drone *drone)
{
    float rise = 0.5f - 0.5f * cosf(drone->swell);
    return fmaxf(8 + rise * (8 + drone->world->tour_radius * 0.16f), safe_height(drone) + 2);
}

static float tour_pitch(const Drone *drone)
{
    float toward_focus =
        atan2f(drone->world->focus_height - drone->eye.at[2], drone->world->tour_radius);
    return fmaxf(toward_focus * 0.8f - 0.04f, -0.6f);
}

/* Clockwise, so the middle is on the right. */
static Motion tour_motion(const Drone *drone, float pace)
{
    const float *at = drone->eye.at;
    float radius = drone->world->tour_radius;
    float lead = atan2f(at[0] - VOXEL_MIDDLE, at[1] - VOXEL_MIDDLE) + LEAD_ANGLE;
    float east = VOXEL_MIDDLE + radius * sinf(lead) - at[0],
          north = VOXEL_MIDDLE + radius * cosf(lead) - at[1];
    float speed = pace * radius * TURN / LAP_SECONDS;
    float turn =
        turn_between(drone->course, atan2f(east, north)) * 2 * speed / (radius * LEAD_ANGLE);
    float climb = tour_height(drone) - at[2];
    return (Motion){.turn = CLAMP(turn, -0.6f, 0.6f), .climb = CLAMP(climb, -4, 6), .speed = speed};
}

static Motion manual_motion(const Drone *drone, Motion wanted)
{
    const float *at = drone->eye.at;
    float home = turn_between(drone->course, atan2f(VOXEL_MIDDLE - at[0], VOXEL_MIDDLE - at[1]));
    if (range_of(drone) > RANGE && fabsf(home) > 1) wanted.turn = copysignf(1, home);
    wanted.speed *= MANUAL_PACE;
    wanted.climb = fmaxf(wanted.climb * MANUAL_PACE, fminf((safe_height(drone) - at[2]) * 2, 14));
    return wanted;
}

Drone drone_start(const VoxelWorld *world, float bearing)
{
    Drone drone = {.world = world,
                   .eye.at = {VOXEL_MIDDLE + world->tour_radius * sinf(bearing),
                              VOXEL_MIDDLE + world->tour_radius * cosf(bearing)},
                   .course = bearing + TURN / 4,
                   .swell = 0.7f};
    drone.eye.at[2] = tour_height(&drone);
    drone.eye.heading = drone.course + GLANCE;
    drone.eye.pitch = tour_pitch(&drone);
    drone.motion = tour_motion(&drone, 1);
    return drone;
}

/* At a wall it waits, while safe_height lifts it over. */
static void move(Drone *drone)
{
    float *at = drone->eye.at, way = drone->motion.speed * TICK_SECONDS;
    float x = at[0] + sinf(drone->course) * way, y = at[1] + cosf(drone->course) * way;
    if (voxels_floor(drone->world, x, y, 1) + CLEARANCE <= at[2]) {
        at[0] = x;
        at[1] = y;
    }
    float lowest = voxels_floor(drone->world, at[0], at[1], 1) + CLEARANCE;
    at[2] = fminf(fmaxf(at[2] + drone->motion.climb * TICK_SECONDS, lowest), CEILING);
}

void drone_step(Drone *drone)
{
    bool manual = drone_is_manual(drone);
    Eye *eye = &drone->eye;
    Motion wanted = controls_wanted(&drone->controls);
    wanted =
        manual ? manual_motion(drone, wanted) : tour_motion(drone, wanted.speed / AIRCRAFT_CRUISE);
    ease(&drone->motion.turn, wanted.turn, 0.25f);
    ease(&drone->motion.climb, wanted.climb, 0.25f);
    ease(&drone->motion.speed, wanted.speed, 0.8f);

    /* Under a pilot the course comes round to the view, so that taking over never jerks it. */
    float glance = turn_between(drone->course, eye->heading), before = glance;
    ease(&glance, manual ? 0 : GLANCE, manual ? 0.3f : 4);
    drone->course += drone->motion.turn * TICK_SECONDS + (manual ? before - glance : 0);
    drone->course = remainderf(drone->course, TURN);
    eye->heading = drone->course + glance;
    ease(&eye->pitch, tour_pitch(drone) + (manual ? drone->motion.climb * 0.015f : 0), 0.7f);
    move(drone);
    drone->swell = fmodf(drone->swell + TURN * TICK_SECONDS / SWELL_SECONDS, TURN);
    controls_step(&drone->controls);
}
