/* What `serve` and `play` share: the loop, the host on it, and an end that comes in time whatever
 * clients do. The main thread only. */
#pragma once

#include <uv.h>

#include "server/base/counters.h"
#include "server/base/settings.h"
#include "server/session/host.h"

typedef struct Runtime Runtime;

/* It starts zeroed, and is static: threads may still use it when a late end abandons them. */
struct Runtime {
    /* The owner sets these before runtime_open. */
    Settings settings;
    void (*stopping)(Runtime *runtime); /* optional: close whatever the owner has on the loop */
    void (*draining)(Runtime *runtime); /* optional: SIGTERM drains only if this is set */
    bool (*is_busy)(Runtime *runtime);  /* with `draining`: whether the owner holds up its end */
    void (*reload)(Runtime *runtime);   /* optional: for SIGHUP, which otherwise stops */

    uv_loop_t loop;
    Counters counters;
    Host *host;
    uv_signal_t signals[4];
    uv_timer_t deadline; /* of the drain, and then of the stop */
    uint64_t drains_until;
    bool is_stopping, is_abandoned;
};

/* On success, runtime_run must follow. */
bool runtime_open(Runtime *runtime, Error *error);

/* Says goodbye to every visitor, as SIGINT, SIGQUIT and the end of a drain do. */
void runtime_stop(Runtime *runtime);

/* Runs until nothing is left to do. Returns false if that had not come a few seconds after a stop:
 * then nothing may be freed, and the process must end. */
bool runtime_run(Runtime *runtime);

void runtime_close(Runtime *runtime);
