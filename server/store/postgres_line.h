/* One connection to PostgreSQL, on which no wait is without an end. A failure fails the owner's
 * transaction, and one that leaves the connection in doubt also hangs up. */
#pragma once

#include <libpq-fe.h>

#include "server/store/backend.h"

enum { LINE_STATEMENTS_MAX = 64 };

typedef struct {
    Database *owner;
    PGconn *connection; /* nullptr when hung up */
    uint64_t patience;  /* for each answer */
    PGresult *result;   /* of the last statement, in binary */
    const char *prepared[LINE_STATEMENTS_MAX];
    int prepared_count;
} PostgresLine;

void line_connect(PostgresLine *line, const char *url);
void line_hang_up(PostgresLine *line);

/* These need a connection. */
void line_execute(PostgresLine *line, const char *script);
void line_run(PostgresLine *line, const char *sql, const Value *values);
