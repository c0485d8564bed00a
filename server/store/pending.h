/* Every score that the store has not yet committed. They go to the clerk one at a time, in the
 * order that they came. While the store fails or is slow they wait, in memory and in the spool, and
 * the first is offered again every second. So are those that the spool could not take. The loop's
 * thread only. */
#pragma once

#include "server/base/counters.h"
#include "server/base/settings.h"
#include "server/store/clerk.h"

enum { PENDING_MAX = 4096, PENDING_PER_ORIGIN_MAX = 64 };

typedef struct Pending Pending;

typedef enum {
    PENDING_SAVED,
    PENDING_REFUSED,     /* see store_has_refused */
    PENDING_WAITING,     /* in the spool; it ends as saved late or refused late */
    PENDING_AT_RISK,     /* the same, but in memory alone */
    PENDING_OUT_OF_RISK, /* the spool has taken it after all */
    PENDING_SAVED_LATE,
    PENDING_REFUSED_LATE, /* its file stays for the next start */
} PendingNews;

/* Never called from inside one of these functions. The standings are empty unless it is saved. */
typedef void PendingHeard(void *owner, PendingNews news, const Replay *replay,
                          const Standings *standings);

/* Takes up the scores that an earlier process left in the state folder. Borrows the settings.
 * Waiting scores do not keep the loop running. */
Pending *pending_create(uv_loop_t *loop, Clerk *clerk, const Settings *settings, Counters *counters,
                        PendingHeard *heard);

/* Call it once the loop has run dry; then run the loop again. It puts away what is left. */
void pending_destroy(Pending *pending);

/* For a process about to end: gets every score into the spool, or else logs it. It waits on the
 * disk, and never on the store. */
void pending_put_away(Pending *pending);

/* Takes over the entry's replay, unless it returns false for want of room. `origin` is a Visit's.
 */
bool pending_add(Pending *pending, Entry entry, uint64_t origin, void *owner);

/* Ends an owner's news. Its scores stay. */
void pending_forget(Pending *pending, const void *owner);
