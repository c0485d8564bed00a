#include <string.h>

#include "server/base/clock.h"
#include "server/session/last_call.h"
#include "tests/support/unit.h"

constexpr uint64_t START = 1000 * SECOND;
constexpr uint64_t STOPS_AT = START + 60 * SECOND;

/* The second at which a visitor must leave. Each letter is a second of playing, typing or rest. */
static int leaves_after(const char *seconds)
{
    LastCall call = {};
    for (int i = 0; seconds[i]; i++) {
        SceneStatus status = {.playing = seconds[i] == 'p', .typing = seconds[i] == 't'};
        if (last_call_judge(&call, status, STOPS_AT, START + i * SECOND).must_leave) return i;
    }
    return -1;
}

static void a_watcher_has_time_to_read_the_notice(void **)
{
    assert_int_equal(leaves_after("........"), 3);
}

static void a_player_finishes_and_names_the_score(void **)
{
    assert_int_equal(leaves_after("pppppppppp"), -1);
    assert_int_equal(leaves_after("ppppp......"), 7);
    assert_int_equal(leaves_after("ppppp.ttttt......"), 13);
    assert_int_equal(leaves_after("ttttt......"), 7);
}

static void another_game_does_not_hold_the_server(void **)
{
    assert_int_equal(leaves_after("ppppp.ppppppp"), 7);
    assert_int_equal(leaves_after("ppppptppppppp"), 8);
    assert_int_equal(leaves_after(".pppppppp"), 3);
}

static void a_player_sees_a_countdown_once_a_second(void **)
{
    LastCall call = {};
    SceneStatus playing = {.playing = true};
    assert_non_null(strstr(last_call_judge(&call, playing, STOPS_AT, START).notice, "in 60 s"));
    assert_null(last_call_judge(&call, playing, STOPS_AT, START + SECOND / 2).notice);
    assert_non_null(
        strstr(last_call_judge(&call, playing, STOPS_AT, STOPS_AT + SECOND).notice, "in 0 s"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_watcher_has_time_to_read_the_notice),
        cmocka_unit_test(a_player_finishes_and_names_the_score),
        cmocka_unit_test(another_game_does_not_hold_the_server),
        cmocka_unit_test(a_player_sees_a_countdown_once_a_second),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
