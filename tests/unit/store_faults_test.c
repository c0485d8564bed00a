#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/scores.h"
#include "tests/support/unit.h"

enum { PAGE_BYTES = 4096, PATIENCE_STEPS = 200, STEP_MICROSECONDS = 50 * 1000 };

static const Play FIRST = {.nickname = "ada", .score = 10, .input_size = 100};
static const Play LATER = {.nickname = "bob", .score = 20, .input_size = 9000};

/* SQLite lets its system calls be replaced. This write works `writes_left` more times, and then
 * finds the disk full or has the process killed. */
static int writes_left;
static bool is_fatal;

static ssize_t failing_write(int descriptor, const void *bytes, size_t count, off_t offset)
{
    if (writes_left-- > 0) return pwrite(descriptor, bytes, count, offset);
    if (is_fatal) raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

/* A count below 0 ends the fault. */
static void fail_writes_after(int count, bool fatally)
{
    writes_left = count;
    is_fatal = fatally;
    sqlite3_vfs *system = sqlite3_vfs_find(nullptr);
    sqlite3_syscall_ptr call = count < 0 ? nullptr : (sqlite3_syscall_ptr)failing_write;
    system->xSetSystemCall(system, "pwrite", call);
    system->xSetSystemCall(system, "pwrite64", call);
}

static void assert_all_time(Shelf *shelf, const char *expected)
{
    Standings standings = shelf_standings(shelf, "", NOON);
    assert_board(&standings.all_time, expected);
}

static void assert_refused_and_untouched(Shelf *shelf, const char *words)
{
    Buffer before = shelf_read_file(shelf);
    Standings standings;
    Error error;
    assert_false(shelf_try_save(shelf, LATER, &standings, &error));
    assert_mentions(&error, words);
    assert_mentions(&error, shelf->file);
    shelf_reopen(shelf, nullptr);
    assert_false(store_check(shelf->store, &error));
    assert_mentions(&error, words);
    shelf_reopen(shelf, nullptr);

    Buffer after = shelf_read_file(shelf);
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.bytes, before.bytes, before.size);
    buffer_free(&before);
    buffer_free(&after);
}

static void await_recovery(Shelf *shelf)
{
    Error error;
    for (int step = 0; !store_check(shelf->store, &error); step++) {
        assert_true(step < PATIENCE_STEPS);
        usleep(STEP_MICROSECONDS);
    }
}

/* A connection must not cross a fork, so both processes start with a new one. */
static pid_t fork_with_store(Shelf *shelf)
{
    shelf_reopen(shelf, nullptr);
    pid_t child = fork();
    assert_true(child >= 0);
    return child;
}

static int status_of(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_kill_at_any_write_loses_nothing_and_one_after_the_answer_keeps_the_run(void **state)
{
    shelf_save(*state, FIRST);
    int writes = 0;
    for (bool answered = false; !answered; writes++) {
        assert_all_time(*state, "ada 10");
        int answer[2];
        assert_int_equal(pipe(answer), 0);
        pid_t child = fork_with_store(*state);
        if (child == 0) {
            fail_writes_after(writes, true);
            Standings standings;
            Error error;
            if (!shelf_try_save(*state, LATER, &standings, &error)) _exit(1);
            if (write(answer[1], "y", 1) == 1) raise(SIGKILL);
            _exit(1);
        }
        close(answer[1]);
        int status = status_of(child);
        assert_int_equal(WTERMSIG(status), SIGKILL);
        char byte;
        answered = read(answer[0], &byte, 1) == 1;
        close(answer[0]);
    }
    assert_true(writes > 10);
    assert_all_time(*state, "bob 20, ada 10");
}

static void a_disk_that_fills_at_any_write_is_reported_and_saving_resumes(void **state)
{
    shelf_save(*state, FIRST);
    int writes = 0;
    for (;; writes++) {
        Standings standings;
        Error error;
        fail_writes_after(writes, false);
        bool saved = shelf_try_save(*state, LATER, &standings, &error);
        fail_writes_after(-1, false);
        if (saved) break;
        assert_mentions(&error, "the disk is full");
        assert_all_time(*state, "ada 10");
    }
    assert_true(writes > 10);
    assert_all_time(*state, "bob 20, ada 10");
}

static void boards_can_be_read_on_a_full_disk(void **state)
{
    shelf_save(*state, FIRST);
    shelf_reopen(*state, nullptr);
    fail_writes_after(0, false);
    assert_all_time(*state, "ada 10");
    fail_writes_after(-1, false);
}

static void a_file_that_is_no_database_is_left_alone(void **state)
{
    char text[3000];
    memset(text, 'x', sizeof text);
    const size_t sizes[] = {1, 2, 99, sizeof text};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        shelf_write_file(*state, text, sizes[i]);
        assert_refused_and_untouched(*state, "damaged");
    }
}

