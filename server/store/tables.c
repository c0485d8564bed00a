#include "server/store/tables.h"

#include <string.h>

#include "common/base/text.h"

enum { SCHEMA_VERSION = 3 };

/* Inputs have a table of their own, so that a pass over the runs reads little. A player's `holds`
 * is the nickname in lower case if it is theirs alone. The one row of `totals` spares each save a
 * count; see prune.h. `removed` has the tickets of the runs that an operator removed. A SERIAL
 * number is never used twice, and TEXT compares byte by byte. */
#define SCHEMA(SERIAL, TEXT, BYTES)                                                                \
    "CREATE TABLE runs (id " SERIAL ", game " TEXT " NOT NULL, player " TEXT " NOT NULL,"          \
    " nickname " TEXT " NOT NULL, score BIGINT NOT NULL, seed " TEXT " NOT NULL,"                  \
    " rules BIGINT NOT NULL, ticks BIGINT NOT NULL, input_size BIGINT NOT NULL,"                   \
    " saved_at BIGINT NOT NULL, day BIGINT NOT NULL, ticket " TEXT " NOT NULL UNIQUE);"            \
    "CREATE TABLE replays (run BIGINT PRIMARY KEY REFERENCES runs ON DELETE CASCADE,"              \
    " inputs " BYTES " NOT NULL);"                                                                 \
    "CREATE TABLE players (player " TEXT " PRIMARY KEY, nickname " TEXT " NOT NULL,"               \
    " holds " TEXT " UNIQUE);"                                                                     \
    "CREATE TABLE removed (ticket " TEXT " PRIMARY KEY);"                                          \
    "CREATE TABLE totals (runs BIGINT NOT NULL, replay_bytes BIGINT NOT NULL,"                     \
    " players BIGINT NOT NULL);"                                                                   \
    "INSERT INTO totals VALUES (0, 0, 0);"                                                         \
    "CREATE INDEX runs_by_score ON runs (game, score DESC, saved_at, id);"                         \
    "CREATE INDEX runs_by_day ON runs (game, day, score DESC, saved_at, id);"                      \
    "CREATE INDEX runs_by_rules ON runs (game, rules, score DESC, saved_at, id);"                  \
    "CREATE INDEX runs_by_seed ON runs (seed, game, rules, score DESC, saved_at, id);"             \
    "CREATE INDEX runs_by_player ON runs (player, game, score DESC, saved_at, id);"                \
    "CREATE INDEX runs_by_player_day ON runs (player, game, day, score DESC, saved_at, id)"

static const char *const SCHEMAS[] = {
    [DIALECT_SQLITE] = SCHEMA("INTEGER PRIMARY KEY AUTOINCREMENT", "TEXT", "BLOB"),
    [DIALECT_POSTGRES] = SCHEMA("BIGSERIAL PRIMARY KEY", "TEXT COLLATE \"C\"", "BYTEA"),
};

static void make_tables(Database *database)
{
    database_execute(database, SCHEMAS[database_dialect(database)]);
    database_set_version(database, SCHEMA_VERSION);
}

Database *tables_begin(Store *store, DatabaseAccess access)
{
    /* The version is read every time: a newer program may share the database. */
    Database *database = store->database;
    database_begin(database, access);
    int version = database_version(database);

    Error ignored; /* the transaction stays failed, and its own commit gives the reason */
    if (version == 0 && access == DATABASE_READ && database_commit(database, &ignored)) {
        database_begin(database, DATABASE_WRITE);
        version = database_version(database);
    }
    store->had_tables |= version == SCHEMA_VERSION;
    if (version == 0 && store->had_tables && database_dialect(database) == DIALECT_POSTGRES)
        database_fail(database, "its tables have gone; restore them, or restart to begin afresh");
    else if (version == 0)
        make_tables(database);
    else if (version != SCHEMA_VERSION)
        database_fail(database, "it is for another version of ttyscape, and is left as it is");
    return database;
}

void tables_read_text(Database *database, int column, char *text, size_t capacity)
{
    const char *stored = database_text(database, column);
    text_copy_printable(text, capacity, stored, strlen(stored));
}

Seed tables_read_seed(Database *database, int column)
{
    Seed seed = {};
    Error ignored; /* what is no seed reads as none */
    seed_parse(&seed, database_text(database, column), &ignored);
    return seed;
}

Replay *tables_read_replay(Database *database)
{
    size_t size;
    const void *inputs = database_bytes(database, REPLAY_COLUMN_COUNT - 1, &size);
    Replay *replay = size <= REPLAY_INPUTS_MAX ? replay_create((uint32_t)size) : nullptr;
    if (!replay) {
        database_fail(database, "a replay is too large to load");
        return nullptr;
    }
    memcpy(replay->inputs, inputs, size);
    tables_read_text(database, 0, replay->game, sizeof replay->game);
    replay->rules = (uint32_t)database_number(database, 1);
    replay->seed = tables_read_seed(database, 2);
    tables_read_text(database, 3, replay->nickname, sizeof replay->nickname);
    replay->score = (uint32_t)database_number(database, 4);
    replay->ticks = (uint32_t)database_number(database, 5);
    replay->finished = true;
    return replay;
}
