/* What all sessions share. The host owns it. The loop's thread only. */
#pragma once

#include "server/session/bandwidth.h"
#include "server/session/desk.h"
#include "server/session/pool.h"
#include "server/session/worlds.h"

typedef struct {
    uv_loop_t *loop;
    const Settings *settings;
    Counters *counters;
    Pool *pool;
    Worlds *worlds;
    Desk *desk;
    Bandwidth bandwidth;
    TAILQ_HEAD(, Session) sessions;
    int session_count;
    uint64_t sessions_started;
    uint64_t stops_at; /* while the server drains */
    char ssh_port[8];  /* empty while there is no SSH door */
} Venue;
