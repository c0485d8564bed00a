#include "common/scenes/fly/autopilot.h"

#include <math.h>

#include "common/base/numbers.h"

enum {
    PATHS_EACH_SIDE = 5,
    PATH_POINTS = 10,
    BEND_POINTS = 4, /* a path bends over these, and then runs straight */
    NEAR_LEVEL = 4,  /* of detail, for the ground under and beside a path */
    WIDE_LEVEL = 6,  /* for the country around it */
};

constexpr float PATH_SPACING = 26.0f;   /* units between points */
constexpr float PATH_BEND = 0.33f;      /* radians between one path's heading and the next */
constexpr float BEND_SECONDS = 3.6f;    /* in which it would turn through the chosen bend */
constexpr float TURN_MAX = 0.22f;       /* radians a second */
constexpr float CHOOSINESS = 12.0f;     /* how far a better path outweighs a worse one */
constexpr float COURSE_SWING = 0.9f;    /* radians to each side */
constexpr float COURSE_PERIOD = 131.0f; /* seconds */
constexpr float HEADWAY_LAG = 30.0f;    /* seconds */
constexpr float MEMORY_SECONDS = 500.0f;
constexpr float HEIGHT_LOW = 24.0f; /* units above the ground */
constexpr float HEIGHT_HIGH = 72.0f;
constexpr float HEIGHT_PERIOD = 83.0f;  /* seconds */
constexpr float CLIMB_MAX = 5.0f;       /* units a second */
constexpr float CLIMB_SECONDS = 3.5f;   /* in which it would reach the chosen altitude */
constexpr float OPENING_SECONDS = 3.0f; /* over which it eases out of straight flight */

/* Units from a place. */
constexpr float ARRIVAL = 40.0f;
constexpr float GOAL_NEAREST = 110.0f;
constexpr float GOAL_FURTHEST = 380.0f;
constexpr float APPROACH = 260.0f;    /* from here it comes down for a look */
constexpr float GOAL_SECONDS = 45.0f; /* after which it gives one up */
constexpr float GOAL_PULL = 1.5f;     /* against the appeal of the ground on the way */

Autopilot autopilot_engage(const Aircraft *aircraft)
{
    return (Autopilot){.course = aircraft->camera.heading, .headway = 1};
}

/* Highest on low ground with land all about, and below 0 on a mountain or the open sea. */
static float appeal(const World *world, float x, float y)
{
    float under = aircraft_floor(world, x, y, NEAR_LEVEL);
    float around = world_height(world, x, y, WIDE_LEVEL);
    return MIN(around + 5, 0) / 12 - under / 30 - under * under / 1500;
}

static int region_of(float position)
{
    return (int)floorf(position * AUTOPILOT_REGIONS / WORLD_SIZE) & (AUTOPILOT_REGIONS - 1);
}

/* From 1 for a place that it has just passed, to 0 for one that it has not seen for long. */
static float familiarity(const Autopilot *autopilot, float x, float y)
{
    float left = autopilot->fresh_at[region_of(y)][region_of(x)] - autopilot->seconds;
    return MAX(left, 0) / MEMORY_SECONDS;
}

static float rate_path(const Autopilot *autopilot, const World *world, Camera at, float bend)
{
    float sum = 0, total = 0, east = 0, north = 0;
    for (int i = 0; i < PATH_POINTS; i++) {
        if (i < BEND_POINTS) {
            at.heading += bend / BEND_POINTS;
            east = sinf(at.heading) * PATH_SPACING;
            north = cosf(at.heading) * PATH_SPACING;
        }
        at.x += east;
        at.y += north;
        float weight = (float)(PATH_POINTS + 2 - i);
        sum += (appeal(world, at.x, at.y) - 0.6f * familiarity(autopilot, at.x, at.y)) * weight;
        total += weight;
    }
    return sum / total;
}

static float swung_course(const Autopilot *autopilot)
{
    float phase = 2 * (float)M_PI * autopilot->seconds / COURSE_PERIOD;
    return autopilot->course + COURSE_SWING * sinf(phase);
}

static float bearing_of(const Place *place, const Camera *camera)
{
    return atan2f(world_offset(camera->x, place->x), world_offset(camera->y, place->y));
}

/* The best place lies ahead, along the course, with no mountain in the way. Towns come first. */
static const Place *choose_goal(const Autopilot *autopilot, const World *world,
                                const Camera *camera)
{
    const Place *places = world_places(world), *goal = nullptr;
    float best = 0;
    for (int i = 0; i < WORLD_PLACES; i++) {
        float distance = place_distance(&places[i], camera->x, camera->y);
        if (autopilot->due_at[i] > autopilot->seconds || distance < GOAL_NEAREST ||
            distance > GOAL_FURTHEST)
            continue;
        float bearing = bearing_of(&places[i], camera), barrier = 0;
        float east = sinf(bearing), north = cosf(bearing);
        for (int point = 1; point <= (int)(distance / PATH_SPACING) + 2; point++) {
            float way = (float)point * PATH_SPACING;
            barrier = fmaxf(barrier, aircraft_floor(world, camera->x + east * way,
                                                    camera->y + north * way, NEAR_LEVEL));
        }
        float rating = 1.6f * cosf(bearing - camera->heading) +
                       cosf(bearing - swung_course(autopilot)) - distance / GOAL_FURTHEST -
                       barrier / 32 + (places[i].kind == PLACE_TOWN ? 0.3f : 0);
        if (rating > best) goal = &places[i];
        best = MAX(best, rating);
    }
    return goal;
}

