#include <stdio.h>
#include <sys/stat.h>

#include "tests/support/scores.h"
#include "tests/support/unit.h"

enum { PLENTY = 1 << 30 };

/* Each run is by a new player on a new seed, named by `prefix` and a number. They are signed in if
 * the play has any key. */
static void crowd(Shelf *shelf, const char *prefix, int count, Play play)
{
    bool signed_in = play.key;
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "%s%d", prefix, i);
        play.nickname = play.seed = name;
        play.key = signed_in ? name : nullptr;
        shelf_save(shelf, play);
    }
}

static int runs_of(Shelf *shelf, const char *nickname)
{
    return shelf_count(shelf, (RunFilter){.nickname = nickname});
}

static bool is_remembered(Shelf *shelf, const char *key)
{
    return shelf_standings(shelf, key, NOON).nickname[0];
}

static void tries_at_one_course_leave_one_run_a_day(void **state)
{
    for (uint32_t score = 0; score < 20; score++)
        shelf_save(*state, (Play){.nickname = "ada", .score = score * 7 % 20});
    assert_int_equal(runs_of(*state, "ada"), 1);
    assert_int_equal(shelf_standings(*state, "", NOON).all_time.rows[0].score, 19);
}

static void one_player_keeps_fifty_bests_and_fifty_of_today(void **state)
{
    for (int i = 0; i < 120; i++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", i);
        shelf_save(*state, (Play){.score = 200 - i, .seed = seed, .at = NOON - (i < 60) * DAY});
    }
    assert_int_equal(runs_of(*state, "anon"), 100);
    Standings standings = shelf_standings(*state, "", NOON);
    assert_board(&standings.all_time, "anon 200");
    assert_board(&standings.today, "anon 140");

    /* A board has to pass over all of those. */
    standings = shelf_save(*state, (Play){.nickname = "ada", .score = 1});
    assert_board(&standings.all_time, "anon 200, ada 1");
    assert_board(&standings.today, "anon 140, ada 1");
}

static void a_flood_of_guests_takes_no_board_row_and_no_signed_in_best(void **state)
{
    shelf_reopen(*state, &(StoreLimits){.runs = 40, .replay_bytes = PLENTY, .players = PLENTY});
    crowd(*state, "old", BOARD_ROWS, (Play){.score = 1000, .at = NOON - DAY});
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 1, .at = NOON - DAY});
    shelf_save(*state, (Play){.nickname = "sid", .game = "snake", .score = 1, .at = NOON - DAY});
    crowd(*state, "new", BOARD_ROWS, (Play){.score = 500});
    crowd(*state, "flood", 80, (Play){.score = 100});

    assert_in_range(runs_of(*state, ""), 38, 40);
    Standings standings = shelf_standings(*state, "aa", NOON);
    assert_string_equal(standings.all_time.rows[BOARD_ROWS - 1].nickname, "old9");
    assert_string_equal(standings.today.rows[BOARD_ROWS - 1].nickname, "new9");
    assert_int_equal(standings.personal_best, 1);
    assert_int_equal(runs_of(*state, "sid"), 1);
    assert_int_equal(runs_of(*state, "flood0"), 0);
    assert_int_equal(runs_of(*state, "flood79"), 1);
}

static void a_beaten_run_goes_before_an_older_ghost(void **state)
{
    shelf_reopen(*state, &(StoreLimits){.runs = 20, .replay_bytes = PLENTY, .players = PLENTY});
    shelf_save(*state, (Play){.nickname = "ada", .score = 1, .seed = "lonely", .at = NOON - DAY});
    for (int day = 0; day < 30; day++)
        shelf_save(*state, (Play){.nickname = "ada", .score = 10 + day, .at = NOON + day * DAY});
    assert_in_range(runs_of(*state, "ada"), 19, 20);
    assert_int_equal(shelf_count(*state, (RunFilter){.id = 1}), 1);
}

static void with_only_records_left_the_lowest_goes_and_no_more(void **state)
{
    shelf_reopen(*state, &(StoreLimits){.runs = 40, .replay_bytes = PLENTY, .players = PLENTY});
    crowd(*state, "good", 39, (Play){.key = "", .score = 100});
    crowd(*state, "poor", 1, (Play){.key = "", .score = 1});
    crowd(*state, "late", 1, (Play){.key = "", .score = 2});
    assert_int_equal(runs_of(*state, ""), 40);
    assert_int_equal(runs_of(*state, "poor0"), 0);
}

static void a_flood_of_keys_pushes_out_only_its_own(void **state)
{
    shelf_reopen(*state, &(StoreLimits){.runs = PLENTY, .replay_bytes = PLENTY, .players = 20});
    crowd(*state, "good", 15, (Play){.key = "", .score = 100});
    crowd(*state, "flood", 30, (Play){.key = "", .score = 1});
    assert_int_equal(runs_of(*state, ""), 20);
    assert_true(is_remembered(*state, "good14"));
    assert_true(is_remembered(*state, "flood29"));
    assert_false(is_remembered(*state, "flood0"));
}

static void the_store_stops_growing(void **state)
{
    enum { BYTES = 1 << 20 };
    Shelf *shelf = *state;
    shelf_reopen(shelf, &(StoreLimits){.runs = PLENTY, .replay_bytes = BYTES, .players = PLENTY});
    crowd(shelf, "big", 100, (Play){.score = 1, .input_size = REPLAY_INPUTS_MAX});
    assert_in_range(runs_of(shelf, ""), 30, BYTES / REPLAY_INPUTS_MAX);
    if (shelf->url[0]) return;
    struct stat status;
    assert_int_equal(stat(shelf->file, &status), 0);
    assert_in_range(status.st_size, BYTES, BYTES * 5 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELF_TEST(tries_at_one_course_leave_one_run_a_day),
        SHELF_TEST(one_player_keeps_fifty_bests_and_fifty_of_today),
        SHELF_TEST(a_flood_of_guests_takes_no_board_row_and_no_signed_in_best),
        SHELF_TEST(a_beaten_run_goes_before_an_older_ghost),
        SHELF_TEST(with_only_records_left_the_lowest_goes_and_no_more),
        SHELF_TEST(a_flood_of_keys_pushes_out_only_its_own),
        SHELF_TEST(the_store_stops_growing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
