#include "server/session/desk.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/transport.h"
#include "server/session/desk_live.h"
#include "server/session/scoreboard.h"
#include "server/store/pending.h"
#include "tests/support/scores.h"
#include "tests/support/unit.h"

static const uint8_t KEY[PLAYER_KEY_SIZE] = {1, 2, 3};

static uv_loop_t loop;
static Desk *desk;
static Counters counters;
static Settings settings;

typedef struct {
    DeskClient *client;
    int answered, refused, waiting, at_risk, caught_up;
    Reply last; /* its replay has been freed */
    uint32_t replay_score;
    char replay_nickname[NICKNAME_MAX + 1];
    bool leaves_on_reply;
} Visitor;

static void replied(void *owner, Reply *reply)
{
    Visitor *visitor = owner;
    visitor->caught_up += reply->kind == REPLY_CAUGHT_UP;
    visitor->answered += reply->ok;
    visitor->waiting += reply->waits;
    visitor->at_risk += reply->is_at_risk;
    visitor->refused += !reply->ok && !reply->waits;
    visitor->last = *reply;
    visitor->replay_score = reply->replay ? reply->replay->score : 0;
    if (reply->replay) memcpy(visitor->replay_nickname, reply->replay->nickname, NICKNAME_MAX);
    reply_destroy(reply);
    if (visitor->leaves_on_reply) desk_leave(visitor->client);
}

static void join(Visitor *visitor, const uint8_t *key)
{
    *visitor = (Visitor){.client = desk_join(desk, key, replied, visitor)};
}

static void post(Visitor *visitor, RequestKind kind, Play play)
{
    desk_ask(visitor->client, (Request){.kind = kind, .replay = play_replay(play)});
}

static const Reply *ask(Visitor *visitor, RequestKind kind, uint32_t index)
{
    Request request = {.kind = kind, .game = "run", .index = index};
    Error error;
    assert_true(seed_parse(&request.seed, "1", &error));
    desk_ask(visitor->client, request);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(visitor->last.kind, kind);
    return &visitor->last;
}

static const Standings *save(Visitor *visitor, Play play)
{
    post(visitor, REQUEST_SAVE, play);
    uv_run(&loop, UV_RUN_DEFAULT);
    return &visitor->last.standings;
}

static void open_desk(const Shelf *shelf)
{
    settings = (Settings){.max_per_address = 1};
    snprintf(settings.state_dir, sizeof settings.state_dir, "%s", shelf->folder);
    snprintf(settings.store, sizeof settings.store, "%s", shelf->url);
    Error error;
    assert_int_equal(uv_loop_init(&loop), 0);
    desk = desk_create(&loop, &settings, &counters, &error);
    assert_non_null(desk);
}

