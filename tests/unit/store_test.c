#include <stdlib.h>

#include "tests/support/scores.h"
#include "tests/support/unit.h"

static Replay *ghost(Shelf *shelf, uint32_t rules, const char *seed_text)
{
    Seed seed;
    Error error;
    Replay *replay;
    assert_true(seed_parse(&seed, seed_text, &error));
    assert_true(store_ghost(shelf->store, "run", rules, &seed, &replay, &error));
    return replay;
}

static void a_board_has_each_players_best_and_ties_go_to_the_earlier(void **state)
{
    shelf_save(*state, (Play){.nickname = "ada", .score = 10, .seed = "a"});
    shelf_save(*state, (Play){.nickname = "bob", .score = 30});
    shelf_save(*state, (Play){.nickname = "Ada", .score = 30, .seed = "b"});
    Standings standings = shelf_save(*state, (Play){.nickname = "ada", .score = 20, .seed = "c"});
    assert_board(&standings.all_time, "bob 30, Ada 30");
    assert_board(&standings.today, "bob 30, Ada 30");
    assert_string_equal(standings.today.rows[1].seed.text, "b");
}

static void a_board_ends_at_its_last_row(void **state)
{
    for (uint32_t i = 1; i <= BOARD_ROWS + 2; i++)
        shelf_save(*state, (Play){.nickname = (char[]){(char)('a' + i), 0}, .score = i});
    Board board = shelf_standings(*state, "", NOON).all_time;
    assert_int_equal(board.count, BOARD_ROWS);
    assert_int_equal(board.rows[BOARD_ROWS - 1].score, 3);
}

static void todays_board_starts_afresh_at_midnight_utc(void **state)
{
    int64_t midnight = NOON + DAY / 2;
    shelf_save(*state, (Play){.nickname = "ada", .score = 90, .at = midnight - 1});
    assert_int_equal(shelf_standings(*state, "", midnight).today.count, 0);
    Standings next = shelf_save(*state, (Play){.nickname = "ada", .score = 5, .at = midnight});
    assert_board(&next.today, "ada 5");
    assert_board(&next.all_time, "ada 90");
}

static void each_game_has_its_own_boards_and_bests(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 90});
    Standings snake = shelf_save(*state, (Play){.key = "aa", .game = "snake", .score = 7});
    assert_board(&snake.all_time, "ada 7");
    assert_int_equal(snake.personal_best, 7);
    assert_int_equal(shelf_standings(*state, "aa", NOON).personal_best, 90);
}

static void a_key_keeps_its_nickname_and_best_across_a_restart(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 90});
    shelf_reopen(*state, nullptr);
    Standings standings = shelf_save(*state, (Play){.key = "aa", .score = 40});
    assert_true(standings.signed_in);
    assert_string_equal(standings.nickname, "ada");
    assert_int_equal(standings.personal_best, 90);
    assert_int_equal(shelf_standings(*state, "bb", NOON).personal_best, 0);
}

static void a_run_with_no_name_is_anon_and_that_is_not_remembered(void **state)
{
    shelf_save(*state, (Play){.nickname = "   ", .score = 1});
    Standings standings = shelf_save(*state, (Play){.key = "aa", .score = 2});
    assert_board(&standings.all_time, "anon 2, anon 1");
    assert_string_equal(standings.nickname, "");
    standings = shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 1});
    assert_board(&standings.all_time, "ada 2, anon 1");
}

static void nobody_can_pass_as_or_displace_a_signed_in_player(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 10});
    Standings standings = shelf_save(*state, (Play){.nickname = " ADA  ", .score = 30});
    assert_string_equal(standings.nickname, "ADA?");
    shelf_save(*state, (Play){.nickname = standings.nickname, .score = 25, .seed = "2"});
    standings = shelf_save(*state, (Play){.key = "bb", .nickname = "ada", .score = 20});
    assert_board(&standings.all_time, "ADA? 30, ada? 20, ada 10");
}

static void the_mark_fits_in_the_longest_nickname(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "twelve chars", .score = 10});
    Standings standings = shelf_save(*state, (Play){.nickname = "twelve chars", .score = 30});
    assert_board(&standings.all_time, "twelve char? 30, twelve chars 10");
}

static void a_guests_earlier_runs_are_marked_once_a_key_takes_the_name(void **state)
{
    shelf_save(*state, (Play){.nickname = "ada", .score = 30});
    Standings standings = shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 10});
    assert_board(&standings.all_time, "ada? 30, ada 10");
    assert_int_equal(standings.personal_best, 10);
}

static void a_new_nickname_takes_the_runs_along_and_frees_the_old_one(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 30});
    shelf_save(*state, (Play){.key = "aa", .nickname = "eve", .score = 1});
    Standings standings = shelf_save(*state, (Play){.nickname = "ada", .score = 10});
    assert_board(&standings.all_time, "eve 30, ada 10");
}

static void a_nickname_stays_text(void **state)
{
    shelf_save(*state, (Play){.nickname = "'); DROP--", .score = 2});
    Standings standings = shelf_save(*state, (Play){.nickname = "\033[2J\xff%s", .score = 1});
    assert_board(&standings.all_time, "'); DROP-- 2, ?[2J?%s 1");
    shelf_execute(*state, "UPDATE runs SET nickname = '\033and much too long'");
    standings = shelf_standings(*state, "", NOON);
    assert_string_equal(standings.today.rows[0].nickname, "?and much to");
}

