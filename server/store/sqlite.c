/* The database in an SQLite file. It keeps the rollback journal rather than a write-ahead log:
 * saves are rare, and so the scores are one file, which can be read on a full disk and which an
 * operator can replace under a running server. */
#include "server/store/database.h"

#include <errno.h>
#include <limits.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "server/base/clock.h"

#define URL_SCHEME "sqlite:"
#define DEFAULT_FILE "scores.db"

enum {
    APPLICATION_ID = 0x74747973, /* "ttys" */
    LOCK_WAIT_MS = 2000,
    STATEMENTS_MAX = 48,
};

/* Finding damage takes a pass over the file, and finding a stuck lock takes LOCK_WAIT_MS. For this
 * long after either, transactions fail at once, so that no queue builds up behind them. */
#define REST_TIME SECOND

struct Database {
    char path[PATH_MAX];
    bool may_create;
    sqlite3 *connection;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[STATEMENTS_MAX];
    int statement_count;
    sqlite3_stmt *current;
    bool failed, must_reconnect;
    Error failure;
    uint64_t rest_until;
};

Database *database_create(const char *url, const char *folder, bool may_create, Error *error)
{
    size_t scheme = strlen(URL_SCHEME);
    if (url[0] && (strncmp(url, URL_SCHEME, scheme) != 0 || !url[scheme])) {
        /* The URL is not repeated, since one for another database may hold a password. */
        error_set(error, "the store must be given as " URL_SCHEME "PATH");
        return NULL;
    }
    Database *database = calloc(1, sizeof *database);
    if (!database) {
        error_set(error, "out of memory");
        return NULL;
    }
    /* The "./" keeps names such as ":memory:" and "file:x" from meaning anything to SQLite. */
    const char *path = url[0] ? url + scheme : folder;
    int length = snprintf(database->path, sizeof database->path, "%s%s%s",
                          path[0] == '/' ? "" : "./", path, url[0] ? "" : "/" DEFAULT_FILE);
    if (length >= PATH_MAX) {
        error_set(error, "the store's path is longer than %d bytes", PATH_MAX - 1);
        free(database);
        return NULL;
    }
    database->may_create = may_create;
    return database;
}

static void disconnect(Database *database)
{
    while (database->statement_count)
        sqlite3_finalize(database->statements[--database->statement_count].prepared);
    sqlite3_close(database->connection);
    database->connection = NULL;
    database->current = NULL;
    database->must_reconnect = false;
}

void database_destroy(Database *database)
{
    if (database) disconnect(database);
    free(database);
}

bool database_is_missing(const Database *database)
{
    struct stat status;
    return stat(database->path, &status) != 0 && errno == ENOENT;
}

void database_fail(Database *database, const char *reason)
{
    if (!database->failed) error_set(&database->failure, "%.300s: %s", database->path, reason);
    database->failed = true;
}

static void fail_as_damaged(Database *database)
{
    database_fail(database, "the file is damaged or is no database, and is left as it is");
    database->must_reconnect = true;
    database->rest_until = clock_now() + REST_TIME;
}

static void fail_with_code(Database *database, int code)
{
    int system_error = sqlite3_system_errno(database->connection);
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB) {
        fail_as_damaged(database);
    } else if (code == SQLITE_BUSY) {
        database_fail(database, "another program keeps it locked");
        database->rest_until = clock_now() + REST_TIME;
    } else if (code == SQLITE_FULL) {
        database_fail(database, "the disk is full");
    } else {
        /* After a failed commit, only the file remembers why. */
        if (!system_error && code == SQLITE_IOERR)
            sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_LAST_ERRNO,
                                 &system_error);
        bool has_cause = system_error && (code == SQLITE_CANTOPEN || code == SQLITE_IOERR);
        database_fail(database,
                      has_cause ? strerror(system_error) : sqlite3_errmsg(database->connection));
        /* A connection that had to open the file read-only would stay so. */
        database->must_reconnect = true;
    }
}

static void execute(Database *database, const char *sql)
{
    if (database->failed) return;
    int code = sqlite3_exec(database->connection, sql, NULL, NULL, NULL);
    if (code != SQLITE_OK) fail_with_code(database, code);
}

