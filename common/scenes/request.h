/* How a scene reaches the outside: it posts requests, and replies come some ticks later. A request
 * may also get no reply (`render` gives none), and a scene must carry on without one. */
#pragma once

#include "common/scenes/records.h"
#include "common/world/place.h"

typedef enum {
    REQUEST_STANDINGS, /* game -> standings */
    REQUEST_SAVE,      /* replay -> score, and standings once it is safe on disk, or `waits`.
                        * Another reply follows that if the risk ends or the store refuses */
    REQUEST_GHOST,     /* game, rules, seed -> the best replay on that seed */
    REQUEST_REPLAY,    /* game, rules, index -> one of the best replays; the index wraps */
    REQUEST_BROADCAST, /* replay: this visitor's run so far. Stale after a few seconds. No reply */
    REQUEST_SPECTATE,  /* game, index -> live run number `index`, else the next one, wrapping */
    REPLY_CAUGHT_UP,   /* no request. Standings, now that all of the visit's scores that waited are
                          saved */
} RequestKind;

typedef struct {
    RequestKind kind;
    char game[GAME_NAME_MAX + 1];
    uint32_t rules;
    Seed seed;
    uint32_t index;
    Replay *replay; /* owned by the request */
} Request;

/* One allocation and its replay's. A scene only borrows it. */
typedef struct {
    RequestKind kind;
    bool ok; /* false: the store is out of order, or the visitor asked too often */
    char game[GAME_NAME_MAX + 1];
    Replay *replay;  /* nullptr if there is none */
    uint32_t index;  /* of that replay or live run; each live run has a number of its own */
    uint32_t score;  /* of the run that was to be saved */
    bool waits;      /* that run is not saved yet, but is in hand, and must not be sent again */
    bool is_at_risk; /* it waits in memory alone */
    Standings standings;
} Reply;

void reply_destroy(Reply *reply);

enum { OUTBOX_MAX = 8 };

typedef struct {
    int count;
    Request requests[OUTBOX_MAX];

    /* A scene sets these to hand over to another, by name, on the same seed. */
    const char *open;
    Spot spot;
} Outbox;

/* Takes over the request's replay. Returns false, and drops the request, if the outbox is full.
 * A broadcast takes the place of the one before it, so that they cannot crowd out a save. */
bool outbox_post(Outbox *outbox, Request request);

/* Drops every request. */
void outbox_clear(Outbox *outbox);
