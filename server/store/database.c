#include "server/store/database.h"

#include <stdlib.h>

#include "server/base/clock.h"
#include "server/store/backend.h"

constexpr uint64_t REST_TIME = SECOND;

void database_destroy(Database *database)
{
    if (database) database->backend->disconnect(database);
    free(database);
}

Dialect database_dialect(const Database *database)
{
    return database->backend->dialect;
}

bool database_is_missing(const Database *database)
{
    return database->backend->is_missing(database);
}

bool database_has_refused(const Database *database)
{
    return database->has_refused;
}

void database_fail(Database *database, const char *reason)
{
    if (!database->failed) error_set(&database->failure, "%s: %s", database->name, reason);
    database->failed = true;
}

void database_rest(Database *database)
{
    database->rest_until = clock_now() + REST_TIME;
}

void database_begin(Database *database, DatabaseAccess access)
{
    database->has_refused = false;
    database->failed = clock_now() < database->rest_until;
    if (!database->failed) database->backend->begin(database, access);
}

void database_expect_long_work(Database *database)
{
    if (!database->failed && database->backend->expect_long_work)
        database->backend->expect_long_work(database);
}

bool database_commit(Database *database, Error *error)
{
    database_run(database, "COMMIT", nullptr);
    if (!database->failed) return true;
    *error = database->failure;
    database->backend->roll_back(database);
    return false;
}

int database_version(Database *database)
{
    return database->failed ? 0 : database->backend->version(database);
}

void database_set_version(Database *database, int version)
{
    if (!database->failed) database->backend->set_version(database, version);
}

void database_execute(Database *database, const char *script)
{
    if (!database->failed) database->backend->execute(database, script);
}

bool database_run(Database *database, const char *sql, const Value *values)
{
    if (!database->failed) database->backend->start(database, sql, values);
    return database_next(database);
}

bool database_next(Database *database)
{
    return !database->failed && database->backend->next(database);
}

int64_t database_select_number(Database *database, const char *sql, const Value *values)
{
    return database_run(database, sql, values) ? database_number(database, 0) : 0;
}

int64_t database_number(Database *database, int column)
{
    return database->backend->number(database, column);
}

const char *database_text(Database *database, int column)
{
    return database->backend->text(database, column);
}

const void *database_bytes(Database *database, int column, size_t *size)
{
    return database->backend->bytes(database, column, size);
}
