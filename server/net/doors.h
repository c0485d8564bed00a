/* The telnet, SSH and web listeners, and every connection that they accept. The loop's thread only.
 */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "server/base/settings.h"
#include "server/net/transport.h"

typedef struct Doors Doors;

/* The pointers must outlive the doors. */
typedef struct {
    uv_loop_t *loop;
    const Settings *settings;
    Counters *counters;
    Lobby lobby;
    /* Sockets that already listen, from socket activation, in place of the settings'; or -1. */
    int telnet_fd, ssh_fd, http_fd;
    uint64_t ssh_rekey_bytes; /* renews a session's keys this often; 0 is as its cipher needs */
} DoorsSetup;

/* Listens, and loads or makes the host key in the state folder, which must exist. */
Doors *doors_open(const DoorsSetup *setup, Error *error);

/* Where a door really listens. AF_UNSPEC if it is off. */
Endpoint doors_endpoint(const Doors *doors, DoorKind door);

/* Whether a file or another reply is still on its way out. */
bool doors_are_replying(const Doors *doors);

/* Stops listening and drops the connections that have no session yet. The rest end as their owners
 * close them, and the doors free themselves after the last. */
void doors_close(Doors *doors);
