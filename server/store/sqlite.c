/* The database in an SQLite file. It keeps the rollback journal rather than a write-ahead log:
 * saves are rare, and so the scores are one file, which can be read on a full disk and which an
 * operator can replace under a running server. */
#include "server/store/sqlite.h"

#include <errno.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/numbers.h"
#include "server/store/backend.h"

enum {
    APPLICATION_ID = 0x74747973, /* "ttys" */
    LOCK_WAIT_MS = 2000,
    STATEMENTS_MAX = 64,
};

typedef struct {
    Database database;
    char path[PATH_MAX];
    bool may_create;
    sqlite3 *connection;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENTS_MAX];
    int statement_count;
    sqlite3_stmt *current;
    bool must_reconnect;
} Sqlite;

static Sqlite *sqlite_of(Database *database)
{
    return CONTAINER_OF(database, Sqlite, database);
}

static void disconnect(Database *database)
{
    Sqlite *sqlite = sqlite_of(database);
    while (sqlite->statement_count)
        sqlite3_finalize(sqlite->statements[--sqlite->statement_count].prepared);
    sqlite3_close(sqlite->connection);
    sqlite->connection = nullptr;
    sqlite->current = nullptr;
    sqlite->must_reconnect = false;
}

static bool is_missing(const Database *database)
{
    struct stat status;
    return stat(((const Sqlite *)database)->path, &status) != 0 && errno == ENOENT;
}

static void fail_as_damaged(Database *database)
{
    database_fail(database, "the file is damaged or is no database, and is left as it is");
    sqlite_of(database)->must_reconnect = true;
    database_rest(database);
}

static void fail_with_code(Database *database, int code)
{
    Sqlite *sqlite = sqlite_of(database);
    int system_error = sqlite3_system_errno(sqlite->connection);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        fail_as_damaged(database);
    } else if (code == SQLITE_BUSY) {
        database_fail(database, "another program keeps it locked");
        database_rest(database);
    } else if (code == SQLITE_CONSTRAINT) {
        database_fail(database, sqlite3_errmsg(sqlite->connection));
        database->has_refused = true;
    } else if (code == SQLITE_FULL) {
        database_fail(database, "the disk is full");
    } else {
        /* After a failed commit, only the file remembers why. */
        if (!system_error && code == SQLITE_IOERR)
            sqlite3_file_control(sqlite->connection, "main", SQLITE_FCNTL_LAST_ERRNO,
                                 &system_error);
        bool has_cause = system_error && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR);
        database_fail(database,
                      has_cause ? strerror(system_error) : sqlite3_errmsg(sqlite->connection));
        /* A connection that had to open the file read-only would stay so. */
        sqlite->must_reconnect = true;
    }
}

static void execute(Database *database, const char *sql)
{
    int code = sqlite3_exec(sqlite_of(database)->connection, sql, nullptr, nullptr, nullptr);
    if (code != SQLITE_OK) fail_with_code(database, code);
}

