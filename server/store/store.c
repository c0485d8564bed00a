#include "server/store/store.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

#include "server/store/leaders.h"
#include "server/store/postgres.h"
#include "server/store/prune.h"
#include "server/store/runs.h"
#include "server/store/sqlite.h"
#include "server/store/url.h"

static const StoreLimits USUAL_LIMITS = {
    .runs = 50000,
    .replay_bytes = INT64_C(64) << 20,
    .players = 20000,
};

/* Programs differ on what "//" and "///" mean here, and only a shell expands "~". */
static bool is_misleading(const char *path)
{
    return path[0] == '~' || strncmp(path, "//", 2) == 0;
}

static Database *create_database(const StoreSetup *setup, Error *error)
{
    const char *url = setup->url;
    size_t scheme = strlen(SQLITE_SCHEME);
    if (!url[0]) return sqlite_create(setup->folder, "/scores.db", setup->may_create, error);
    if (url_is_postgres(url)) return postgres_create(url, setup->may_create, error);
    if (strncmp(url, SQLITE_SCHEME, scheme) == 0 && url[scheme]) {
        const char *path = url + scheme;
        if (!is_misleading(path)) return sqlite_create(path, "", setup->may_create, error);
        error_set(error, "write " SQLITE_SCHEME "PATH, with no // or ~ at the start of the path");
        return nullptr;
    }
    /* The URL is not repeated, since it may hold a password. */
    error_set(error, "the store must be given as " SQLITE_SCHEME
                     "PATH or postgresql://HOST/NAME, with the scheme in lower case");
    return nullptr;
}

Store *store_create(const StoreSetup *setup, Error *error)
{
    Database *database = create_database(setup, error);
    if (!database) return nullptr;
    Store *store = malloc(sizeof *store);
    if (!store) {
        database_destroy(database);
        error_set(error, "out of memory");
        return nullptr;
    }
    *store = (Store){.database = database, .limits = setup->limits ? *setup->limits : USUAL_LIMITS};
    return store;
}

void store_destroy(Store *store)
{
    if (store) database_destroy(store->database);
    free(store);
}

bool store_check(Store *store, Error *error)
{
    return database_commit(tables_begin(store, DATABASE_READ), error);
}

static Standings read_standings(Database *database, const char *key, const char *game, int64_t day)
{
    Standings standings = {.signed_in = key[0],
                           .today = leaders_of_day(database, game, day).board,
                           .all_time = leaders_of_all_time(database, game).board};
    if (!standings.signed_in) return standings;

    nickname_recall(database, key, standings.nickname);
    if (database_run(database, "SELECT max(score) FROM runs WHERE player = $1 AND game = $2",
                     VALUES(TEXT(key), TEXT(game))))
        standings.personal_best = (uint32_t)database_number(database, 0);
    return standings;
}

bool store_standings(Store *store, const char *key, const char *game, int64_t now,
                     Standings *standings, Error *error)
{
    Database *database = tables_begin(store, DATABASE_READ);
    Standings found = read_standings(database, key, game, now / SECONDS_PER_DAY);
    if (!database_commit(database, error)) return false;
    *standings = found;
    return true;
}

Entry store_entry(const char *key, Replay *replay, int64_t played_at)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t nanoseconds = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec, random = 0;
    uv_random(nullptr, nullptr, &random, sizeof random, 0, nullptr);
    Entry entry = {.played_at = played_at, .replay = replay};
    snprintf(entry.ticket, sizeof entry.ticket, "%016" PRIx64 "%016" PRIx64, nanoseconds, random);
    snprintf(entry.key, sizeof entry.key, "%s", key);
    return entry;
}

bool store_save(Store *store, const Entry *entry, int64_t now, Standings *standings, Error *error)
{
    const Replay *replay = entry->replay;
    if (replay->input_size > REPLAY_INPUTS_MAX)
        return error_set(error, "a replay's inputs are over %d bytes", REPLAY_INPUTS_MAX);

    int64_t day = now / SECONDS_PER_DAY;
    Database *database = tables_begin(store, DATABASE_WRITE);
    Identity identity = {};
    if (!runs_find(database, entry->ticket, &identity)) {
        identity = nickname_claim(database, entry->key, replay->nickname);
        int64_t id = runs_insert(database, &identity, entry);
        StoreLimits dropped = prune_player(database, identity.player, replay->game, day);
        StoreLimits growth = {.runs = 1 - dropped.runs,
                              .replay_bytes = replay->input_size - dropped.replay_bytes,
                              .players = identity.is_new};
        prune_to_limits(database, &growth, &store->limits, day, id);
    }
    Standings after = read_standings(database, entry->key, replay->game, day);
    if (!database_commit(database, error)) return false;
    memcpy(after.nickname, identity.nickname, sizeof after.nickname);
    *standings = after;
    return true;
}

bool store_has_refused(const Store *store)
{
    return database_has_refused(store->database);
}

/* Ends the transaction with the replay that `sql` finds, if any. */
static bool finish_with_replay(Database *database, const char *sql, const Value *values,
                               Replay **replay, Error *error)
{
    *replay = database_run(database, sql, values) ? tables_read_replay(database) : nullptr;
    if (database_commit(database, error)) return true;
    free(*replay);
    *replay = nullptr;
    return false;
}

bool store_ghost(Store *store, const char *game, uint32_t rules, const Seed *seed, Replay **replay,
                 Error *error)
{
    return finish_with_replay(tables_begin(store, DATABASE_READ),
                              "SELECT" REPLAY_COLUMNS "FROM" REPLAY_TABLES
                              "WHERE game = $1 AND rules = $2 AND seed = $3"
                              " ORDER BY" BEST_FIRST "LIMIT 1",
                              VALUES(TEXT(game), NUMBER(rules), TEXT(seed->text)), replay, error);
}

bool store_best_replay(Store *store, const char *game, uint32_t rules, uint32_t *index,
                       Replay **replay, Error *error)
{
    Database *database = tables_begin(store, DATABASE_READ);
    Leaders leaders = leaders_under_rules(database, game, rules);
    uint32_t count = (uint32_t)leaders.board.count;
    *index = count ? *index % count : 0;
    return finish_with_replay(database,
                              "SELECT" REPLAY_COLUMNS "FROM" REPLAY_TABLES "WHERE r.id = $1",
                              VALUES(NUMBER(leaders.runs[*index])), replay, error);
}
