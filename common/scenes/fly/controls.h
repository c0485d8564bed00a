/* Turns key presses into steady steering. Most terminals report no releases: a held key comes as
 * one press, a pause of up to 0.6 s, and then quick repeats. So a first press steers gently for as
 * long as that pause may last, and each repeat steers fully for a moment. */
#pragma once

#include "common/base/input.h"
#include "common/scenes/fly/aircraft.h"

typedef struct {
    float push;     /* -1 to 1 */
    int ticks_left; /* until it lets go */
} Axis;

/* Zeroed, it is at rest and leaves the flying to the autopilot. */
typedef struct {
    Axis turn, climb;
    int throttle;     /* notches above cruising speed */
    int manual_ticks; /* until the autopilot resumes */
} Controls;

/* Returns whether the key is one that flies. */
bool controls_press(Controls *controls, uint32_t key);

bool controls_is_pause(const InputEvent *event);

void controls_step(Controls *controls);

/* The speed holds under the autopilot too. */
Motion controls_wanted(const Controls *controls);