static void close_desk(void)
{
    uv_run(&loop, UV_RUN_DEFAULT);
    desk_destroy(desk);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

static void a_guest_is_remembered_for_the_visit_only(void **state)
{
    open_desk(*state);
    Visitor guest;
    join(&guest, nullptr);
    assert_board(&save(&guest, (Play){.score = 1})->today, "anon 1");
    save(&guest, (Play){.nickname = "ada", .score = 30});
    assert_board(&save(&guest, (Play){.score = 40})->today, "ada 40, anon 1");
    save(&guest, (Play){.score = 5});
    const Standings *standings = &ask(&guest, REQUEST_STANDINGS, 0)->standings;
    assert_string_equal(standings->nickname, "ada");
    assert_int_equal(standings->personal_best, 40);
    assert_false(standings->signed_in);
    desk_leave(guest.client);

    join(&guest, nullptr);
    standings = &ask(&guest, REQUEST_STANDINGS, 0)->standings;
    assert_string_equal(standings->nickname, "");
    assert_int_equal(standings->personal_best, 0);
    desk_leave(guest.client);
    close_desk();
}

static void a_save_just_before_leaving_is_kept_for_the_key(void **state)
{
    open_desk(*state);
    Visitor player;
    join(&player, KEY);
    post(&player, REQUEST_SAVE, (Play){.nickname = "ada", .score = 30});
    desk_leave(player.client);
    close_desk();
    assert_int_equal(player.answered + player.refused, 0);

    open_desk(*state);
    join(&player, KEY);
    const Standings *standings = &ask(&player, REQUEST_STANDINGS, 0)->standings;
    assert_true(standings->signed_in);
    assert_string_equal(standings->nickname, "ada");
    assert_int_equal(standings->personal_best, 30);
    ask(&player, REQUEST_GHOST, 0);
    assert_int_equal(player.replay_score, 30);
    assert_int_equal(ask(&player, REQUEST_REPLAY, 7)->index, 0);
    assert_int_equal(player.replay_score, 30);
    desk_leave(player.client);
    close_desk();
}

static void replies_come_from_the_loop_and_end_when_the_owner_leaves_in_one(void **state)
{
    open_desk(*state);
    Visitor visitor;
    join(&visitor, nullptr);
    visitor.leaves_on_reply = true;
    for (int i = 0; i < 3; i++) desk_ask(visitor.client, (Request){.kind = REQUEST_SPECTATE});
    assert_int_equal(visitor.answered, 0);
    close_desk();
    assert_int_equal(visitor.answered, 1);
}

static void a_greedy_visitor_is_refused_but_can_save_and_others_are_served(void **state)
{
    open_desk(*state);
    Visitor greedy, other;
    join(&greedy, nullptr);
    join(&other, nullptr);
    for (int i = 0; i < 10000; i++) desk_ask(greedy.client, (Request){.kind = REQUEST_STANDINGS});
    assert_true(ask(&other, REQUEST_STANDINGS, 0)->ok);
    assert_int_equal(greedy.answered, 8);
    assert_int_equal(greedy.refused, 8);

    for (int i = 0; ask(&greedy, REQUEST_STANDINGS, 0)->ok; i++) assert_true(i < 200);
    assert_board(&save(&greedy, (Play){.nickname = "ada", .score = 1})->today, "ada 1");
    desk_leave(greedy.client);
    desk_leave(other.client);
    close_desk();
}

static void with_a_damaged_store_a_visit_still_has_its_name_best_and_live_runs(void **state)
{
    Shelf *shelf = *state;
    shelf_write_file(shelf, "no database", 11);
    shelf->url[0] = '\0';
    open_desk(*state);
    Visitor player, watcher;
    join(&player, nullptr);
    join(&watcher, nullptr);
    const Standings *standings = save(&player, (Play){.nickname = "ada", .score = 30});
    assert_false(player.last.ok);
    assert_string_equal(standings->nickname, "ada");
    assert_int_equal(standings->personal_best, 30);
    post(&player, REQUEST_BROADCAST, (Play){.score = 7});
    assert_true(ask(&watcher, REQUEST_SPECTATE, 0)->ok);
    assert_int_equal(watcher.replay_score, 7);
    desk_leave(player.client);
    desk_leave(watcher.client);
    close_desk();
}

/* Reads go on, and saves fail. */
static void break_saving(Shelf *shelf)
{
    shelf_standings(shelf, "", NOON);
    shelf_execute(shelf, "ALTER TABLE totals RENAME TO aside");
}

static void mend_saving(const Shelf *shelf)
{
    shelf_execute(shelf, "ALTER TABLE aside RENAME TO totals");
}

static void give_up(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

/* Waiting scores do not keep the loop running, so this does. */
static void run_until(const int *count, int wanted)
{
    uv_timer_t patience;
    uv_timer_init(&loop, &patience);
    uv_timer_start(&patience, give_up, 60 * 1000, 0);
    while (*count != wanted && uv_is_active((uv_handle_t *)&patience)) uv_run(&loop, UV_RUN_ONCE);
    uv_close((uv_handle_t *)&patience, nullptr);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(*count, wanted);
}

static void run_until_saved(void)
{
    run_until(&counters.scores_waiting, 0);
}

static void scores_wait_in_order_and_whoever_stays_is_told_once(void **state)
{
    break_saving(*state);
    open_desk(*state);
    Visitor stays, leaves;
    join(&stays, KEY);
    join(&leaves, nullptr);
    save(&stays, (Play){.nickname = "old", .score = 10});
    save(&leaves, (Play){.nickname = "bob", .score = 20});
    desk_leave(leaves.client);
    save(&stays, (Play){.nickname = "new", .score = 20, .seed = "2"});
    assert_true(stays.waiting == 2 && !stays.answered && counters.scores_waiting == 3);

    mend_saving(*state);
    run_until_saved();
    assert_true(stays.caught_up == 1 && !leaves.caught_up);
    assert_board(&stays.last.standings.all_time, "bob 20, new 20");
    assert_int_equal(shelf_count(*state, (RunFilter){}), 3);
    desk_leave(stays.client);
    close_desk();
}

static void waiting_scores_outlast_the_server_byte_for_byte(void **state)
{
    break_saving(*state);
    open_desk(*state);
    Visitor player;
    join(&player, KEY);
    Play play = {
        .nickname = "a\"b", .score = UINT32_MAX, .ticks = 7, .input_size = REPLAY_INPUTS_MAX};
    save(&player, play);
    desk_leave(player.client);
    close_desk();

    mend_saving(*state);
    open_desk(*state);
    run_until_saved();
    close_desk();
    Replay *wanted = play_replay(play), *found;
    assert_true(
        store_ghost(((Shelf *)*state)->store, "run", 0, &wanted->seed, &found, &(Error){""}));
    assert_memory_equal(found->inputs, wanted->inputs, REPLAY_INPUTS_MAX);
    assert_true(found->score == UINT32_MAX && found->ticks == 7);
    assert_string_equal(found->nickname, "a\"b");
    free(wanted);
    free(found);

    open_desk(*state);
    assert_int_equal(counters.scores_waiting, 0);
    close_desk();
}

/* Puts a file where the spool's folder belongs, and returns its path. */
static const char *block_spool(const Shelf *shelf)
{
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%.200s/waiting", shelf->folder);
    FILE *file = fopen(path, "w");
    assert_true(file && fclose(file) == 0);
    return path;
}

static void scores_in_memory_alone_are_at_risk_until_the_spool_takes_them(void **state)
{
    break_saving(*state);
    open_desk(*state);
    const char *obstacle = block_spool(*state);
    Visitor player;
    join(&player, nullptr);
    save(&player, (Play){.nickname = "ada", .score = 10});
    save(&player, (Play){.score = 20});
    assert_true(player.waiting == 2 && player.at_risk == 2);

    assert_int_equal(unlink(obstacle), 0);
    run_until(&player.waiting, 4);
    assert_true(player.at_risk == 2 && player.last.score == 20 && !player.answered);
    mend_saving(*state);
    run_until_saved();
    assert_int_equal(player.caught_up, 1);
    assert_int_equal(rmdir(obstacle), 0);
    desk_leave(player.client);
    close_desk();
}

static void a_score_in_memory_alone_is_saved_when_the_store_is_back(void **state)
{
    break_saving(*state);
    open_desk(*state);
    const char *obstacle = block_spool(*state);
    Visitor player;
    join(&player, nullptr);
    save(&player, (Play){.nickname = "ada", .score = 10});
    mend_saving(*state);
    run_until_saved();
    assert_true(player.at_risk == 1 && player.caught_up == 1);
    assert_board(&player.last.standings.all_time, "ada 10");
    assert_int_equal(unlink(obstacle), 0);
    desk_leave(player.client);
    close_desk();
}

static void forbid_score_13(const Shelf *shelf)
{
    shelf_execute(shelf, shelf->url[0] ? "ALTER TABLE runs ADD CHECK (score <> 13)"
                                       : "CREATE TRIGGER unlucky BEFORE INSERT ON runs WHEN"
                                         " new.score = 13 BEGIN SELECT RAISE(ABORT, 'no'); END");
}

static void a_score_that_the_store_refuses_holds_up_no_other_and_is_not_called_saved(void **state)
{
    break_saving(*state);
    open_desk(*state);
    Visitor unlucky, other;
    join(&unlucky, nullptr);
    join(&other, nullptr);
    save(&unlucky, (Play){.nickname = "ada", .score = 13});
    save(&other, (Play){.nickname = "bob", .score = 20});
    forbid_score_13(*state);
    mend_saving(*state);
    run_until_saved();
    assert_board(&other.last.standings.all_time, "bob 20");
    assert_true(unlucky.waiting == 1 && unlucky.refused == 1 && other.caught_up == 1);

    save(&unlucky, (Play){.score = 13});
    assert_true(unlucky.refused == 2 && !unlucky.answered);
    desk_leave(unlucky.client);
    desk_leave(other.client);
    close_desk();

    open_desk(*state);
    assert_int_equal(counters.scores_waiting, 1); /* the one that was promised */
    close_desk();
}

/* Returns whether it was taken. */
static bool visit_and_save(uint64_t origin)
{
    Visitor visitor;
    join(&visitor, nullptr);
    desk_set_origin(visitor.client, origin);
    save(&visitor, (Play){});
    desk_leave(visitor.client);
    assert_int_equal(visitor.waiting + visitor.refused, 1);
    return visitor.waiting;
}

static void an_address_has_a_share_of_the_waiting_scores_and_all_have_a_limit(void **state)
{
    /* With no state folder they wait in memory alone, which is quicker. */
    Shelf nowhere = {};
    snprintf(nowhere.folder, sizeof nowhere.folder, "%.50s/missing", ((Shelf *)*state)->folder);
    open_desk(&nowhere);
    settings.max_per_address = 0;
    for (int i = 0; i < 2 * PENDING_PER_ORIGIN_MAX; i++) assert_true(visit_and_save(1));
    settings.max_per_address = 1;
    for (uint64_t origin = 3; origin <= PENDING_MAX / PENDING_PER_ORIGIN_MAX; origin++) {
        for (int i = 0; i < PENDING_PER_ORIGIN_MAX; i++) assert_true(visit_and_save(origin));
        assert_false(visit_and_save(origin));
    }
    assert_false(visit_and_save(UINT64_MAX));
    assert_int_equal(counters.scores_waiting, PENDING_MAX);
    close_desk();
}

static void a_live_run_shows_the_name_that_the_store_allows_until_its_player_leaves(void **state)
{
    shelf_save(*state, (Play){.key = "aa", .nickname = "ada"});
    open_desk(*state);
    Visitor guest, watcher;
    join(&guest, nullptr);
    join(&watcher, nullptr);
    save(&guest, (Play){.nickname = "ada"});
    post(&guest, REQUEST_BROADCAST, (Play){.nickname = "ada", .score = 7});
    assert_null(ask(&guest, REQUEST_SPECTATE, 0)->replay);
    ask(&watcher, REQUEST_SPECTATE, 0);
    assert_string_equal(watcher.replay_nickname, "ada?");
    desk_leave(guest.client);
    assert_null(ask(&watcher, REQUEST_SPECTATE, 0)->replay);
    desk_leave(watcher.client);
    close_desk();
}

static void live_runs_keep_their_numbers_wrap_and_go_stale(void **)
{
    LiveRuns live = {};
    LiveRun first = {}, second = {};
    live_update(&live, &first, play_replay((Play){.ticks = 500, .is_under_way = true}), 0);
    live_update(&live, &second, play_replay((Play){.ticks = 500, .is_under_way = true}), 0);
    live_update(&live, &first, play_replay((Play){.ticks = 600}), 3 * SECOND);
    assert_ptr_equal(live_find(&live, "run", 1, nullptr, 3 * SECOND), &first);
    assert_ptr_equal(live_find(&live, "run", 2, nullptr, 3 * SECOND), &second);
    assert_ptr_equal(live_find(&live, "run", 3, nullptr, 3 * SECOND), &first);
    assert_null(live_find(&live, "snake", 1, nullptr, 3 * SECOND));
    assert_ptr_equal(live_find(&live, "run", 2, nullptr, 4 * SECOND), &first);

    live_update(&live, &first, play_replay((Play){.ticks = 700}), 4 * SECOND);
    live_update(&live, &second, play_replay((Play){.ticks = 10}), 4 * SECOND);
    assert_int_equal(first.number, 3);
    assert_int_equal(second.number, 4);
    live_end(&first);
    live_end(&second);
}

static void the_printed_boards_line_up_and_use_the_given_newline(void **state)
{
    Standings standings = shelf_save(*state, (Play){.key = "aa", .nickname = "ada", .score = 120});
    standings.today.count = 0;
    Buffer text = {};
    scoreboard_print(&text, "run", &standings, "\r\n");
    buffer_append(&text, "", 1);
    assert_string_equal(text.bytes, "run: today (UTC)\r\n"
                                    "  no scores yet\r\n"
                                    "\r\n"
                                    "run: all time\r\n"
                                    "   #  name             score  seed\r\n"
                                    "   1  ada                120  1\r\n"
                                    "\r\n"
                                    "You are ada, and your best is 120.\r\n");
    buffer_free(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELF_TEST(a_guest_is_remembered_for_the_visit_only),
        SHELF_TEST(a_save_just_before_leaving_is_kept_for_the_key),
        SHELF_TEST(replies_come_from_the_loop_and_end_when_the_owner_leaves_in_one),
        SHELF_TEST(a_greedy_visitor_is_refused_but_can_save_and_others_are_served),
        SHELF_TEST(with_a_damaged_store_a_visit_still_has_its_name_best_and_live_runs),
        SHELF_TEST(scores_wait_in_order_and_whoever_stays_is_told_once),
        SHELF_TEST(waiting_scores_outlast_the_server_byte_for_byte),
        SHELF_TEST(scores_in_memory_alone_are_at_risk_until_the_spool_takes_them),
        SHELF_TEST(a_score_in_memory_alone_is_saved_when_the_store_is_back),
        SHELF_TEST(a_score_that_the_store_refuses_holds_up_no_other_and_is_not_called_saved),
        SHELF_TEST(an_address_has_a_share_of_the_waiting_scores_and_all_have_a_limit),
        SHELF_TEST(a_live_run_shows_the_name_that_the_store_allows_until_its_player_leaves),
        SHELF_TEST(live_runs_keep_their_numbers_wrap_and_go_stale),
        SHELF_TEST(the_printed_boards_line_up_and_use_the_given_newline),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
