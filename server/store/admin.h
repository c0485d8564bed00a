/* What an operator does with a store: go through its runs, and remove some. As store.h otherwise.
 */
#pragma once

#include "server/store/store.h"

/* A run must match every field that is not 0 or empty. */
typedef struct {
    int64_t id;
    const char *game, *nickname; /* the nickname in any letter case */
    int64_t same_day_as;         /* a time */
} RunFilter;

typedef struct {
    int64_t id;
    char saved[sizeof "2030-01-31T23:59:59Z"];
    bool signed_in;
    Replay *replay;
} StoredRun;

/* Borrows the run. Returning false ends the walk. */
typedef bool RunVisitor(void *owner, const StoredRun *run);

typedef enum {
    WALK_ALL,   /* by game, then best first */
    WALK_BESTS, /* likewise, but only each player's best of the runs that match */
} RunWalk;

bool admin_store_is_missing(const Store *store);

/* No lock is held while the visitor runs, so a slow one never holds up a server. A run that is
 * removed meanwhile is left out. */
bool admin_walk(Store *store, const RunFilter *filter, RunWalk walk, RunVisitor *visitor,
                void *owner, Error *error);

/* Only damage or a faulty restore leaves a run with no replay. Walks and copies leave it out. */
bool admin_count_broken(Store *store, int64_t *count, Error *error);

/* A filter with a nickname also frees that nickname, once its holder has no runs left. */
bool admin_remove(Store *store, const RunFilter *filter, int64_t *removed, Error *error);
