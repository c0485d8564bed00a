#include "tests/support/scores.h"

#include <ftw.h>
#include <libpq-fe.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/unit.h"

void shelf_reopen(Shelf *shelf, const StoreLimits *limits)
{
    store_destroy(shelf->store);
    Error error;
    StoreSetup setup = {
        .url = shelf->url, .folder = shelf->folder, .may_create = true, .limits = limits};
    shelf->store = store_create(&setup, &error);
    assert_non_null(shelf->store);
}

int shelf_set_up(void **state)
{
    Shelf *shelf = *state = malloc(sizeof *shelf);
    if (!shelf) return -1;
    *shelf = (Shelf){.folder = "/tmp/ttyscape-scores-XXXXXX"};
    assert_non_null(mkdtemp(shelf->folder));
    snprintf(shelf->file, sizeof shelf->file, "%s/scores.db", shelf->folder);
    const char *server = getenv("POSTGRES_URL");
    if (server) {
        snprintf(shelf->url, sizeof shelf->url, "%s?options=-csearch_path%%3Dshelf", server);
        shelf_execute(shelf, "SET client_min_messages = error; DROP SCHEMA IF EXISTS shelf "
                             "CASCADE; CREATE SCHEMA shelf");
    }
    shelf_reopen(shelf, nullptr);
    return 0;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

int shelf_tear_down(void **state)
{
    Shelf *shelf = *state;
    store_destroy(shelf->store);
    int status = nftw(shelf->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    free(shelf);
    return status;
}

static void execute_in_postgres(const char *url, const char *sql)
{
    PGconn *connection = PQconnectdb(url);
    PQclear(PQexec(connection, sql));
    assert_string_equal(PQerrorMessage(connection), "");
    PQfinish(connection);
}

void shelf_execute(const Shelf *shelf, const char *sql)
{
    if (shelf->url[0]) {
        execute_in_postgres(shelf->url, sql);
        return;
    }
    sqlite3 *connection;
    assert_int_equal(sqlite3_open(shelf->file, &connection), SQLITE_OK);
    assert_int_equal(sqlite3_exec(connection, sql, nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(connection);
}

Buffer shelf_read_file(const Shelf *shelf)
{
    FILE *file = fopen(shelf->file, "rb");
    if (!file) abort();
    Buffer content = {};
    char chunk[4096];
    while (!feof(file) && !ferror(file))
        buffer_append(&content, chunk, fread(chunk, 1, sizeof chunk, file));
    fclose(file);
    return content;
}

void shelf_write_file(const Shelf *shelf, const void *bytes, size_t count)
{
    FILE *file = fopen(shelf->file, "wb");
    if (!file) abort();
    assert_int_equal(fwrite(bytes, 1, count, file), count);
    assert_int_equal(fclose(file), 0);
}

Replay *play_replay(Play play)
{
    Replay *replay = replay_create(play.input_size);
    Error error;
    assert_true(seed_parse(&replay->seed, play.seed ? play.seed : "1", &error));
    snprintf(replay->game, sizeof replay->game, "%s", play.game ? play.game : "run");
    snprintf(replay->nickname, sizeof replay->nickname, "%s", play.nickname ? play.nickname : "");
    replay->score = play.score;
    replay->rules = play.rules;
    replay->ticks = play.ticks;
    replay->finished = !play.is_under_way;
    for (uint32_t i = 0; i < play.input_size; i++) replay->inputs[i] = (uint8_t)(play.score + i);
    return replay;
}

bool shelf_try_save(Shelf *shelf, Play play, Standings *standings, Error *error)
{
    Replay *replay = play_replay(play);
    Entry entry = store_entry(play.key ? play.key : "", replay, play.at ? play.at : NOON);
    bool saved = store_save(shelf->store, &entry, entry.played_at, standings, error);
    free(replay);
    return saved;
}

Standings shelf_save(Shelf *shelf, Play play)
{
    Standings standings;
    Error error;
    if (!shelf_try_save(shelf, play, &standings, &error)) fail_msg("%s", error.message);
    return standings;
}

Standings shelf_standings(Shelf *shelf, const char *key, int64_t at)
{
    Standings standings;
    Error error;
    if (!store_standings(shelf->store, key, "run", at, &standings, &error))
        fail_msg("%s", error.message);
    return standings;
}

static bool count_run(void *count, const StoredRun *)
{
    ++*(int *)count;
    return true;
}

int shelf_count(Shelf *shelf, RunFilter filter)
{
    int count = 0;
    Error error;
    if (!admin_walk(shelf->store, &filter, WALK_ALL, count_run, &count, &error))
        fail_msg("%s", error.message);
    return count;
}

void assert_board(const Board *board, const char *expected)
{
    char text[512] = "";
    for (int i = 0; i < board->count; i++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%s%s %u", i ? ", " : "", board->rows[i].nickname,
                 board->rows[i].score);
    }
    assert_string_equal(text, expected);
}

void assert_mentions(const Error *error, const char *words)
{
    if (!strstr(error->message, words)) fail_msg("'%s' lacks '%s'", error->message, words);
}
