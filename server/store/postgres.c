/* Writers take turns by one lock, as they do in SQLite, and each then sees all that those before it
 * committed. So the store's rules need no thought for other nodes, and nothing can deadlock.
 * Readers take no lock, and each sees one moment. */
#include "server/store/postgres.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/store/postgres_line.h"
#include "server/store/url.h"

/* The server gives up a little before we do, so that a live one can say why. */
constexpr uint64_t PATIENCE = 5 * SECOND;
constexpr uint64_t LONG_PATIENCE = 61 * SECOND;

/* A node that freezes in a transaction is cut off, which frees the lock for the others. Every
 * statement of a save or a read has an index that suits it, and the planner is held to those, since
 * a plan is kept while the tables grow. */
static const char SET_UP[] =
    "SET lock_timeout = '4s'; SET statement_timeout = '4500ms';"
    "SET idle_in_transaction_session_timeout = '10s';"
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off; SET jit = off;"
    "SET plan_cache_mode = force_generic_plan;"
    "SELECT set_config('synchronous_commit', 'on', false)"
    " WHERE current_setting('synchronous_commit') = 'off'";

static const char ALLOW_LONG_WORK[] =
    "SET LOCAL statement_timeout = '60s'; SET LOCAL plan_cache_mode = force_custom_plan;"
    "SET LOCAL enable_seqscan = on; SET LOCAL enable_sort = on; SET LOCAL work_mem = '32MB'";

/* The lock's number is "ttys". */
static const char *const BEGIN[] = {
    [DATABASE_READ] = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    [DATABASE_WRITE] =
        "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(1953790323)",
};

typedef struct {
    Database database;
    PostgresLine line;
    int row;
    bool may_create;
    bool has_tables; /* as seen on this connection */
    bool is_missing;
    char url[];
} Postgres;

static Postgres *postgres_of(Database *database)
{
    return CONTAINER_OF(database, Postgres, database);
}

/* Also the way to roll back, which needs no answer from the server. */
static void disconnect(Database *database)
{
    line_hang_up(&postgres_of(database)->line);
}

static bool is_missing(const Database *database)
{
    return ((const Postgres *)database)->is_missing;
}

static void execute(Database *database, const char *script)
{
    line_execute(&postgres_of(database)->line, script);
}

static void begin(Database *database, DatabaseAccess access)
{
    Postgres *postgres = postgres_of(database);
    postgres->line.patience = PATIENCE;
    postgres->is_missing = false;
    if (postgres->line.connection) {
        execute(database, BEGIN[access]);
        if (!database->failed || clock_now() < database->rest_until) return;
        /* The server has closed the idle connection, as at a restart, and may be back. */
        database->failed = false;
    }
    postgres->has_tables = false;
    line_connect(&postgres->line, postgres->url);
    database_execute(database, SET_UP);
    database_execute(database, BEGIN[access]);
}

static void expect_long_work(Database *database)
{
    execute(database, ALLOW_LONG_WORK);
    postgres_of(database)->line.patience = LONG_PATIENCE;
}

static int version(Database *database)
{
    Postgres *postgres = postgres_of(database);
    if (!postgres->has_tables)
        postgres->has_tables = database_run(
            database,
            "SELECT 1 FROM pg_class WHERE relname = 'ttyscape' AND pg_table_is_visible(oid)",
            nullptr);
    if (postgres->has_tables)
        return (int)database_select_number(database, "SELECT version FROM ttyscape", nullptr);

    postgres->is_missing = !postgres->may_create && !database->failed;
    if (postgres->is_missing) database_fail(database, "it has no tables of ttyscape's");
    return 0;
}

static void set_version(Database *database, int number)
{
    char script[96];
    snprintf(script, sizeof script, "CREATE TABLE ttyscape AS SELECT %d AS version", number);
    execute(database, script);
}

static void start(Database *database, const char *sql, const Value *values)
{
    Postgres *postgres = postgres_of(database);
    postgres->row = -1;
    line_run(&postgres->line, sql, values);
}

static bool next(Database *database)
{
    Postgres *postgres = postgres_of(database);
    return ++postgres->row < PQntuples(postgres->line.result);
}

static const void *column_bytes(Database *database, int column, size_t *size)
{
    const Postgres *postgres = postgres_of(database);
    const char *value = PQgetvalue(postgres->line.result, postgres->row, column);
    *size = (size_t)PQgetlength(postgres->line.result, postgres->row, column);
    return value ? value : "";
}

/* libpq ends even a binary value with a NUL. */
static const char *column_text(Database *database, int column)
{
    size_t size;
    return column_bytes(database, column, &size);
}

/* A boolean or an integer of any width, with its high byte first. */
static int64_t column_number(Database *database, int column)
{
    size_t size;
    const uint8_t *bytes = column_bytes(database, column, &size);
    uint64_t number = size && bytes[0] > INT8_MAX ? UINT64_MAX : 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | bytes[i];
    return (int64_t)number;
}

static const Backend BACKEND = {
    .dialect = DIALECT_POSTGRES,
    .disconnect = disconnect,
    .is_missing = is_missing,
    .begin = begin,
    .expect_long_work = expect_long_work,
    .roll_back = disconnect,
    .version = version,
    .set_version = set_version,
    .execute = execute,
    .start = start,
    .next = next,
    .number = column_number,
    .text = column_text,
    .bytes = column_bytes,
};

Database *postgres_create(const char *url, bool may_create, Error *error)
{
    if (!url_check_postgres(url, error)) return nullptr;
    size_t url_size = strlen(url) + 1;
    Postgres *postgres = calloc(1, sizeof *postgres + url_size);
    if (!postgres) {
        error_set(error, "out of memory");
        return nullptr;
    }
    Database *database = postgres->line.owner = &postgres->database;
    database->backend = &BACKEND;
    url_conceal(url, database->name, sizeof database->name);
    memcpy(postgres->url, url, url_size);
    postgres->may_create = may_create;
    return database;
}
