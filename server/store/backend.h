/* What a back end gives database.c, which keeps the first failure and calls nothing after it but
 * `roll_back`. A back end's own struct starts with a Database, and is one allocation. */
#pragma once

#include "server/store/database.h"

/* Each is as the function of that name in database.h. */
typedef struct {
    Dialect dialect;
    void (*disconnect)(Database *database);
    bool (*is_missing)(const Database *database);
    void (*begin)(Database *database, DatabaseAccess access);
    void (*expect_long_work)(Database *database); /* may be nullptr */
    void (*roll_back)(Database *database);
    int (*version)(Database *database);
    void (*set_version)(Database *database, int version);
    void (*execute)(Database *database, const char *script);
    void (*start)(Database *database, const char *sql, const Value *values); /* before row 0 */
    bool (*next)(Database *database);
    int64_t (*number)(Database *database, int column);
    const char *(*text)(Database *database, int column);
    const void *(*bytes)(Database *database, int column, size_t *size);
} Backend;

struct Database {
    const Backend *backend;
    char name[300]; /* for messages, so it holds no password */
    bool failed;
    bool has_refused; /* see database_has_refused */
    Error failure;
    uint64_t rest_until;
};

/* For a fault that was slow to find. For a second, transactions then fail at once and for the same
 * reason, so that no queue builds up behind them. */
void database_rest(Database *database);
