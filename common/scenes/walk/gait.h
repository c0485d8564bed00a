/* The eye of the first-person view, which glides after a hero who moves by whole tiles and turns by
 * whole eighths. So a key needs no release: each press is a step, and a held key's repeats join up
 * into an even walk. One thread at a time. */
#pragma once

#include "common/render/local/raycaster.h"
#include "common/scenes/walk/outing.h"

enum { GAIT_QUEUE_MAX = 4 };

typedef enum {
    STRIDE_AHEAD,
    STRIDE_RIGHT,
    STRIDE_BACK,
    STRIDE_LEFT,
    TURN_RIGHT,
    TURN_LEFT,
} Stride;

typedef struct {
    int way;  /* that the hero faces, in eighths; it counts on past a whole turn */
    Eye lead; /* goes straight for the hero at an even pace */
    Eye eye;  /* trails the lead, which rounds its starts, stops and corners */

    Stride queue[GAIT_QUEUE_MAX], last;
    int queued;
    int patience; /* ticks that the first in the queue waits, if it only repeats the last */
} Gait;

/* At rest on the hero's tile. */
Gait gait_start(const Outing *outing, int way);

/* Where to draw from. */
Eye gait_eye(const Gait *gait);

void gait_press(Gait *gait, Stride stride);

/* One tick. A stroll is slower, and turns more gently. */
void gait_step(Gait *gait, Outing *outing, bool strolling);

/* How far the lead is behind the hero, in tiles. At 0 it is ready for the next step. */
float gait_arrears(const Gait *gait, const Outing *outing);

/* Turns the hero the shorter way round. */
void gait_face(Gait *gait, int way);

/* Moves a point up to `reach` toward the middle of a tile. */
void gait_approach(float *x, float *y, TilePoint to, float reach);
