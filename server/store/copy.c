#include "server/store/copy.h"

#include <stdlib.h>
#include <string.h>

#include "server/store/prune.h"
#include "server/store/runs.h"

/* Rows in one transaction, which holds up any server's saves while it lasts. */
enum { BATCH_ROWS = 64 };

typedef struct {
    Entry entry; /* a player has only the key */
    char nickname[NICKNAME_MAX + 1];
} Row;

typedef struct {
    Row rows[BATCH_ROWS];
    int count;
    char last_player[STORE_KEY_MAX + 1];
    int64_t last_run;
} Batch;

static void read_players(Database *database, Batch *batch)
{
    static const char SQL[] =
        "SELECT player, nickname FROM players WHERE player > $1 ORDER BY player LIMIT $2";
    const Value *values = VALUES(TEXT(batch->last_player), NUMBER(BATCH_ROWS));
    for (bool more = database_run(database, SQL, values); more; more = database_next(database)) {
        Row *row = &batch->rows[batch->count++];
        *row = (Row){};
        tables_read_text(database, 0, row->entry.key, sizeof row->entry.key);
        tables_read_text(database, 1, row->nickname, sizeof row->nickname);
    }
    if (batch->count)
        memcpy(batch->last_player, batch->rows[batch->count - 1].entry.key, STORE_KEY_MAX + 1);
}

static void read_runs(Database *database, Batch *batch)
{
    static const char SQL[] =
        "SELECT" REPLAY_COLUMNS ", r.id, ticket, saved_at,"
        " CASE WHEN r.player NOT LIKE '" GUEST_PREFIX "%' THEN r.player END,"
        " coalesce((SELECT nickname FROM players WHERE player = r.player), r.nickname)"
        " FROM" REPLAY_TABLES "WHERE r.id > $1 AND i.run > $1 ORDER BY r.id LIMIT $2";
    const Value *values = VALUES(NUMBER(batch->last_run), NUMBER(BATCH_ROWS));
    for (bool more = database_run(database, SQL, values); more; more = database_next(database)) {
        Row *row = &batch->rows[batch->count++];
        Entry *entry = &row->entry;
        batch->last_run = database_number(database, REPLAY_COLUMN_COUNT);
        tables_read_text(database, REPLAY_COLUMN_COUNT + 1, entry->ticket, sizeof entry->ticket);
        entry->played_at = database_number(database, REPLAY_COLUMN_COUNT + 2);
        tables_read_text(database, REPLAY_COLUMN_COUNT + 3, entry->key, sizeof entry->key);
        tables_read_text(database, REPLAY_COLUMN_COUNT + 4, row->nickname, sizeof row->nickname);
        entry->replay = tables_read_replay(database);
    }
}

static void add_row(Database *database, const Row *row, StoreLimits *growth)
{
    const Entry *entry = &row->entry;
    Identity identity = {};
    if (entry->replay && runs_find(database, entry->ticket, &identity)) return;
    if (entry->key[0]) nickname_recall(database, entry->key, identity.nickname);
    identity = nickname_claim(database, entry->key, identity.nickname[0] ? "" : row->nickname);
    growth->players += identity.is_new;
    if (!entry->replay) return;
    runs_insert(database, &identity, entry);
    growth->runs++;
    growth->replay_bytes += entry->replay->input_size;
}

static bool write_batch(Store *to, const Batch *batch, CopyReport *report, Error *error)
{
    Database *database = tables_begin(to, DATABASE_WRITE);
    StoreLimits growth = {};
    for (int i = 0; i < batch->count; i++) add_row(database, &batch->rows[i], &growth);
    prune_add_to_totals(database, &growth);
    if (!database_commit(database, error)) return false;
    report->players.added += growth.players;
    report->runs.added += growth.runs;
    return true;
}

/* No transaction is open in one store while the other is used, so they may even be the same. */
static bool copy_table(Store *from, Store *to, void (*read)(Database *, Batch *), int64_t *found,
                       CopyReport *report, Error *error)
{
    Batch batch = {};
    bool ok;
    do {
        batch.count = 0;
        Database *database = tables_begin(from, DATABASE_READ);
        read(database, &batch);
        ok = database_commit(database, error) && write_batch(to, &batch, report, error);
        *found += batch.count;
        for (int i = 0; i < batch.count; i++) free(batch.rows[i].entry.replay);
    } while (ok && batch.count == BATCH_ROWS);
    return ok;
}

bool store_copy(Store *from, Store *to, CopyReport *report, Error *error)
{
    *report = (CopyReport){};
    if (!copy_table(from, to, read_players, &report->players.found, report, error) ||
        !copy_table(from, to, read_runs, &report->runs.found, report, error))
        return false;
    Database *database = tables_begin(to, DATABASE_WRITE);
    report->is_over_limits = !prune_recount(database, &to->limits);
    return database_commit(database, error);
}
