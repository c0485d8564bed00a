#include "server/store/postgres_line.h"

#include <endian.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"

enum { PARAMETERS_MAX = 12, FORMAT_BINARY = 1 };

/* The numbers of int8, text and bytea, which never change. */
static const Oid TYPES[] = {[VALUE_NUMBER] = 20, [VALUE_TEXT] = 25, [VALUE_BYTES] = 17};

#define LOCK_NOT_AVAILABLE "55P03"

void line_hang_up(PostgresLine *line)
{
    PQclear(line->result);
    PQfinish(line->connection);
    *line = (PostgresLine){.owner = line->owner, .patience = line->patience};
}

/* The lines after the first are hints. */
static void fail_and_hang_up(PostgresLine *line, const char *message)
{
    Error reason;
    error_set(&reason, "%.*s", (int)strcspn(message, "\n"), message);
    database_fail(line->owner, reason.message);
    line_hang_up(line);
}

static void ignore_notice(void *, const char *)
{
}

void line_connect(PostgresLine *line, const char *url)
{
    /* The URL overrides what stands before it. The store's text is ASCII, which needs no
     * conversion to any encoding. */
    static const char *const NAMES[] = {"connect_timeout", "fallback_application_name", "dbname",
                                        "client_encoding", nullptr};
    const char *const values[] = {"4", "ttyscape", url, "SQL_ASCII", nullptr};
    line->connection = PQconnectdbParams(NAMES, values, true);
    if (PQstatus(line->connection) != CONNECTION_OK || PQsetnonblocking(line->connection, true)) {
        fail_and_hang_up(line, PQerrorMessage(line->connection));
        database_rest(line->owner);
        return;
    }
    PQsetNoticeProcessor(line->connection, ignore_notice, nullptr);
}

/* Returns whether PQgetResult would now answer at once. */
static bool await_result(PostgresLine *line, uint64_t deadline)
{
    PGconn *connection = line->connection;
    for (int unsent; (unsent = PQflush(connection)) >= 0;) {
        if (!PQisBusy(connection)) return true;
        uint64_t now = clock_now();
        if (now >= deadline) {
            fail_and_hang_up(line, "the server does not answer");
            database_rest(line->owner);
            return false;
        }
        struct pollfd socket = {.fd = PQsocket(connection),
                                .events = unsent ? POLLIN | POLLOUT : POLLIN};
        poll(&socket, 1, (int)((deadline - now) / MILLISECOND) + 1);
        if (!PQconsumeInput(connection)) break;
    }
    fail_and_hang_up(line, PQerrorMessage(connection));
    return false;
}

/* The classes of bad data, of constraints and of exceptions that a trigger raises. */
static bool is_about_the_values(const char *state)
{
    return !strncmp(state, "22", 2) || !strncmp(state, "23", 2) || !strncmp(state, "P0", 2);
}

static void fail_with_result(PostgresLine *line)
{
    const char *state = PQresultErrorField(line->result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(line->result, PG_DIAG_MESSAGE_PRIMARY);
    if (state && strcmp(state, LOCK_NOT_AVAILABLE) == 0) {
        message = "another program keeps it locked";
        database_rest(line->owner);
    }
    line->owner->has_refused = state && is_about_the_values(state);
    /* A new connection may fare better, as when this server has become a standby. */
    fail_and_hang_up(line, message ? message : PQerrorMessage(line->connection));
}

/* Keeps the last result. `sent` is what the PQsend function returned. */
static void collect(PostgresLine *line, int sent)
{
    if (!sent) fail_and_hang_up(line, PQerrorMessage(line->connection));
    uint64_t deadline = clock_now() + line->patience;
    while (line->connection && await_result(line, deadline)) {
        PGresult *result = PQgetResult(line->connection);
        if (!result) return;
        PQclear(line->result);
        line->result = result;
        ExecStatusType status = PQresultStatus(result);
        if (status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) fail_with_result(line);
    }
}

void line_execute(PostgresLine *line, const char *script)
{
    collect(line, PQsendQuery(line->connection, script));
}

typedef struct {
    int count;
    Oid types[PARAMETERS_MAX];
    const char *starts[PARAMETERS_MAX];
    int sizes[PARAMETERS_MAX], formats[PARAMETERS_MAX];
    uint64_t numbers[PARAMETERS_MAX];
} Parameters;

static int count_parameters(const char *sql)
{
    long count = 0;
    for (const char *at = strchr(sql, '$'); at; at = strchr(at + 1, '$'))
        count = MAX(count, strtol(at + 1, nullptr, 10));
    return (int)MIN(count, PARAMETERS_MAX);
}

static void bind_values(Parameters *parameters, const Value *values)
{
    for (int i = 0; i < parameters->count; i++) {
        Value value = values[i];
        if (value.type == VALUE_TEXT) value.size = strlen(value.bytes);
        if (value.type == VALUE_NUMBER) {
            parameters->numbers[i] = htobe64((uint64_t)value.number);
            value.bytes = &parameters->numbers[i];
            value.size = sizeof parameters->numbers[i];
        }
        parameters->types[i] = TYPES[value.type];
        parameters->starts[i] = value.bytes;
        parameters->sizes[i] = (int)value.size;
        parameters->formats[i] = FORMAT_BINARY;
    }
}

void line_run(PostgresLine *line, const char *sql, const Value *values)
{
    Parameters parameters = {.count = count_parameters(sql)};
    bind_values(&parameters, values);

    int number = 0;
    while (number < line->prepared_count && line->prepared[number] != sql) number++;
    /* Past the limit the name stays empty, and each such statement replaces the last. */
    char name[16] = "";
    if (number < LINE_STATEMENTS_MAX) snprintf(name, sizeof name, "s%d", number);
    if (number == line->prepared_count) {
        if (name[0]) line->prepared[line->prepared_count++] = sql;
        collect(line,
                PQsendPrepare(line->connection, name, sql, parameters.count, parameters.types));
    }
    if (line->connection)
        collect(line,
                PQsendQueryPrepared(line->connection, name, parameters.count, parameters.starts,
                                    parameters.sizes, parameters.formats, FORMAT_BINARY));
}
