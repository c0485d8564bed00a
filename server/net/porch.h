/* Where a connection from a balancer waits for its PROXY header, before any protocol sees it. What
 * follows the header stays in the socket. The loop's thread only. */
#pragma once

#include "server/net/connection.h"

typedef struct Porch Porch;

typedef struct {
    /* Each takes the socket back. The arrival's peer is now the visitor, if the header named one.
     */
    void (*arrived)(void *owner, const Arrival *arrival);
    /* `cause` is as for refusal_record. */
    void (*refused)(void *owner, const Arrival *arrival, Refusal refusal, const char *cause);
    void *owner;
} PorchEvents;

/* The settings must outlive it. nullptr if memory has run out. */
Porch *porch_open(uv_loop_t *loop, const Settings *settings, PorchEvents events);

/* Takes the socket. An event may come before it returns. */
void porch_enter(Porch *porch, const Arrival *arrival);

/* Ends the events, and closes the sockets that still wait. */
void porch_close(Porch *porch);
