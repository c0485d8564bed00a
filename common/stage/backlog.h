/* The events that follow a wish for another scene. They are meant for that scene, so they wait for
 * it, but not for long: it may never open. A zeroed Backlog holds nothing back. */
#pragma once

#include "common/scenes/scene.h"

enum { BACKLOG_EVENTS_MAX = 32, BACKLOG_TICKS = TICKS_PER_SECOND };

typedef struct {
    int ticks_left;
    int count;
    InputEvent events[BACKLOG_EVENTS_MAX];
} Backlog;

static inline void backlog_begin(Backlog *backlog)
{
    if (!backlog->ticks_left) backlog->ticks_left = BACKLOG_TICKS;
}

/* Returns whether it took the event. The newest takes the last place, as it may be a release. */
static inline bool backlog_hold(Backlog *backlog, const InputEvent *event)
{
    if (!backlog->ticks_left) return false;
    if (backlog->count < BACKLOG_EVENTS_MAX) backlog->count++;
    backlog->events[backlog->count - 1] = *event;
    return true;
}
