/* One store with several writers, and two stores with one copy. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "server/store/copy.h"
#include "tests/support/scores.h"
#include "tests/support/unit.h"

enum { NODES = 4, NAMES = 8 };

/* Each node signs in its own players, and all want the same nicknames. */
static bool claim_names(Shelf *shelf, int node)
{
    Error error;
    bool ok = store_check(shelf->store, &error);
    for (int i = 0; ok && i < NAMES; i++) {
        char key[] = {(char)('a' + node), (char)('a' + i), 0};
        ok = shelf_try_save(shelf, (Play){.key = key, .nickname = key + 1}, &(Standings){}, &error);
    }
    return ok;
}

static void nodes_that_start_together_lose_no_run_and_give_each_nickname_once(void **state)
{
    pid_t children[NODES];
    for (int node = 0; node < NODES; node++)
        if ((children[node] = fork()) == 0) _exit(!claim_names(*state, node));
    for (int node = 0; node < NODES; node++) {
        int status;
        assert_int_equal(waitpid(children[node], &status, 0), children[node]);
        assert_int_equal(status, 0);
    }
    assert_int_equal(shelf_count(*state, (RunFilter){}), NODES * NAMES);
    for (int i = 0; i < NAMES; i++)
        assert_int_equal(shelf_count(*state, (RunFilter){.nickname = (char[]){(char)('a' + i), 0}}),
                         1);
}

static void a_repeated_save_changes_nothing(void **state)
{
    Shelf *shelf = *state;
    Entry entry = store_entry("aa", play_replay((Play){.nickname = "ada", .score = 9}), NOON);
    Standings standings;
    Error error;
    assert_true(store_save(shelf->store, &entry, NOON, &standings, &error));
    shelf_save(shelf, (Play){.key = "aa", .nickname = "eve", .seed = "2"});
    assert_true(store_save(shelf->store, &entry, NOON, &standings, &error));
    assert_string_equal(standings.nickname, "eve");
    assert_board(&standings.all_time, "eve 9");
    assert_int_equal(shelf_count(shelf, (RunFilter){}), 2);
    free(entry.replay);
}

static void a_removed_run_is_not_saved_again(void **state)
{
    Shelf *shelf = *state;
    Entry entry = store_entry("aa", play_replay((Play){.nickname = "rude", .score = 9}), NOON);
    Standings standings;
    Error error;
    int64_t removed;
    assert_true(store_save(shelf->store, &entry, NOON, &standings, &error));
    assert_true(admin_remove(shelf->store, &(RunFilter){.nickname = "rude"}, &removed, &error));
    assert_true(store_save(shelf->store, &entry, NOON, &standings, &error));
    assert_int_equal(shelf_count(shelf, (RunFilter){}), 0);
    free(entry.replay);
}

static void letter_case_is_asciis_and_times_have_64_bits(void **state)
{
    int64_t far = INT64_C(1) << 33;
    shelf_save(*state, (Play){.key = "aa", .nickname = "IRIS", .score = 1, .at = far + 1});
    shelf_save(*state, (Play){.key = "bb", .nickname = "iris", .score = 1, .at = far});
    Standings standings = shelf_standings(*state, "", far);
    assert_board(&standings.today, "iris? 1, IRIS 1");
    assert_int_equal(shelf_count(*state, (RunFilter){.nickname = "Iris"}), 1);
}

/* The other store is always a file. */
static Shelf beside(const Shelf *shelf)
{
    Shelf other = {};
    snprintf(other.url, sizeof other.url, "sqlite:%s/other.db", shelf->folder);
    shelf_reopen(&other, nullptr);
    return other;
}

static CopyReport copy(Shelf *from, Shelf *to)
{
    CopyReport report;
    Error error;
    if (!store_copy(from->store, to->store, &report, &error)) fail_msg("%s", error.message);
    return report;
}

static void a_merge_keeps_every_run_and_the_nicknames_of_the_store_in_use(void **state)
{
    Shelf *used = *state, other = beside(used);
    shelf_save(&other, (Play){.key = "aa", .nickname = "ada", .score = 50, .at = NOON - 1});
    shelf_save(&other, (Play){.key = "cc", .nickname = "old", .score = 30});
    shelf_save(&other, (Play){.key = "dd", .nickname = "gil", .score = 10});
    shelf_save(&other, (Play){.key = "ee", .score = 1});
    shelf_save(used, (Play){.key = "bb", .nickname = "Ada", .score = 50});
    shelf_save(used, (Play){.key = "cc", .nickname = "new", .score = 25});
    shelf_save(used, (Play){.nickname = "gil", .score = 20});

    CopyReport report = copy(&other, used);
    assert_true(report.runs.added == 4 && report.players.added == 3 && !report.is_over_limits);
    report = copy(&other, used);
    assert_true(report.runs.found == 4 && !report.runs.added && !report.players.added);
    Standings standings = shelf_standings(used, "ee", NOON);
    assert_board(&standings.all_time, "ada? 50, Ada 50, new 30, gil? 20, gil 10, anon 1");
    assert_string_equal(standings.nickname, "");
    assert_int_equal(copy(used, &other).runs.added, 3);
    assert_int_equal(copy(used, used).runs.added, 0);

    int64_t removed;
    assert_true(admin_remove(used->store, &(RunFilter){.nickname = "new"}, &removed, &(Error){""}));
    assert_true(removed && copy(&other, used).runs.added == 0);
    store_destroy(other.store);
}

static void a_copy_of_many_batches_is_whole_even_past_the_limits(void **state)
{
    enum { PLAYERS = 150 };
    Shelf *from = *state, to = beside(from);
    for (int i = 0; i < PLAYERS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%c-%d", i % 2 ? 'a' : 'B', i);
        shelf_save(from, (Play){.key = name, .nickname = name, .score = i, .input_size = 9});
    }
    shelf_reopen(&to, &(StoreLimits){.runs = 100, .replay_bytes = 9000, .players = PLAYERS});
    CopyReport report = copy(from, &to);
    assert_true(report.players.found == PLAYERS && report.is_over_limits);
    assert_int_equal(shelf_count(&to, (RunFilter){}), PLAYERS);
    shelf_save(&to, (Play){.score = 1});
    assert_in_range(shelf_count(&to, (RunFilter){}), 90, 100);
    store_destroy(to.store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELF_TEST(nodes_that_start_together_lose_no_run_and_give_each_nickname_once),
        SHELF_TEST(a_repeated_save_changes_nothing),
        SHELF_TEST(a_removed_run_is_not_saved_again),
        SHELF_TEST(letter_case_is_asciis_and_times_have_64_bits),
        SHELF_TEST(a_merge_keeps_every_run_and_the_nicknames_of_the_store_in_use),
        SHELF_TEST(a_copy_of_many_batches_is_whole_even_past_the_limits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