static void connect_to_file(Database *database)
{
    Sqlite *sqlite = sqlite_of(database);
    /* SQLite takes a file of one byte for an empty one, and would write over it. */
    struct stat status;
    if (stat(sqlite->path, &status) == 0 && status.st_size == 1) {
        fail_as_damaged(database);
        return;
    }
    int flags = SQLITE_OPEN_READWRITE | (sqlite->may_create ? SQLITE_OPEN_CREATE : 0);
    int code = sqlite3_open_v2(sqlite->path, &sqlite->connection, flags, nullptr);
    if (code != SQLITE_OK) {
        fail_with_code(database, code);
        return;
    }
    sqlite3_busy_timeout(sqlite->connection, LOCK_WAIT_MS);
    /* Closing another program's database must not fold its write-ahead log into it. */
    sqlite3_db_config(sqlite->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
    execute(database, "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON;"
                      "PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON");

    /* A write could otherwise succeed beside the damage, and make it harder to repair. */
    if (database_run(database, "PRAGMA quick_check(1)", nullptr) &&
        strcmp(database_text(database, 0), "ok") != 0)
        fail_as_damaged(database);
    if (database->failed) sqlite->must_reconnect = true;
}

static bool file_has_moved(Database *database)
{
    int moved = 0;
    sqlite3_file_control(sqlite_of(database)->connection, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

static void begin(Database *database, DatabaseAccess access)
{
    Sqlite *sqlite = sqlite_of(database);
    if (sqlite->connection && file_has_moved(database)) disconnect(database);
    if (!sqlite->connection) connect_to_file(database);
    database_run(database, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", nullptr);
}

static void roll_back(Database *database)
{
    Sqlite *sqlite = sqlite_of(database);
    sqlite3_reset(sqlite->current);
    if (sqlite->connection && !sqlite3_get_autocommit(sqlite->connection) &&
        sqlite3_exec(sqlite->connection, "ROLLBACK", nullptr, nullptr, nullptr) != SQLITE_OK)
        sqlite->must_reconnect = true;
    if (sqlite->must_reconnect) disconnect(database);
}

static int read_version(Database *database)
{
    int64_t owner = database_select_number(database, "PRAGMA application_id", nullptr);
    int version = (int)database_select_number(database, "PRAGMA user_version", nullptr);
    if (owner == APPLICATION_ID && version > 0) return version;
    if (owner || version ||
        database_select_number(database, "SELECT count(*) FROM sqlite_master", nullptr))
        database_fail(database, "it is another program's database, and is left as it is");
    return 0;
}

static void set_version(Database *database, int version)
{
    char sql[96];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version);
    execute(database, sql);
}

static sqlite3_stmt *prepare(Database *database, const char *sql)
{
    Sqlite *sqlite = sqlite_of(database);
    for (int i = 0; i < sqlite->statement_count; i++)
        if (sqlite->statements[i].sql == sql) return sqlite->statements[i].prepared;

    sqlite3_stmt *prepared = nullptr;
    int code = sqlite3_prepare_v2(sqlite->connection, sql, -1, &prepared, nullptr);
    if (code != SQLITE_OK) {
        fail_with_code(database, code);
        return nullptr;
    }
    if (sqlite->statement_count == STATEMENTS_MAX)
        sqlite3_finalize(sqlite->statements[--sqlite->statement_count].prepared);
    sqlite->statements[sqlite->statement_count].sql = sql;
    sqlite->statements[sqlite->statement_count++].prepared = prepared;
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int slot, const Value *value)
{
    if (value->type == VALUE_NUMBER) return sqlite3_bind_int64(statement, slot, value->number);
    if (value->type == VALUE_TEXT)
        return sqlite3_bind_text(statement, slot, value->bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, slot, value->bytes, value->size, SQLITE_STATIC);
}

static void start(Database *database, const char *sql, const Value *values)
{
    Sqlite *sqlite = sqlite_of(database);
    sqlite3_reset(sqlite->current);
    sqlite3_stmt *statement = sqlite->current = prepare(database, sql);

    /* To SQLite, "$2" is a name, and slots are numbered in the order that names first appear. */
    for (int slot = 1; values && slot <= sqlite3_bind_parameter_count(statement); slot++) {
        long number = strtol(sqlite3_bind_parameter_name(statement, slot) + 1, nullptr, 10);
        int code = bind_value(statement, slot, &values[number - 1]);
        if (code != SQLITE_OK) fail_with_code(database, code);
    }
}

static bool next(Database *database)
{
    int code = sqlite3_step(sqlite_of(database)->current);
    if (code != SQLITE_ROW && code != SQLITE_DONE) fail_with_code(database, code);
    return code == SQLITE_ROW;
}

static int64_t column_number(Database *database, int column)
{
    return sqlite3_column_int64(sqlite_of(database)->current, column);
}

static const char *column_text(Database *database, int column)
{
    const unsigned char *text = sqlite3_column_text(sqlite_of(database)->current, column);
    return text ? (const char *)text : "";
}

static const void *column_bytes(Database *database, int column, size_t *size)
{
    Sqlite *sqlite = sqlite_of(database);
    const void *bytes = sqlite3_column_blob(sqlite->current, column);
    *size = (size_t)sqlite3_column_bytes(sqlite->current, column);
    return bytes ? bytes : "";
}

static const Backend BACKEND = {
    .dialect = DIALECT_SQLITE,
    .disconnect = disconnect,
    .is_missing = is_missing,
    .begin = begin,
    .roll_back = roll_back,
    .version = read_version,
    .set_version = set_version,
    .execute = execute,
    .start = start,
    .next = next,
    .number = column_number,
    .text = column_text,
    .bytes = column_bytes,
};

Database *sqlite_create(const char *path, const char *suffix, bool may_create, Error *error)
{
    Sqlite *sqlite = calloc(1, sizeof *sqlite);
    if (!sqlite) {
        error_set(error, "out of memory");
        return nullptr;
    }
    /* The "./" keeps names such as ":memory:" and "file:x" from meaning anything to SQLite. */
    if (snprintf(sqlite->path, PATH_MAX, "%s%s%s", path[0] == '/' ? "" : "./", path, suffix) >=
        PATH_MAX) {
        error_set(error, "the store's path is longer than %d bytes", PATH_MAX - 1);
        free(sqlite);
        return nullptr;
    }
    Database *database = &sqlite->database;
    database->backend = &BACKEND;
    snprintf(database->name, sizeof database->name, "%.*s", (int)sizeof database->name - 1,
             sqlite->path);
    sqlite->may_create = may_create;
    return database;
}