static void the_ghost_is_the_best_replay_of_that_seed_and_rules_byte_for_byte(void **state)
{
    Play best = {.nickname = "ada",
                 .score = UINT32_MAX,
                 .rules = 2,
                 .ticks = 77,
                 .seed = "x y",
                 .input_size = REPLAY_INPUTS_MAX};
    shelf_save(*state, (Play){.nickname = "bob", .score = 5, .rules = 2, .seed = "x y"});
    shelf_save(*state, best);
    shelf_save(*state, (Play){.nickname = "ada", .score = 6, .rules = 2, .seed = "x y"});
    Replay *wanted = play_replay(best), *found = ghost(*state, 2, "X Y");
    assert_memory_equal(found->inputs, wanted->inputs, REPLAY_INPUTS_MAX);
    assert_true(found->finished && found->seed.value == wanted->seed.value);
    assert_true(found->score == UINT32_MAX && found->ticks == 77 && found->rules == 2);
    assert_string_equal(found->nickname, "ada");
    assert_null(ghost(*state, 1, "x y"));
    assert_null(ghost(*state, 2, "x"));
    free(wanted);
    free(found);
}

static void the_best_replays_wrap_and_leave_out_other_rules(void **state)
{
    Shelf *shelf = *state;
    Error error;
    Replay *replay;
    uint32_t index = 3;
    assert_true(store_best_replay(shelf->store, "run", 1, &index, &replay, &error));
    assert_null(replay);
    shelf_save(shelf, (Play){.nickname = "ada", .score = 99, .rules = 0});
    shelf_save(shelf, (Play){.nickname = "ada", .score = 20, .rules = 1});
    shelf_save(shelf, (Play){.nickname = "ada", .score = 25, .rules = 1, .seed = "2"});
    shelf_save(shelf, (Play){.nickname = "bob", .score = 30, .rules = 1});
    index = 3;
    assert_true(store_best_replay(shelf->store, "run", 1, &index, &replay, &error));
    assert_int_equal(index, 1);
    assert_int_equal(replay->score, 25);
    free(replay);
}

static void a_replay_over_the_limit_is_refused(void **state)
{
    Standings standings;
    Error error;
    Play play = {.input_size = REPLAY_INPUTS_MAX + 1};
    assert_false(shelf_try_save(*state, play, &standings, &error));
    assert_mentions(&error, "over 32768 bytes");
}

static void removing_a_run_shows_the_players_next_best(void **state)
{
    Shelf *shelf = *state;
    shelf_save(shelf, (Play){.nickname = "ada", .score = 900});
    shelf_save(shelf, (Play){.nickname = "ada", .score = 20, .seed = "2"});
    int64_t removed;
    Error error;
    assert_true(admin_remove(shelf->store, &(RunFilter){.id = 1}, &removed, &error));
    assert_int_equal(removed, 1);
    Standings standings = shelf_standings(shelf, "", NOON);
    assert_board(&standings.all_time, "ada 20");
    assert_null(ghost(shelf, 0, "1"));
}

static void removing_a_nickname_takes_its_runs_and_makes_its_key_forget_it(void **state)
{
    Shelf *shelf = *state;
    shelf_save(shelf, (Play){.key = "aa", .nickname = "Rude", .score = 9});
    shelf_save(shelf, (Play){.key = "aa", .game = "snake", .score = 9});
    shelf_save(shelf, (Play){.key = "bb", .nickname = "bob", .score = 1});
    int64_t removed;
    Error error;
    assert_true(admin_remove(shelf->store, &(RunFilter){.nickname = "rude"}, &removed, &error));
    assert_int_equal(removed, 2);
    Standings forgotten = shelf_standings(shelf, "aa", NOON);
    Standings kept = shelf_standings(shelf, "bb", NOON);
    assert_string_equal(forgotten.nickname, "");
    assert_string_equal(kept.nickname, "bob");
}

static void a_url_must_name_a_back_end(void **)
{
    const char *wrong[] = {"mysql://ada:secret@db/x", "scores.db", "sqlite:"};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        Error error;
        assert_null(store_create(&(StoreSetup){.url = wrong[i]}, &error));
        assert_mentions(&error, "the store must be given as sqlite:PATH or postgresql://");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELF_TEST(a_board_has_each_players_best_and_ties_go_to_the_earlier),
        SHELF_TEST(a_board_ends_at_its_last_row),
        SHELF_TEST(todays_board_starts_afresh_at_midnight_utc),
        SHELF_TEST(each_game_has_its_own_boards_and_bests),
        SHELF_TEST(a_key_keeps_its_nickname_and_best_across_a_restart),
        SHELF_TEST(a_run_with_no_name_is_anon_and_that_is_not_remembered),
        SHELF_TEST(nobody_can_pass_as_or_displace_a_signed_in_player),
        SHELF_TEST(the_mark_fits_in_the_longest_nickname),
        SHELF_TEST(a_guests_earlier_runs_are_marked_once_a_key_takes_the_name),
        SHELF_TEST(a_new_nickname_takes_the_runs_along_and_frees_the_old_one),
        SHELF_TEST(a_nickname_stays_text),
        SHELF_TEST(the_ghost_is_the_best_replay_of_that_seed_and_rules_byte_for_byte),
        SHELF_TEST(the_best_replays_wrap_and_leave_out_other_rules),
        SHELF_TEST(a_replay_over_the_limit_is_refused),
        SHELF_TEST(removing_a_run_shows_the_players_next_best),
        SHELF_TEST(removing_a_nickname_takes_its_runs_and_makes_its_key_forget_it),
        cmocka_unit_test(a_url_must_name_a_back_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
