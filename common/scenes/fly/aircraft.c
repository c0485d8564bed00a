#include "common/scenes/fly/aircraft.h"

#include <math.h>

#include "common/base/numbers.h"

enum { LOOK_AHEAD_POINTS = 12 };

constexpr float LOOK_AHEAD_SECONDS = 4.2f;
constexpr float WINGSPAN = 12.0f;          /* the width of the path that it keeps clear */
constexpr float COMFORT_CLEARANCE = 14.0f; /* what it aims to keep */

/* Seconds that each takes to close most of the gap to what is wanted. */
constexpr float TURN_LAG = 0.35f;
constexpr float CLIMB_LAG = 0.45f;
constexpr float SPEED_LAG = 0.8f;
constexpr float ATTITUDE_LAG = 0.45f;

constexpr float ROLL_PER_TURN = 0.55f; /* radians for each radian a second */
constexpr float ROLL_MAX = 0.26f;
constexpr float PITCH_PER_CLIMB = 0.006f;
constexpr float PITCH_PER_ALTITUDE = 0.0012f; /* from higher up it looks further down */
constexpr float LEVEL_ALTITUDE = 30.0f;

float aircraft_floor(const World *world, float x, float y, int level)
{
    return fmaxf(world_height(world, x, y, level), 0);
}

void aircraft_look_ahead(Aircraft *aircraft, const World *world)
{
    const float interval = LOOK_AHEAD_SECONDS / LOOK_AHEAD_POINTS;
    Camera ahead = aircraft->camera;
    aircraft->least_climb = -INFINITY;
    for (int i = 1; i <= LOOK_AHEAD_POINTS; i++) {
        ahead.heading += aircraft->motion.turn * interval / 2;
        float east = sinf(ahead.heading), north = cosf(ahead.heading), ground = 0;
        ahead.x += east * aircraft->motion.speed * interval;
        ahead.y += north * aircraft->motion.speed * interval;
        for (int side = -1; side <= 1; side++) {
            float aside = (float)side * WINGSPAN / 2;
            ground = fmaxf(
                ground, aircraft_floor(world, ahead.x + north * aside, ahead.y - east * aside, 1));
        }
        float lack = ground + COMFORT_CLEARANCE - ahead.altitude;
        aircraft->least_climb = fmaxf(aircraft->least_climb, lack / (interval * (float)(i + 1)));
    }
}

static float wrap(float value, float period)
{
    return value - period * floorf(value / period);
}

static void ease(float *value, float target, float lag, float seconds)
{
    *value = lerp(*value, target, seconds / (lag + seconds));
}

void aircraft_fly(Aircraft *aircraft, const World *world, Motion wanted, float seconds)
{
    Camera *camera = &aircraft->camera;
    Motion *motion = &aircraft->motion;
    float climb = fminf(wanted.climb, (AIRCRAFT_CEILING - camera->altitude) / 2);
    ease(&motion->turn, wanted.turn, TURN_LAG, seconds);
    ease(&motion->climb, fmaxf(climb, aircraft->least_climb), CLIMB_LAG, seconds);
    ease(&motion->speed, wanted.speed, SPEED_LAG, seconds);

    float way = motion->speed * seconds;
    camera->heading = wrap(camera->heading + motion->turn * seconds, 2 * (float)M_PI);
    camera->x = wrap(camera->x + sinf(camera->heading) * way, WORLD_SIZE);
    camera->y = wrap(camera->y + cosf(camera->heading) * way, WORLD_SIZE);
    camera->flown = wrap(camera->flown + way, WORLD_SIZE);
    camera->altitude = fmaxf(camera->altitude + motion->climb * seconds,
                             aircraft_floor(world, camera->x, camera->y, 0) + AIRCRAFT_CLEARANCE);

    float roll = CLAMP(motion->turn * ROLL_PER_TURN, -ROLL_MAX, ROLL_MAX);
    float pitch = CLAMP(motion->climb, -20, 20) * PITCH_PER_CLIMB -
                  (camera->altitude - LEVEL_ALTITUDE) * PITCH_PER_ALTITUDE;
    ease(&camera->roll, roll, ATTITUDE_LAG, seconds);
    ease(&camera->pitch, pitch, ATTITUDE_LAG, seconds);
}
