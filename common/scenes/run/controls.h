/* Turns keys into the game's one button.
 *
 * Where the terminal reports releases, a key is the button. Where it does not, a key is a press
 * that is never let go, which gives a full jump, so holding it does what one expects. Down is a
 * press and a release at once on any terminal: a hop from the ground, or an early end to a climb.
 *
 * Such a terminal sends a held key as one press, a pause, and then quick repeats, which must not
 * jump again. Zeroed Controls are valid. Times are the scene's ticks. */
#pragma once

#include "common/base/input.h"
#include "common/scenes/run/attempt.h"

enum {
    REPEAT_GAP_TICKS = 12,   /* the slowest common repeat; fingers are slower */
    REPEAT_DELAY_TICKS = 84, /* the longest common pause before the first */
};

typedef struct {
    uint32_t key; /* the last that was pressed, and when */
    int64_t tick;
    bool releases; /* the terminal reports them */
    bool doubtful; /* the last jump asked for may have been the first repeat */
} Controls;

/* Notes a press, and returns whether it is surely a held key's repeat. */
bool controls_note(Controls *controls, const InputEvent *event, int64_t now);

/* Any event during a run. */
void controls_play(Controls *controls, const InputEvent *event, int64_t now, Attempt *attempt);
