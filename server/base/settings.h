/* Everything that an operator can set. The loop's thread owns the one copy, and a reload rewrites
 * it in place, so read a limit each time that it is needed. */
#pragma once

#include <limits.h>
#include <sys/socket.h>

#include "common/base/seed.h"
#include "server/base/networks.h"

/* Where to listen. AF_UNSPEC is off; the IPv6 wildcard takes IPv4 too; port 0 is any free port. */
typedef struct sockaddr_storage Endpoint;

enum { FPS_MAX = 120 };

typedef struct {
    Endpoint telnet, ssh, http, metrics;
    char state_dir[PATH_MAX];
    char store[PATH_MAX];    /* a URL; empty means SQLite in the state folder */
    char host_key[PATH_MAX]; /* a file; empty means one in the state folder */
    int advertised_ssh_port; /* 0 means the one that it listens on */
    int workers;
    int fps;
    Seed seed; /* for every visitor who names none; empty means a fresh one each */

    int rate_kbit;       /* a session's ceiling; 0 lets it grow with the terminal */
    int total_rate_kbit; /* the ceiling for all sessions together; 0 is none */
    int max_sessions;
    int max_per_address;     /* connections; 0 lifts every per-address limit */
    int max_handshakes;      /* connections that have no session yet */
    int connects_per_minute; /* for each address */
    int handshake_seconds;   /* from connecting to having a session */
    int stall_seconds;       /* with output that the client does not take */
    int idle_seconds;        /* with no key, in a game */
    int watch_seconds;       /* with no key, in any other scene */
    int input_bytes_per_second;
    int worlds_per_minute; /* new ones, for the whole server */
    int world_cache_mb;
    int compressed_sessions; /* SSH sessions that may have zlib at one time */
    int drain_seconds;       /* that games get to finish after SIGTERM */

    Networks proxy_from;     /* peers that must send a PROXY header, on any door */
    Networks forwarded_from; /* peers whose X-Forwarded-For is believed */

    char http_origins[PATH_MAX]; /* other sites whose pages may open a WebSocket */
} Settings;
