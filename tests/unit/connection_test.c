/* How a connection closes, with a protocol whose last words find no room. */
#include <stdlib.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/plain.h"
#include "tests/support/unit.h"

static bool has_room;

static void exchange(Connection *connection, bool)
{
    if (has_room) connection->backlog = BACKLOG_NONE;
}

static void finish(Connection *connection)
{
    connection->backlog = BACKLOG_SOCKET;
}

static void the_peers_time_to_hang_up_starts_once_the_last_words_have_left(void **)
{
    static const Protocol WORDY = {.exchange = exchange, .send = plain_send, .finish = finish};
    static Settings settings = {
        .stall_seconds = 3600, .handshake_seconds = 3600, .max_handshakes = 1};
    static Counters counters;
    static Crowd crowd;
    uv_loop_t loop;
    int ends[2];
    assert_int_equal(uv_loop_init(&loop), 0);
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    crowd_init(&crowd, &loop, &settings, &counters, 0);
    Connection *connection = calloc(1, sizeof *connection);
    assert_true(connection_init(connection, &crowd, &(Arrival){.fd = ends[0]}, &WORDY));
    connection_start(connection);

    connection->spent = true;
    assert_int_equal(write(ends[1], "!", 1), 1);
    while (!connection->finished) uv_run(&loop, UV_RUN_ONCE);
    assert_true(connection->deadline > clock_now() + MINUTE);
    has_room = true;
    uv_run(&loop, UV_RUN_NOWAIT);
    assert_true(connection->deadline < clock_now() + MINUTE);

    crowd_disperse(&crowd);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
    close(ends[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_peers_time_to_hang_up_starts_once_the_last_words_have_left),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
