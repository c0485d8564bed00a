/* What the store's own files share: the tables, and the SQL that says what "best" means.
 *
 * A run's `player` is a signed-in player's key, or GUEST_PREFIX and a nickname in lower case. Of
 * equal scores, the earlier is the better. */
#pragma once

#include "server/store/database.h"
#include "server/store/store.h"

#define GUEST_PREFIX "guest:"

enum { SECONDS_PER_DAY = 24 * 60 * 60 };

struct Store {
    Database *database;
    StoreLimits limits;
    bool had_tables;
};

#define BEST_FIRST " r.score DESC, r.saved_at, r.id "

/* What tables_read_replay reads, and where it is. Further columns may follow. */
#define REPLAY_COLUMNS " r.game, r.rules, r.seed, r.nickname, r.score, r.ticks, i.inputs "
#define REPLAY_TABLES " runs r JOIN replays i ON i.run = r.id "
enum { REPLAY_COLUMN_COUNT = 7 };

/* Begins a transaction on tables of this version, which it makes if the database is empty. Tables
 * that have gone from PostgreSQL are not made again: they would be in the way of a restore. */
Database *tables_begin(Store *store, DatabaseAccess access);

/* Anyone may have edited the file, so these make what they read safe to use and to show. */
void tables_read_text(Database *database, int column, char *text, size_t capacity);
Seed tables_read_seed(Database *database, int column);

/* The caller frees it. nullptr fails the transaction. */
Replay *tables_read_replay(Database *database);
