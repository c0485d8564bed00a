#include "server/store/tables.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { SCHEMA_VERSION = 1 };

/* Inputs have a table of their own, so that a pass over the runs reads little. A player's `holds`
 * is the nickname in lower case if it is theirs alone. */
static const char *const SCHEMA[] = {
    "CREATE TABLE runs (id " SQL_SERIAL_KEY ", game TEXT NOT NULL, player TEXT NOT NULL,"
    " nickname TEXT NOT NULL, score BIGINT NOT NULL, seed TEXT NOT NULL, rules BIGINT NOT NULL,"
    " ticks BIGINT NOT NULL, input_size BIGINT NOT NULL, saved_at BIGINT NOT NULL,"
    " day BIGINT NOT NULL)",
    "CREATE TABLE replays (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,"
    " inputs " SQL_BYTES " NOT NULL)",
    "CREATE TABLE players (player TEXT PRIMARY KEY, nickname TEXT NOT NULL, holds TEXT UNIQUE)",
    "CREATE INDEX runs_by_score ON runs (game, score DESC)",
    "CREATE INDEX runs_by_day ON runs (game, day, score DESC)",
    "CREATE INDEX runs_by_seed ON runs (game, rules, seed, score DESC)",
    "CREATE INDEX runs_by_player ON runs (player, game, score DESC)",
    "CREATE INDEX runs_by_player_day ON runs (player, game, day, score DESC)",
};

static void make_tables(Database *database)
{
    for (size_t i = 0; i < COUNT_OF(SCHEMA); i++) database_run(database, SCHEMA[i], NULL);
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
    if (version == 0) make_tables(database);
    if (version > SCHEMA_VERSION)
        database_fail(database, "it was written by a newer ttyscape, and is left as it is");
    return database;
}

void tables_read_text(Database *database, int column, char *text, size_t capacity)
{
    const char *stored = database_text(database, column);
    text_copy_printable(text, capacity, stored, strlen(stored));
}

Seed tables_read_seed(Database *database, int column)
{
    Seed seed = {0};
    Error ignored; /* what is no seed reads as none */
    seed_parse(&seed, database_text(database, column), &ignored);
    return seed;
}

Replay *tables_read_replay(Database *database)
{
    size_t size;
    const void *inputs = database_bytes(database, REPLAY_COLUMN_COUNT - 1, &size);
    Replay *replay = size <= REPLAY_INPUTS_MAX ? replay_create((uint32_t)size) : NULL;
    if (!replay) {
        database_fail(database, "a replay is too large to load");
        return NULL;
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
