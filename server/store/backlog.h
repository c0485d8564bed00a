/* Every score that the store has not yet committed. They go to the clerk one at a time, in the
 * order that they came. While the store fails they wait, in memory and in the spool, and the first
 * is offered again every second. The loop's thread only. */
#pragma once

#include "server/base/counters.h"
#include "server/store/clerk.h"

enum { BACKLOG_MAX = 4096, BACKLOG_PER_ORIGIN_MAX = 64 };

typedef struct Backlog Backlog;

typedef enum {
    BACKLOG_SAVED,
    BACKLOG_WAITING, /* BACKLOG_SAVED_LATE will follow */
    BACKLOG_SAVED_LATE,
} BacklogNews;

/* Never called from inside a backlog function. The standings are empty while a score waits. */
typedef void BacklogHeard(void *owner, BacklogNews news, const Replay *replay,
                          const Standings *standings);

/* Takes up the scores that an earlier process left in `state_dir`. Waiting scores do not keep the
 * loop running. */
Backlog *backlog_create(uv_loop_t *loop, Clerk *clerk, const char *state_dir, Counters *counters,
                        BacklogHeard *heard);

/* Call it once the loop has run dry; then run the loop again. It puts away what is left. */
void backlog_destroy(Backlog *backlog);

/* For a process about to end: gets every score into the spool, or else logs it. It waits on the
 * disk, and never on the store. */
void backlog_put_away(Backlog *backlog);

/* Takes over the entry's replay, unless it returns false for want of room. `origin` is a Visit's.
 */
bool backlog_add(Backlog *backlog, Entry entry, uint64_t origin, void *owner);

/* Ends an owner's news. Its scores stay. */
void backlog_forget(Backlog *backlog, const void *owner);
