/* The runs that are being played now, for spectators. The loop's thread only. */
#pragma once

#include <sys/queue.h>

#include "common/scenes/records.h"

/* One visitor's latest broadcast. A zeroed LiveRun is off the air. */
typedef struct LiveRun {
    Replay *replay;
    uint32_t number;
    uint64_t heard_at;
    LIST_ENTRY(LiveRun) link;
} LiveRun;

/* A zeroed LiveRuns is empty. */
typedef struct {
    LIST_HEAD(, LiveRun) runs;
    uint32_t last_number;
} LiveRuns;

/* Takes over the replay. A run that does not continue the one before gets a new number. */
void live_update(LiveRuns *live, LiveRun *run, Replay *replay, uint64_t now);
void live_end(LiveRun *run);

/* The game's run with that number, else the next one, wrapping; never `own` or a stale one. */
const LiveRun *live_find(const LiveRuns *live, const char *game, uint32_t number,
                         const LiveRun *own, uint64_t now);