static void review_goal(Autopilot *autopilot, const World *world, const Camera *camera)
{
    const Place *goal = autopilot->goal;
    if (goal) {
        if (place_distance(goal, camera->x, camera->y) > ARRIVAL &&
            cosf(bearing_of(goal, camera) - camera->heading) > -0.2f &&
            autopilot->seconds < autopilot->goal_seconds + GOAL_SECONDS)
            return;
        autopilot->due_at[goal - world_places(world)] = autopilot->seconds + MEMORY_SECONDS;
    }
    autopilot->goal = choose_goal(autopilot, world, camera);
    autopilot->goal_seconds = autopilot->seconds;
}

/* 0 when the goal is far off, or there is none, to 1 when it is well in sight. */
static float nearness_of_goal(const Autopilot *autopilot, const Camera *camera)
{
    if (!autopilot->goal) return 0;
    return smoothstep(APPROACH, APPROACH / 2,
                      place_distance(autopilot->goal, camera->x, camera->y));
}

/* A weighted mean of the paths, which moves smoothly where the best one alone would jump. The last
 * choice is favoured, so that it does not dither between two ways round a peak. */
static float choose_bend(const Autopilot *autopilot, const World *world, const Camera *camera)
{
    float course = autopilot->goal ? bearing_of(autopilot->goal, camera) : swung_course(autopilot);
    /* Held up, as in a lake, it grows impatient enough to cross the mountains. */
    float resolve = 0.28f + 2.5f * smoothstep(0.45f, 0, autopilot->headway);
    if (autopilot->goal) resolve = GOAL_PULL * (1 + 3 * nearness_of_goal(autopilot, camera));
    float ratings[2 * PATHS_EACH_SIDE + 1], best = -INFINITY, sum = 0, total = 0;
    for (int path = 0; path <= 2 * PATHS_EACH_SIDE; path++) {
        float bend = (float)(path - PATHS_EACH_SIDE) * PATH_BEND, change = bend - autopilot->bend;
        ratings[path] = rate_path(autopilot, world, *camera, bend) +
                        resolve * cosf(camera->heading + bend - course) -
                        0.05f * (bend * bend + change * change);
        best = MAX(best, ratings[path]);
    }
    for (int path = 0; path <= 2 * PATHS_EACH_SIDE; path++) {
        float weight = expf(CHOOSINESS * (ratings[path] - best));
        sum += (float)(path - PATHS_EACH_SIDE) * PATH_BEND * weight;
        total += weight;
    }
    return sum / total;
}

/* High enough to see over what lies on the chosen path, and slowly rising and falling. */
static float choose_altitude(const Autopilot *autopilot, const World *world, Camera at)
{
    float ground = 0, aloof = 1 - 0.85f * nearness_of_goal(autopilot, &at);
    for (int i = 0; i < PATH_POINTS * 2 / 3; i++) {
        float height = aircraft_floor(world, at.x, at.y, NEAR_LEVEL - 1);
        ground = MAX(ground, height);
        if (i < BEND_POINTS) at.heading += autopilot->bend / BEND_POINTS;
        at.x += sinf(at.heading) * PATH_SPACING;
        at.y += cosf(at.heading) * PATH_SPACING;
    }
    float lift = 0.5f - 0.5f * sinf(0.7f + 2 * (float)M_PI * autopilot->seconds / HEIGHT_PERIOD);
    return MAX(ground + HEIGHT_LOW, ground / 2 + lerp(HEIGHT_LOW, HEIGHT_HIGH, lift * aloof));
}

void autopilot_steer(Autopilot *autopilot, const Aircraft *aircraft, const World *world,
                     float seconds)
{
    const Camera *camera = &aircraft->camera;
    autopilot->seconds += seconds;
    /* It marks the ground well behind it, so as not to shy from where it is. */
    float behind_x = camera->x - sinf(camera->heading) * 4 * PATH_SPACING;
    float behind_y = camera->y - cosf(camera->heading) * 4 * PATH_SPACING;
    autopilot->fresh_at[region_of(behind_y)][region_of(behind_x)] =
        autopilot->seconds + MEMORY_SECONDS;
    autopilot->headway =
        lerp(autopilot->headway, cosf(camera->heading - autopilot->course), seconds / HEADWAY_LAG);
    review_goal(autopilot, world, camera);
    autopilot->bend = choose_bend(autopilot, world, camera);

    float turn =
        autopilot->bend / BEND_SECONDS * smoothstep(0, OPENING_SECONDS, autopilot->seconds);
    float climb = (choose_altitude(autopilot, world, *camera) - camera->altitude) / CLIMB_SECONDS;
    autopilot->turn = lerp(autopilot->turn, CLAMP(turn, -TURN_MAX, TURN_MAX), seconds);
    autopilot->climb = lerp(autopilot->climb, CLAMP(climb, -CLIMB_MAX, CLIMB_MAX), seconds);
}
