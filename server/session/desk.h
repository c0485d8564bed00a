/* Serves scenes' requests: scores and replays from the store, which works on a thread of its own,
 * and live runs from memory. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "common/scenes/request.h"
#include "server/base/counters.h"
#include "server/base/settings.h"

typedef struct Desk Desk;

/* One visitor at the desk. */
typedef struct DeskClient DeskClient;

/* Never called from inside a desk function. The callee owns the reply. */
typedef void DeskReplied(void *owner, Reply *reply);

/* A store that is out of order is logged and is no failure here: play goes on, and scores wait. The
 * desk keeps the loop running only while a request is under way. It borrows the settings. */
Desk *desk_create(uv_loop_t *loop, const Settings *settings, Counters *counters, Error *error);

/* Call it with no clients left, once the loop has run dry; then run the loop again. */
void desk_destroy(Desk *desk);

/* In place of desk_destroy, for a process that ends without letting the loop run dry. */
void desk_abandon(Desk *desk);

/* `player_key` is PLAYER_KEY_SIZE bytes, or nullptr for a guest. */
DeskClient *desk_join(Desk *desk, const uint8_t *player_key, DeskReplied *replied, void *owner);

/* For a client that may save: its Visit's `origin`, which has a share of the waiting scores. */
void desk_set_origin(DeskClient *client, uint64_t origin);

/* Ends the client's replies and its live run. What it asked to save is still saved. */
void desk_leave(DeskClient *client);

/* Takes over the request's replay. */
void desk_ask(DeskClient *client, Request request);
