/* Saves and reads a second, from one connection, on a small store and on one at its limits. It
 * measures PostgreSQL if POSTGRES_URL names an empty database, and else SQLite.
 *
 *     store_bench
 */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/store/prune.h"
#include "tests/bench/rig.h"
#include "tests/bench/verdict.h"

enum { NOW = 1800014400, SMALL_RUNS = 500, FULL_RUNS = 48500, ROUNDS = 400, INPUT_BYTES = 1200 };

/* Runs $1 + 1 to $2. The first 1,000 are the highest and belong to ten players, which is the most
 * that a board can have to pass over. */
static const char FILL[] =
    "WITH RECURSIVE n (i) AS (SELECT $1 + 1 UNION ALL SELECT i + 1 FROM n WHERE i < $2),"
    " p (i, name) AS (SELECT i, 'p' || CASE WHEN i <= 1000 THEN i % 10 ELSE i % 19000 END FROM n)"
    " INSERT INTO runs (game, player, nickname, score, seed, rules, ticks, input_size, saved_at,"
    " day, ticket) SELECT 'run', name, name, CASE WHEN i <= 1000 THEN 9000 - i % 10 * 100 + i / 10"
    " ELSE i * 7919 % 5000 END, 's' || i % 9000, 1, 60, $3, $4 - i, $4 / 86400 - i % 7 / 4 * i % "
    "90,"
    " 't' || i FROM p";

static void fill(Store *store, const Replay *replay, int from, int to)
{
    Database *database = tables_begin(store, DATABASE_WRITE);
    database_expect_long_work(database);
    database_run(database, FILL,
                 VALUES(NUMBER(from), NUMBER(to), NUMBER(INPUT_BYTES), NUMBER(NOW)));
    database_run(database,
                 "INSERT INTO replays SELECT id, $1 FROM runs"
                 " WHERE NOT EXISTS (SELECT 1 FROM replays WHERE run = id)",
                 VALUES(BYTES(replay->inputs, INPUT_BYTES)));
    database_execute(database, "INSERT INTO players SELECT DISTINCT player, player, player"
                               " FROM runs WHERE true ON CONFLICT DO NOTHING");
    prune_recount(database, &store->limits);
    Error error;
    rig_require(database_commit(database, &error), error.message);
}

/* `number` picks the player and the seed. */
typedef bool Task(Store *store, Replay *replay, int number, Error *error);

static bool save(Store *store, Replay *replay, int number, Error *error)
{
    snprintf(replay->nickname, sizeof replay->nickname, "p%d", number + 10);
    snprintf(replay->seed.text, sizeof replay->seed.text, "s%u", ++replay->score);
    Entry entry = store_entry(replay->nickname, replay, NOW);
    return store_save(store, &entry, NOW, &(Standings){}, error);
}

static bool read_standings(Store *store, Replay *replay, int number, Error *error)
{
    char key[16];
    snprintf(key, sizeof key, "p%d", number);
    return store_standings(store, key, replay->game, NOW, &(Standings){}, error);
}

static bool read_ghost(Store *store, Replay *replay, int number, Error *error)
{
    Seed seed = {};
    snprintf(seed.text, sizeof seed.text, "s%d", number);
    Replay *ghost;
    bool ok = store_ghost(store, replay->game, replay->rules, &seed, &ghost, error);
    free(ghost);
    return ok;
}

static bool read_best(Store *store, Replay *replay, int number, Error *error)
{
    Replay *best;
    bool ok =
        store_best_replay(store, replay->game, replay->rules, &(uint32_t){number}, &best, error);
    free(best);
    return ok;
}

static void measure(Store *store, Replay *replay, const char *heading)
{
    static const struct {
        const char *name;
        Task *task;
    } TASKS[] = {{"saves", save},
                 {"standings", read_standings},
                 {"ghosts", read_ghost},
                 {"best replays", read_best},
                 {}};
    puts(heading);
    for (int i = 0; TASKS[i].name; i++) {
        Error error;
        uint64_t start = clock_now();
        for (int round = 0; round < ROUNDS; round++)
            rig_require(TASKS[i].task(store, replay, round, &error), error.message);
        verdict_note(TASKS[i].name, ROUNDS * (double)SECOND / (double)(clock_now() - start),
                     "a second");
    }
}

static void measure_pruning(Store *store, Replay *replay)
{
    Error error;
    fill(store, replay, FULL_RUNS, (int)store->limits.runs);
    uint64_t start = clock_now();
    rig_require(save(store, replay, 0, &error), error.message);
    verdict_note("the one save in 2,500 that prunes", (double)(clock_now() - start) / MILLISECOND,
                 "ms");
}

int main(void)
{
    char file[] = "sqlite:/var/tmp/ttyscape-bench-XXXXXX", *path = file + sizeof "sqlite";
    Error error = {"cannot make a file or a replay"};
    Replay *replay = replay_create(INPUT_BYTES);
    rig_require(replay && close(mkstemp(path)) == 0, error.message);
    snprintf(replay->game, sizeof replay->game, "run");
    replay->rules = 1;

    const char *postgres = getenv("POSTGRES_URL");
    puts(postgres ? "PostgreSQL" : "SQLite");
    Store *store =
        store_create(&(StoreSetup){.url = postgres ? postgres : file, .may_create = true}, &error);
    rig_require(store, error.message);
    fill(store, replay, 1000, 1000 + SMALL_RUNS);
    measure(store, replay, "with 500 runs");
    fill(store, replay, 1000 + SMALL_RUNS, FULL_RUNS);
    measure(store, replay, "with 48,000 runs");
    fill(store, replay, 0, 1000);
    measure(store, replay, "and with 100 runs for each of the ten leaders");
    measure_pruning(store, replay);
    store_destroy(store);
    free(replay);
    unlink(path);
    return 0;
}
