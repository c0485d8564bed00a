/* A store of its own, and runs to put in it. Failures fail the cmocka test. It is in PostgreSQL if
 * POSTGRES_URL is set (see tests/e2e/harness/postgres.py), and else in a file. */
#pragma once

#include "common/base/buffer.h"
#include "server/store/admin.h"

enum { NOON = 1800014400, DAY = 24 * 60 * 60 };

typedef struct {
    char folder[64], file[80];
    char url[256]; /* empty for the file */
    Store *store;
} Shelf;

/* cmocka's set-up and tear-down. The state is a Shelf, whose store is not made yet. */
int shelf_set_up(void **state);
int shelf_tear_down(void **state);
#define SHELF_TEST(name) cmocka_unit_test_setup_teardown(name, shelf_set_up, shelf_tear_down)

/* Replaces the store with a new one on the same database. */
void shelf_reopen(Shelf *shelf, const StoreLimits *limits);

/* Behind the store's back. */
void shelf_execute(const Shelf *shelf, const char *sql);
Buffer shelf_read_file(const Shelf *shelf);
void shelf_write_file(const Shelf *shelf, const void *bytes, size_t count);

/* Fields that are left out mean a guest's run of "run" on seed 1, at NOON. */
typedef struct {
    const char *key, *nickname, *game, *seed;
    uint32_t score, rules, ticks, input_size;
    int64_t at;
    bool is_under_way;
} Play;

/* Its inputs follow from its score. The caller frees it. */
Replay *play_replay(Play play);

bool shelf_try_save(Shelf *shelf, Play play, Standings *standings, Error *error);
Standings shelf_save(Shelf *shelf, Play play);
Standings shelf_standings(Shelf *shelf, const char *key, int64_t at);
int shelf_count(Shelf *shelf, RunFilter filter);

/* `expected` is like "ada 30, bob 20". */
void assert_board(const Board *board, const char *expected);
void assert_mentions(const Error *error, const char *words);