static void damage_to_any_page_or_a_cut_stops_all_writing(void **state)
{
    shelf_save(*state, FIRST);
    Buffer whole = shelf_read_file(*state);
    for (size_t at = 0; at < whole.size; at += PAGE_BYTES) {
        shelf_reopen(*state, nullptr);
        Buffer damaged = {};
        buffer_append(&damaged, whole.bytes, whole.size);
        memset(damaged.bytes + at, 0xA5, PAGE_BYTES);
        shelf_write_file(*state, damaged.bytes, damaged.size);
        assert_refused_and_untouched(*state, "damaged");
        shelf_write_file(*state, whole.bytes, at + PAGE_BYTES / 2);
        assert_refused_and_untouched(*state, "damaged");
        buffer_free(&damaged);
    }
    buffer_free(&whole);
}

static void damage_under_an_open_store_is_found_and_a_restored_file_is_used(void **state)
{
    Shelf *shelf = *state;
    shelf_save(shelf, FIRST);
    Buffer backup = shelf_read_file(shelf);
    shelf_write_file(shelf, backup.bytes + 1, backup.size - 1);
    Error error;
    assert_false(store_check(shelf->store, &error));
    assert_mentions(&error, "damaged");

    shelf_write_file(shelf, backup.bytes, backup.size);
    await_recovery(shelf);
    shelf_save(shelf, LATER);
    assert_all_time(shelf, "bob 20, ada 10");
    buffer_free(&backup);
}

static void a_file_that_is_moved_away_is_followed_by_a_new_one(void **state)
{
    Shelf *shelf = *state;
    shelf_save(shelf, FIRST);
    char aside[sizeof shelf->file + 4];
    snprintf(aside, sizeof aside, "%s.old", shelf->file);
    assert_int_equal(rename(shelf->file, aside), 0);
    shelf_save(shelf, LATER);
    assert_all_time(shelf, "bob 20");
    assert_int_equal(rename(aside, shelf->file), 0);
    assert_all_time(shelf, "ada 10");
}

static void a_newer_schema_is_refused_even_when_it_comes_under_an_open_store(void **state)
{
    shelf_save(*state, FIRST);
    shelf_execute(*state, "PRAGMA user_version = 99");
    assert_refused_and_untouched(*state, "another version of ttyscape");
}

static void another_programs_database_is_refused(void **state)
{
    shelf_execute(*state, "CREATE TABLE recipes (name); INSERT INTO recipes VALUES ('soup')");
    assert_refused_and_untouched(*state, "another program's");
    shelf_execute(*state, "PRAGMA user_version = 1; PRAGMA journal_mode = WAL");
    assert_refused_and_untouched(*state, "another program's");
}

static void a_missing_folder_is_reported_until_it_is_there(void **state)
{
    Shelf *shelf = *state;
    assert_int_equal(rmdir(shelf->folder), 0);
    Error error;
    assert_false(store_check(shelf->store, &error));
    assert_mentions(&error, strerror(ENOENT));
    assert_int_equal(mkdir(shelf->folder, S_IRWXU), 0);
    assert_true(store_check(shelf->store, &error));
}

static void a_stuck_lock_is_reported_and_outlasted(void **state)
{
    Shelf *shelf = *state;
    shelf_save(shelf, FIRST);
    sqlite3 *other;
    sqlite3_open(shelf->file, &other);
    assert_int_equal(sqlite3_exec(other, "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr), SQLITE_OK);
    Standings standings;
    Error error;
    assert_false(shelf_try_save(shelf, LATER, &standings, &error));
    assert_mentions(&error, "locked");
    sqlite3_close(other);
    await_recovery(shelf);
    assert_all_time(shelf, "ada 10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELF_TEST(a_kill_at_any_write_loses_nothing_and_one_after_the_answer_keeps_the_run),
        SHELF_TEST(a_disk_that_fills_at_any_write_is_reported_and_saving_resumes),
        SHELF_TEST(boards_can_be_read_on_a_full_disk),
        SHELF_TEST(a_file_that_is_no_database_is_left_alone),
        SHELF_TEST(damage_to_any_page_or_a_cut_stops_all_writing),
        SHELF_TEST(damage_under_an_open_store_is_found_and_a_restored_file_is_used),
        SHELF_TEST(a_file_that_is_moved_away_is_followed_by_a_new_one),
        SHELF_TEST(a_newer_schema_is_refused_even_when_it_comes_under_an_open_store),
        SHELF_TEST(another_programs_database_is_refused),
        SHELF_TEST(a_missing_folder_is_reported_until_it_is_there),
        SHELF_TEST(a_stuck_lock_is_reported_and_outlasted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
