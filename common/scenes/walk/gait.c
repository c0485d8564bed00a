#include "common/scenes/walk/gait.h"

#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/scene.h"

/* Longer than the gap between a held key's repeats, and short enough to stop when it is let go. */
enum { REPEAT_TICKS = TICKS_PER_SECOND / 12 };

constexpr float EYE_SETBACK = 0.22f; /* tiles, so that a wall just ahead does not fill the view */

typedef struct {
    float speed, turning; /* tiles and radians a second */
    float lag;            /* seconds */
} Pace;

static const Pace WALK = {.speed = 5, .turning = 4.6f, .lag = 0.07f};
static const Pace STROLL = {.speed = 2.3f, .turning = 3.2f, .lag = 0.2f};

static float heading_of(int way)
{
    return (float)way * (float)M_PI_4;
}

Gait gait_start(const Outing *outing, int way)
{
    Eye eye = {.x = (float)outing->hero.x + 0.5f,
               .y = (float)outing->hero.y + 0.5f,
               .heading = heading_of(way)};
    return (Gait){.way = way, .lead = eye, .eye = eye};
}

Eye gait_eye(const Gait *gait)
{
    Eye eye = gait->eye;
    eye.x -= cosf(eye.heading) * EYE_SETBACK;
    eye.y -= sinf(eye.heading) * EYE_SETBACK;
    return eye;
}

void gait_press(Gait *gait, Stride stride)
{
    bool repeats = gait->queued && gait->queue[gait->queued - 1] == stride;
    if (!repeats && gait->queued < GAIT_QUEUE_MAX) gait->queue[gait->queued++] = stride;
    gait->patience = REPEAT_TICKS;
}

void gait_face(Gait *gait, int way)
{
    gait->way += ((way - gait->way + 4) & 7) - 4;
}

float gait_arrears(const Gait *gait, const Outing *outing)
{
    return hypotf(gait->lead.x - ((float)outing->hero.x + 0.5f),
                  gait->lead.y - ((float)outing->hero.y + 0.5f));
}

void gait_approach(float *x, float *y, TilePoint to, float reach)
{
    float goal_x = (float)to.x + 0.5f, goal_y = (float)to.y + 0.5f;
    float distance = hypotf(goal_x - *x, goal_y - *y);
    *x = distance <= reach ? goal_x : lerp(*x, goal_x, reach / distance);
    *y = distance <= reach ? goal_y : lerp(*y, goal_y, reach / distance);
}

/* Returns whether it was its turn. In a maze, where nothing slants, a turn is a quarter. */
static bool take(Gait *gait, Outing *outing, Stride stride)
{
    if (stride < TURN_RIGHT) {
        if (gait_arrears(gait, outing) > 0) return false;
        outing_step(outing, gait->way + 2 * (int)stride);
        return true;
    }
    if (stride == gait->last && gait->lead.heading != heading_of(gait->way)) return false;
    int eighths = outing->map.kind == PLACE_MAZE ? 2 : 1;
    gait->way += stride == TURN_RIGHT ? eighths : -eighths;
    return true;
}

void gait_step(Gait *gait, Outing *outing, bool strolling)
{
    if (gait->queued) {
        bool taken = take(gait, outing, gait->queue[0]);
        if (taken) gait->last = gait->queue[0];
        if (taken || (gait->queued == 1 && gait->queue[0] == gait->last && --gait->patience <= 0))
            memmove(gait->queue, gait->queue + 1, (size_t)--gait->queued * sizeof *gait->queue);
    }
    const Pace *pace = strolling ? &STROLL : &WALK;
    Eye *lead = &gait->lead, *eye = &gait->eye;
    float turn = pace->turning / TICKS_PER_SECOND, share = 1 / (pace->lag * TICKS_PER_SECOND);
    lead->heading = CLAMP(heading_of(gait->way), lead->heading - turn, lead->heading + turn);
    /* A stroller who has to turn round does so before walking on. */
    float off = fabsf(heading_of(gait->way) - lead->heading);
    float speed = pace->speed * (strolling ? smoothstep(2.6f, 0.6f, off) : 1);
    gait_approach(&lead->x, &lead->y, outing->hero, speed / TICKS_PER_SECOND);
    eye->x = lerp(eye->x, lead->x, share);
    eye->y = lerp(eye->y, lead->y, share);
    eye->heading = lerp(eye->heading, lead->heading, share);
}
