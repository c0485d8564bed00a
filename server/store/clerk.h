/* The store's own thread. It answers requests one at a time, saves first, and logs
 * when the store goes out of order and when it works again. The loop's thread calls all of this. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "common/scenes/request.h"
#include "server/store/store.h"

typedef struct Clerk Clerk;

/* The clerk borrows it until it is done, and fills the reply's `ok` and what was asked for. */
typedef struct Errand {
    Request request; /* standings, ghost or replay; of a save, only the kind */
    const char *key;
    const Entry *entry; /* for a save */
    bool is_refused;    /* for a save that failed: see store_has_refused */
    Reply *reply;
    void (*done)(struct Errand *errand); /* from the loop, never from inside a clerk function */
    void *owner;
    STAILQ_ENTRY(Errand) link;
} Errand;

/* Takes over the store, even on failure. Keeps the loop running only while an errand is out, as its
 * own first look at the store is. */
Clerk *clerk_create(uv_loop_t *loop, Store *store, Error *error);

/* Call it with no errand out; then run the loop again. */
void clerk_destroy(Clerk *clerk);

/* A read that finds the queue full comes back with `ok` false. Send one save at a time: it goes to
 * the front, so no crowd of readers can hold it up. */
void clerk_send(Clerk *clerk, Errand *errand);

/* Hands back an errand that needs no store in the same way as the others, but without waiting. */
void clerk_return(Clerk *clerk, Errand *errand);
