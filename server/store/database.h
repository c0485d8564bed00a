/* The little that the store needs from a database: transactions, statements and a schema version.
 * Statements outside the back ends (sqlite.h, postgres.h) keep to SQL that both take.
 *
 * The first failure in a transaction is kept, and later statements do nothing, so a caller checks
 * once, at database_commit. One thread at a time; calls may wait on the disk, a lock or the
 * network. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/error.h"

typedef struct Database Database;

typedef enum {
    DATABASE_READ,
    DATABASE_WRITE,
} DatabaseAccess;

typedef struct {
    enum { VALUE_NUMBER, VALUE_TEXT, VALUE_BYTES } type;
    int64_t number;
    const void *bytes;
    size_t size;
} Value;

/* A statement's $1, $2 and so on. Text and bytes are borrowed until the next statement. */
#define VALUES(...) ((const Value[]){__VA_ARGS__})
#define NUMBER(value) ((Value){.type = VALUE_NUMBER, .number = (value)})
#define TEXT(text) ((Value){.type = VALUE_TEXT, .bytes = (text)})
#define BYTES(start, count) ((Value){.type = VALUE_BYTES, .bytes = (start), .size = (count)})

typedef enum { DIALECT_SQLITE, DIALECT_POSTGRES } Dialect;

/* A back end makes it without connecting. Each transaction connects if need be, so a fault ends
 * when its cause does. */
void database_destroy(Database *database);

Dialect database_dialect(const Database *database);

/* After a failed transaction: whether nobody has made it yet. */
bool database_is_missing(const Database *database);

/* After a failed transaction: whether it is in order but forbids those values, as by a constraint
 * or a trigger that its owner added. */
bool database_has_refused(const Database *database);

/* Transactions that write run one after another, whichever process they are in. */
void database_begin(Database *database, DatabaseAccess access);

/* The rest of this transaction may pass over whole tables, and gets the time for it. */
void database_expect_long_work(Database *database);

/* True once all of the transaction is safe on disk. Otherwise none of it happened, or, if the
 * connection broke just then, perhaps all of it. */
bool database_commit(Database *database, Error *error);

/* Fails the transaction, for a reason of the caller's. */
void database_fail(Database *database, const char *reason);

/* 0 for an empty database. One that belongs to another program fails the transaction. */
int database_version(Database *database);
void database_set_version(Database *database, int version);

/* Statements with no values and no rows to read. */
void database_execute(Database *database, const char *script);

/* Runs a statement, which must be a constant, and ends the one before. Both return whether there is
 * a row to read. */
bool database_run(Database *database, const char *sql, const Value *values);
bool database_next(Database *database);

/* Runs a statement for the first column of its first row, or 0. */
int64_t database_select_number(Database *database, const char *sql, const Value *values);

/* Columns of that row, from 0, good until the next row. A NULL reads as 0 or as empty. */
int64_t database_number(Database *database, int column);
const char *database_text(Database *database, int column);
const void *database_bytes(Database *database, int column, size_t *size);
