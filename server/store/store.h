/* Scores, replays and signed-in players' nicknames, for any number of games. Each call is one
 * transaction, so several processes may share a store. After a call that fails, the next one tries
 * afresh. Calls wait on the disk or the network. One thread at a time.
 *
 * A `key` is the text that stands for a signed-in player's public key, or empty for a guest. Times
 * are seconds since 1970, UTC. */
#pragma once

#include "common/base/error.h"
#include "common/scenes/records.h"

enum { STORE_KEY_MAX = 64, TICKET_MAX = 32 };

typedef struct Store Store;

typedef struct {
    int64_t runs, replay_bytes, players;
} StoreLimits;

typedef struct {
    const char *url;    /* "sqlite:PATH", "postgresql://...", or empty for a file in `folder` */
    const char *folder; /* it must exist by the first call */
    bool may_create;
    const StoreLimits *limits; /* nullptr for the usual ones */
} StoreSetup;

/* A run to save. */
typedef struct {
    char ticket[TICKET_MAX + 1]; /* tells it from every other run, in any store */
    char key[STORE_KEY_MAX + 1];
    int64_t played_at;
    Replay *replay;
} Entry;

/* Gives it a new ticket, and borrows the replay. Tickets are hexadecimal, and sort by age. */
Entry store_entry(const char *key, Replay *replay, int64_t played_at);

/* Touches no file and no network, so it fails only for a wrong URL. */
Store *store_create(const StoreSetup *setup, Error *error);
void store_destroy(Store *store);

/* Whether the store can be read. Makes it, if it is new. */
bool store_check(Store *store, Error *error);

/* Returns once the run is safe on disk, and gives the standings after it. Their nickname is the one
 * that it was saved under (see nickname.h), or empty if it had none. A save that fails may yet
 * have been committed. Repeating it is safe, as a ticket is saved only once, even if its run is
 * removed. */
bool store_save(Store *store, const Entry *entry, int64_t now, Standings *standings, Error *error);

/* After a failed save: whether that run is the cause, so that repeating it is of no use. */
bool store_has_refused(const Store *store);

/* A guest's nickname and personal best are left empty. */
bool store_standings(Store *store, const char *key, const char *game, int64_t now,
                     Standings *standings, Error *error);

/* These two give the caller a replay to free, or nullptr if there is none. */
bool store_ghost(Store *store, const char *game, uint32_t rules, const Seed *seed, Replay **replay,
                 Error *error);

/* Number `index` of the best players' best runs. The index is wrapped to their count. */
bool store_best_replay(Store *store, const char *game, uint32_t rules, uint32_t *index,
                       Replay **replay, Error *error);
