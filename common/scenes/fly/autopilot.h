/* The pilot that tours a world: it keeps to low ground with high ground near, which is where the
 * coasts and valleys are, and goes from place to place along a course that slowly swings. */
#pragma once

#include "common/scenes/fly/aircraft.h"
#include "common/world/places.h"

enum { AUTOPILOT_REGIONS = 16 }; /* along a side of the world */

typedef struct {
    float course;      /* the heading that its course swings about */
    float headway;     /* how well it has lately kept to that, from -1 to 1 */
    float bend;        /* radians, of the path that it last chose */
    float seconds;     /* since it took the controls */
    float turn, climb; /* what it asks for, as in a Motion */
    float fresh_at[AUTOPILOT_REGIONS][AUTOPILOT_REGIONS]; /* when each is worth seeing again */
    const Place *goal;          /* the place that it is making for, if any */
    float goal_seconds;         /* when it chose that */
    float due_at[WORLD_PLACES]; /* when each is worth visiting again */
} Autopilot;

/* Takes the controls, and carries on the way that the aircraft is going. */
Autopilot autopilot_engage(const Aircraft *aircraft);

/* Updates `turn` and `climb`; `seconds` have passed since the last call, a small part of one. */
void autopilot_steer(Autopilot *autopilot, const Aircraft *aircraft, const World *world,
                     float seconds);
