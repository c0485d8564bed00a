#include "server/store/admin.h"

#include <stdlib.h>
#include <time.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "server/store/nickname.h"

/* Runs read in one transaction. */
enum { BATCH_RUNS = 128 };

#define MATCHES_FILTER                                                                             \
    " ($1 = 0 OR id = $1) AND ($2 = '' OR game = $2) AND ($3 = '' OR lower(nickname) = $3)"        \
    " AND ($4 = 0 OR day = $4) "

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

#define FILTER_VALUES(filter, folded)                                                              \
    NUMBER((filter)->id), TEXT(or_empty((filter)->game)), TEXT((folded).text),                     \
        NUMBER((filter)->same_day_as / SECONDS_PER_DAY)

bool admin_store_is_missing(const Store *store)
{
    return database_is_missing(store->database);
}

static bool list_ids(Store *store, const RunFilter *filter, RunWalk walk, Buffer *ids, Error *error)
{
    static const char SQL[] =
        "SELECT id FROM (SELECT id, game, score, saved_at,"
        " row_number() OVER (PARTITION BY player, game ORDER BY" BEST_FIRST ") AS place"
        " FROM runs r WHERE" MATCHES_FILTER ") AS r"
        " WHERE $5 = 0 OR place = 1 ORDER BY game," BEST_FIRST;
    Database *database = tables_begin(store, DATABASE_READ);
    database_expect_long_work(database);
    Folded nickname = nickname_fold(or_empty(filter->nickname));
    const Value *values = VALUES(FILTER_VALUES(filter, nickname), NUMBER(walk == WALK_BESTS));
    for (bool more = database_run(database, SQL, values); more; more = database_next(database)) {
        int64_t id = database_number(database, 0);
        buffer_append(ids, &id, sizeof id);
    }
    if (ids->failed) database_fail(database, "out of memory");
    return database_commit(database, error);
}

/* The replay is nullptr if the run has gone. */
static StoredRun read_run(Database *database, int64_t id)
{
    if (!database_run(database,
                      "SELECT" REPLAY_COLUMNS ", saved_at, player NOT LIKE '" GUEST_PREFIX "%'"
                      " FROM" REPLAY_TABLES "WHERE r.id = $1",
                      VALUES(NUMBER(id))))
        return (StoredRun){};
    StoredRun run = {.id = id, .signed_in = database_number(database, REPLAY_COLUMN_COUNT + 1)};
    time_t saved_at = database_number(database, REPLAY_COLUMN_COUNT);
    struct tm date;
    if (!gmtime_r(&saved_at, &date) || !strftime(run.saved, sizeof run.saved, "%FT%TZ", &date))
        run.saved[0] = '\0';
    run.replay = tables_read_replay(database);
    return run;
}

bool admin_walk(Store *store, const RunFilter *filter, RunWalk walk, RunVisitor *visitor,
                void *owner, Error *error)
{
    Buffer list = {};
    bool ok = list_ids(store, filter, walk, &list, error), wanted = true;
    const int64_t *ids = (const int64_t *)list.bytes;
    size_t total = list.size / sizeof *ids;
    for (size_t first = 0; ok && wanted && first < total; first += BATCH_RUNS) {
        StoredRun runs[BATCH_RUNS];
        size_t count = MIN(total - first, COUNT_OF(runs));
        Database *database = tables_begin(store, DATABASE_READ);
        for (size_t i = 0; i < count; i++) runs[i] = read_run(database, ids[first + i]);
        ok = database_commit(database, error);
        for (size_t i = 0; i < count; i++) {
            if (ok && wanted && runs[i].replay) wanted = visitor(owner, &runs[i]);
            free(runs[i].replay);
        }
    }
    buffer_free(&list);
    return ok;
}

bool admin_count_broken(Store *store, int64_t *count, Error *error)
{
    Database *database = tables_begin(store, DATABASE_READ);
    database_expect_long_work(database);
    *count = database_select_number(
        database,
        "SELECT count(*) FROM runs WHERE NOT EXISTS (SELECT 1 FROM replays WHERE run = id)",
        nullptr);
    return database_commit(database, error);
}

bool admin_remove(Store *store, const RunFilter *filter, int64_t *removed, Error *error)
{
    Database *database = tables_begin(store, DATABASE_WRITE);
    database_expect_long_work(database);
    Folded nickname = nickname_fold(or_empty(filter->nickname));
    const Value *values = VALUES(FILTER_VALUES(filter, nickname));
    /* A waiting file or another store may still hold them. */
    database_run(database, "INSERT INTO removed SELECT ticket FROM runs WHERE" MATCHES_FILTER,
                 values);
    *removed = 0;
    for (bool more =
             database_run(database, "DELETE FROM runs WHERE" MATCHES_FILTER "RETURNING id", values);
         more; more = database_next(database))
        ++*removed;
    database_run(database,
                 "DELETE FROM players WHERE $3 <> '' AND lower(nickname) = $3"
                 " AND NOT EXISTS (SELECT 1 FROM runs WHERE runs.player = players.player)",
                 values);
    return database_commit(database, error);
}
