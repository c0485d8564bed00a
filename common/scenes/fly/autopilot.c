#include "common/scenes/fly/autopilot.h"

#include <math.h>

#include "common/base/numbers.h"

enum {
    PATHS_EACH_SIDE = 4,
    PATH_POINTS = 8,
    NEAR_LEVEL = 3, /* of detail, for the ground under a path */
    WIDE_LEVEL = 6, /* for the country around it */
};

#define PATH_SPACING 22.0f  /* units between points */
#define PATH_BEND 0.3f      /* radians between one path's heading and the next */
#define TURN_MAX 0.24f      /* radians a second */
#define CHOOSINESS 9.0f     /* how far a better path outweighs a worse one */
#define COURSE_SWING 1.0f   /* radians to each side */
#define COURSE_PERIOD 97.0f /* seconds */
#define HEIGHT_LOW 22.0f    /* units above the ground */
#define HEIGHT_HIGH 62.0f
#define HEIGHT_PERIOD 71.0f  /* seconds */
#define CLIMB_MAX 4.5f       /* units a second */
#define OPENING_SECONDS 4.0f /* over which it eases out of straight flight */

Autopilot autopilot_engage(const Aircraft *aircraft)
{
    return (Autopilot){.course = aircraft->camera.heading};
}

/* About 1 in a valley or under a steep coast, and below 0 on a summit or the open sea. */
static float appeal(const World *world, float x, float y)
{
    float under = aircraft_floor(world, x, y, NEAR_LEVEL);
    float around = world_height(world, x, y, WIDE_LEVEL);
    return fminf(around, 12) / 16 - under / 22;
}

/* A path that bends by `bend` over its first half and then runs straight. */
static float rate_path(const World *world, Camera at, float bend, float course)
{
    float sum = 0;
    for (int i = 0; i < PATH_POINTS; i++) {
        if (i < PATH_POINTS / 2) at.heading += bend * 2 / PATH_POINTS;
        at.x += sinf(at.heading) * PATH_SPACING;
        at.y += cosf(at.heading) * PATH_SPACING;
        sum += appeal(world, at.x, at.y);
    }
    return sum / PATH_POINTS + 0.4f * cosf(at.heading - course) - 0.08f * bend * bend;
}

/* A weighted mean of the paths, which moves smoothly where the best one alone would jump. */
static float choose_bend(const World *world, const Camera *camera, float course)
{
    float sum = 0, total = 0;
    for (int path = -PATHS_EACH_SIDE; path <= PATHS_EACH_SIDE; path++) {
        float bend = (float)path * PATH_BEND;
        float weight = expf(CHOOSINESS * rate_path(world, *camera, bend, course));
        sum += bend * weight;
        total += weight;
    }
    return sum / total;
}

static float choose_altitude(const World *world, const Camera *camera, float seconds)
{
    float floor = 0;
    for (int i = 0; i < PATH_POINTS * 3 / 4; i++) {
        float way = (float)i * PATH_SPACING;
        floor = fmaxf(floor, aircraft_floor(world, camera->x + sinf(camera->heading) * way,
                                            camera->y + cosf(camera->heading) * way, NEAR_LEVEL));
    }
    float lift = 0.5f - 0.5f * sinf(0.5f + 2 * (float)M_PI * seconds / HEIGHT_PERIOD);
    return fmaxf(floor + HEIGHT_LOW, floor / 2 + lerp(HEIGHT_LOW, HEIGHT_HIGH, lift));
}

void autopilot_steer(Autopilot *autopilot, const Aircraft *aircraft, const World *world,
                     float seconds)
{
    const Camera *camera = &aircraft->camera;
    float now = autopilot->seconds += seconds;
    float course = autopilot->course + COURSE_SWING * sinf(2 * (float)M_PI * now / COURSE_PERIOD);
    float turn = choose_bend(world, camera, course) * 0.3f * smoothstep(0, OPENING_SECONDS, now);
    float climb = (choose_altitude(world, camera, now) - camera->altitude) / 4;
    autopilot->turn = lerp(autopilot->turn, CLAMP(turn, -TURN_MAX, TURN_MAX), seconds);
    autopilot->climb = lerp(autopilot->climb, CLAMP(climb, -CLIMB_MAX, CLIMB_MAX), seconds);
}