static void connect_to_file(Database *database)
{
    /* SQLite takes a file of one byte for an empty one, and would write over it. */
    struct stat status;
    if (stat(database->path, &status) == 0 && status.st_size == 1) {
        fail_as_damaged(database);
        return;
    }
    int flags = SQLITE_OPEN_READWRITE | (database->may_create ? SQLITE_OPEN_CREATE : 0);
    int code = sqlite3_open_v2(database->path, &database->connection, flags, NULL);
    if (code != SQLITE_OK) {
        fail_with_code(database, code);
        return;
    }
    sqlite3_busy_timeout(database->connection, LOCK_WAIT_MS);
    /* Closing another program's database must not fold its write-ahead log into it. */
    sqlite3_db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    execute(database, "PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON;"
                      "PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON");

    /* A write could otherwise succeed beside the damage, and make it harder to repair. */
    if (database_run(database, "PRAGMA quick_check(1)", NULL) &&
        strcmp(database_text(database, 0), "ok") != 0)
        fail_as_damaged(database);
    if (database->failed) database->must_reconnect = true;
}

static bool file_has_moved(const Database *database)
{
    int moved = 0;
    sqlite3_file_control(database->connection, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved;
}

void database_begin(Database *database, DatabaseAccess access)
{
    database->failed = clock_now() < database->rest_until;
    if (database->failed) return;
    if (database->connection && file_has_moved(database)) disconnect(database);
    if (!database->connection) connect_to_file(database);
    database_run(database, access == DATABASE_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

bool database_commit(Database *database, Error *error)
{
    database_run(database, "COMMIT", NULL);
    if (!database->failed) return true;

    *error = database->failure;
    sqlite3_reset(database->current);
    if (database->connection && !sqlite3_get_autocommit(database->connection) &&
        sqlite3_exec(database->connection, "ROLLBACK", NULL, NULL, NULL) != SQLITE_OK)
        database->must_reconnect = true;
    if (database->must_reconnect) disconnect(database);
    return false;
}

static int64_t select_number(Database *database, const char *sql)
{
    return database_run(database, sql, NULL) ? database_number(database, 0) : 0;
}

int database_version(Database *database)
{
    int64_t owner = select_number(database, "PRAGMA application_id");
    int version = (int)select_number(database, "PRAGMA user_version");
    if (owner == APPLICATION_ID && version > 0) return version;
    if (owner || version || select_number(database, "SELECT count(*) FROM sqlite_master"))
        database_fail(database, "it is another program's database, and is left as it is");
    return 0;
}

void database_set_version(Database *database, int version)
{
    char sql[96];
    snprintf(sql, sizeof sql, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, version);
    execute(database, sql);
}

static sqlite3_stmt *prepare(Database *database, const char *sql)
{
    for (int i = 0; i < database->statement_count; i++)
        if (database->statements[i].sql == sql) return database->statements[i].prepared;

    sqlite3_stmt *prepared = NULL;
    int code = sqlite3_prepare_v2(database->connection, sql, -1, &prepared, NULL);
    if (code != SQLITE_OK) {
        fail_with_code(database, code);
        return NULL;
    }
    if (database->statement_count == STATEMENTS_MAX)
        sqlite3_finalize(database->statements[--database->statement_count].prepared);
    database->statements[database->statement_count].sql = sql;
    database->statements[database->statement_count++].prepared = prepared;
    return prepared;
}

static int bind_value(sqlite3_stmt *statement, int slot, const Value *value)
{
    if (value->type == VALUE_NUMBER) return sqlite3_bind_int64(statement, slot, value->number);
    if (value->type == VALUE_TEXT)
        return sqlite3_bind_text(statement, slot, value->bytes, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, slot, value->bytes, value->size, SQLITE_STATIC);
}

bool database_run(Database *database, const char *sql, const Value *values)
{
    if (database->failed) return false;
    sqlite3_reset(database->current);
    sqlite3_stmt *statement = database->current = prepare(database, sql);

    /* To SQLite, "$2" is a name, and slots are numbered in the order that names first appear. */
    for (int slot = 1; values && slot <= sqlite3_bind_parameter_count(statement); slot++) {
        long number = strtol(sqlite3_bind_parameter_name(statement, slot) + 1, NULL, 10);
        int code = bind_value(statement, slot, &values[number - 1]);
        if (code != SQLITE_OK) fail_with_code(database, code);
    }
    return database_next(database);
}

bool database_next(Database *database)
{
    if (database->failed) return false;
    int code = sqlite3_step(database->current);
    if (code != SQLITE_ROW && code != SQLITE_DONE) fail_with_code(database, code);
    return code == SQLITE_ROW;
}

int64_t database_number(Database *database, int column)
{
    return sqlite3_column_int64(database->current, column);
}

const char *database_text(Database *database, int column)
{
    const unsigned char *text = sqlite3_column_text(database->current, column);
    return text ? (const char *)text : "";
}

const void *database_bytes(Database *database, int column, size_t *size)
{
    const void *bytes = sqlite3_column_blob(database->current, column);
    *size = (size_t)sqlite3_column_bytes(database->current, column);
    return bytes ? bytes : "";
}
