/* Accepts connections on one listening socket, and rides out a lack of descriptors or memory
 * without spinning. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "server/base/settings.h"

typedef struct Listener Listener;

typedef struct {
    /* Takes a non-blocking socket. `is_last` says that it has the last descriptor, which is kept
     * only to tell visitors so. */
    void (*accepted)(void *owner, int fd, const Endpoint *peer, bool is_last);
    /* The listener needs that descriptor back. */
    void (*starved)(void *owner);
    void *owner;
} ListenerEvents;

/* Takes the socket, even when it fails. */
Listener *listener_open(uv_loop_t *loop, int fd, ListenerEvents events, Error *error);

/* Ends the events and closes the socket. */
void listener_close(Listener *listener);
