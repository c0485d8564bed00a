/* The doors on real loopback sockets, with a lobby that only records. The clients run on the same
 * thread, between turns of the loop. */
#include <libssh/libssh.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/random.h"
#include "server/base/clock.h"
#include "server/net/doors.h"
#include "server/net/endpoint.h"
#include "server/net/ssh_host_key.h"
#include "tests/support/unit.h"

enum { FRAME_SIZE = 4096, REKEY_BYTES = 65536, FLOOD_FRAMES = 500 };

static struct Fixture {
    uv_loop_t loop;
    Settings settings;
    Counters counters;
    Doors *doors;
    uint64_t give_up_at;

    Transport *transport;
    Visit visit, at_first;
    Buffer keys;
    const char *gone;
    bool writing, had_room;
    size_t written;
} the;

#define TURN_UNTIL(condition)                                                                      \
    while (!(condition)) turn()

static void turn(void)
{
    assert_true(clock_now() < the.give_up_at);
    uv_run(&the.loop, UV_RUN_NOWAIT);
    usleep(200);
}

static void on_input(void *, const uint8_t *bytes, size_t count)
{
    assert_false(the.writing);
    buffer_append(&the.keys, bytes, count);
}

static void on_resized(void *, int cols, int rows)
{
    the.visit.cols = cols;
    the.visit.rows = rows;
}

static void on_room(void *)
{
    assert_false(the.writing);
    the.had_room = true;
}

static void on_gone(void *, const char *reason)
{
    assert_false(the.writing);
    the.transport = nullptr;
    the.gone = reason;
}

static void on_hinted(void *, const TerminalHints *hints)
{
    the.visit.hints = *hints;
}

static void take(void *, Transport *transport, const Visit *visit)
{
    static const TransportEvents EVENTS = {on_input, on_resized, on_room, on_gone, on_hinted};
    transport->events = &EVENTS;
    the.transport = transport;
    the.visit = the.at_first = *visit;
}

static void write_bytes(const void *bytes, size_t count)
{
    the.writing = true;
    the.transport->ops->write(the.transport, bytes, count);
    the.writing = false;
}

static void end_visit(int status)
{
    the.transport->ops->close(the.transport, status);
    the.transport = nullptr;
}

static uint8_t byte_at(size_t place)
{
    return (uint8_t)(random_mix(place) % 128);
}

/* Writes frames while there is room, up to FLOOD_FRAMES in all. */
static void stream(void)
{
    while (the.written < (size_t)FLOOD_FRAMES * FRAME_SIZE &&
           the.transport->ops->has_room(the.transport)) {
        uint8_t frame[FRAME_SIZE];
        for (int i = 0; i < FRAME_SIZE; i++) frame[i] = byte_at(the.written++);
        write_bytes(frame, sizeof frame);
    }
}

/* Telnet's socket is inherited, and SSH's is the doors' own. */
static int open_doors(void **)
{
    the = (struct Fixture){.settings = {.state_dir = "/tmp/ttyscape-doors-XXXXXX",
                                        .max_sessions = 1,
                                        .max_handshakes = 1,
                                        .handshake_seconds = 60,
                                        .stall_seconds = 60,
                                        .input_bytes_per_second = 1024},
                           .give_up_at = clock_now() + MINUTE};
    Error error;
    assert_non_null(mkdtemp(the.settings.state_dir));
    assert_true(endpoint_parse(&the.settings.ssh, "localhost:0", &error));
    uv_loop_init(&the.loop);
    the.doors =
        doors_open(&(DoorsSetup){.loop = &the.loop,
                                 .settings = &the.settings,
                                 .counters = &the.counters,
                                 .lobby = {.take = take},
                                 .telnet_fd = endpoint_listen(&the.settings.ssh, "ssh", &error),
                                 .ssh_fd = -1,
                                 .http_fd = -1,
                                 .ssh_rekey_bytes = REKEY_BYTES},
                   &error);
    return the.doors ? 0 : -1;
}

static int close_doors(void **)
{
    if (the.transport) end_visit(0);
    doors_close(the.doors);
    uv_run(&the.loop, UV_RUN_DEFAULT);
    buffer_free(&the.keys);
    char key[PATH_MAX + 32];
    snprintf(key, sizeof key, "%s/ssh_host_ed25519_key", the.settings.state_dir);
    return uv_loop_close(&the.loop) || the.counters.connections || unlink(key) ||
           rmdir(the.settings.state_dir);
}

static int connect_to(DoorKind door)
{
    Endpoint endpoint = doors_endpoint(the.doors, door);
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0) abort();
    assert_int_equal(connect(fd, (struct sockaddr *)&endpoint, sizeof(struct sockaddr_in)), 0);
    return fd;
}

#define SEND(fd, literal)                                                                          \
    assert_int_equal(send(fd, literal, sizeof(literal) - 1, 0), sizeof(literal) - 1)

static int visit_by_telnet(void)
{
    int fd = connect_to(DOOR_TELNET);
    TURN_UNTIL(the.transport);
    assert_true(recv(fd, (char[64]){}, 64, 0) > 0);
    return fd;
}

#define FINISH(call)                                                                               \
    do {                                                                                           \
        int result;                                                                                \
        TURN_UNTIL((result = (call)) != SSH_AGAIN);                                                \
        assert_int_equal(result, SSH_OK);                                                          \
    } while (0)

/* `key` may be nullptr. */
static ssh_channel open_channel(const char *user, ssh_key key)
{
    ssh_session session = ssh_new();
    ssh_options_set(session, SSH_OPTIONS_FD, &(socket_t){connect_to(DOOR_SSH)});
    ssh_options_set(session, SSH_OPTIONS_HOST, "127.0.0.1");
    ssh_options_set(session, SSH_OPTIONS_USER, user);
    ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &(bool){false});
    ssh_options_set(session, SSH_OPTIONS_KNOWNHOSTS, "/dev/null");
    ssh_options_set(session, SSH_OPTIONS_GLOBAL_KNOWNHOSTS, "/dev/null");
    ssh_set_blocking(session, 0);
    FINISH(ssh_connect(session));
    TURN_UNTIL((key ? ssh_userauth_publickey(session, nullptr, key)
                    : ssh_userauth_none(session, nullptr)) == SSH_AUTH_SUCCESS);
    ssh_channel channel = ssh_channel_new(session);
    FINISH(ssh_channel_open_session(channel));
    return channel;
}

static void hang_up(ssh_channel channel)
{
    ssh_session session = ssh_channel_get_session(channel);
    shutdown(ssh_get_fd(session), SHUT_RDWR);
    ssh_free(session);
}

#define TELNET_ANSWERS "\377\375\1\377\375\3\377\372\37\0\144\0\36\377\360\377\372\30\0foot\377\360"

static void telnet_answers_that_came_while_the_loop_was_held_are_not_late(void **)
{
    int fd = connect_to(DOOR_TELNET);
    SEND(fd, TELNET_ANSWERS);
    TURN_UNTIL(the.counters.connections);
    uv_sleep(300);
    TURN_UNTIL(the.transport);
    assert_string_equal(the.at_first.hints.term, "foot");
    assert_int_equal(the.at_first.cols, 100);
    close(fd);
}

static void late_telnet_answers_still_take_effect(void **)
{
    int fd = visit_by_telnet();
    assert_false(the.visit.hints.interactive);
    SEND(fd, TELNET_ANSWERS);
    TURN_UNTIL(the.visit.hints.interactive && *the.visit.hints.term);
    assert_string_equal(the.visit.hints.term, "foot");
    assert_int_equal(the.visit.cols, 100);
    close(fd);
}

static void telnet_output_doubles_255_and_ends_cleanly(void **)
{
    int fd = visit_by_telnet();
    write_bytes("a\377\377b\377", 5);
    end_visit(0);
    turn();
    char bytes[16];
    assert_int_equal(recv(fd, bytes, sizeof bytes, MSG_WAITALL), 8);
    assert_memory_equal(bytes, "a\377\377\377\377b\377\377", 8);
    close(fd);
}

static void an_interrupt_with_no_timing_mark_still_arrives(void **)
{
    int fd = visit_by_telnet();
    SEND(fd, "\377\364");
    TURN_UNTIL(the.keys.size);
    assert_int_equal(the.keys.bytes[0], 3);
    close(fd);
}

static void input_is_read_no_faster_than_its_budget(void **)
{
    enum {
        PER_SECOND = 2048,
        BURST = 8 * PER_SECOND,
        ONE_READ = 1024,
        SENT = BURST + 3 * ONE_READ
    };
    static const char FLOOD[SENT];
    int fd = visit_by_telnet();
    uint64_t start = clock_now();
    assert_int_equal(send(fd, FLOOD, SENT, 0), SENT);
    TURN_UNTIL(the.keys.size == SENT);
    assert_true(clock_now() - start >= SECOND * (SENT - BURST - ONE_READ) / PER_SECOND);
    close(fd);
}

static void a_client_that_stops_reading_is_dropped(void **)
{
    the.settings.stall_seconds = 1;
    int fd = visit_by_telnet();
    for (; the.transport; turn()) stream();
    assert_true(the.written < (size_t)FLOOD_FRAMES * FRAME_SIZE / 2);
    assert_non_null(the.gone);
    close(fd);
}

static void a_goodbye_that_is_never_read_is_given_up(void **)
{
    int fd = visit_by_telnet();
    static const uint8_t GOODBYE[1 << 20];
    write_bytes(GOODBYE, sizeof GOODBYE);
    the.settings.stall_seconds = 1;
    end_visit(0);
    TURN_UNTIL(the.counters.connections == 0);
    assert_null(the.gone);
    close(fd);
}

static void an_ssh_visit_brings_clean_hints(void **)
{
    ssh_channel channel = open_channel("guest\33", nullptr);
    FINISH(ssh_channel_request_pty_size(channel, "x\33term", -1, 70000));
    FINISH(ssh_channel_request_env(channel, "LC_ALL", "C.UTF-8"));
    FINISH(ssh_channel_request_env(channel, "LANG", "C"));
    FINISH(ssh_channel_request_env(channel, "NO_COLOR", ""));
    FINISH(ssh_channel_request_env(channel, "COLORTERM", "24bit"));
    FINISH(ssh_channel_request_exec(channel, "fly \a42"));
    TURN_UNTIL(the.transport);
    const Visit *visit = &the.visit;
    assert_string_equal(visit->user, "guest?");
    assert_string_equal(visit->command, "fly ?42");
    assert_string_equal(visit->address, "127.0.0.1");
    assert_string_equal(visit->hints.term, "x?term");
    assert_string_equal(visit->hints.locale, "C.UTF-8");
    assert_string_equal(visit->hints.colorterm, "24bit");
    assert_true(visit->has_terminal && !visit->hints.no_color && !visit->signed_in);
    assert_true(visit->cols == 65535 && visit->rows == 65535);
    hang_up(channel);
}

static void only_me_is_known_by_a_key(void **)
{
    ssh_key key = ssh_host_key_load(&the.settings, &(Error){""}); /* any key will do */
    unsigned char *hash = nullptr;
    ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &(size_t){});
    for (int is_me = 0; is_me <= 1; is_me++) {
        ssh_channel channel = open_channel(is_me ? "me" : "guest", key);
        FINISH(ssh_channel_request_shell(channel));
        TURN_UNTIL(the.transport);
        assert_int_equal(the.visit.signed_in, is_me);
        assert_int_equal(memcmp(the.visit.player_key, hash, PLAYER_KEY_SIZE) == 0, is_me);
        hang_up(channel);
        TURN_UNTIL(!the.transport);
    }
    ssh_clean_pubkey_hash(&hash);
    ssh_key_free(key);
}

static void a_rekey_that_the_client_ignores_holds_back_frames(void **)
{
    ssh_channel channel = open_channel("guest", nullptr);
    FINISH(ssh_channel_request_shell(channel));
    TURN_UNTIL(the.transport);
    /* A first read makes libssh's client open its window to over a megabyte. */
    write_bytes("a", 1);
    TURN_UNTIL(ssh_channel_read_nonblocking(channel, (char[1]){}, 1, 0) == 1);
    FINISH(ssh_blocking_flush(ssh_channel_get_session(channel), 0));
    for (int i = 0; i < 100; i++, turn()) stream();
    assert_in_range(the.written, REKEY_BYTES / 2, REKEY_BYTES + 2 * FRAME_SIZE);

    for (size_t place = 0; place < (size_t)FLOOD_FRAMES * FRAME_SIZE; turn()) {
        stream();
        uint8_t bytes[4 * FRAME_SIZE];
        int count = ssh_channel_read_nonblocking(channel, bytes, sizeof bytes, 0);
        assert_int_not_equal(count, SSH_ERROR);
        for (int i = 0; i < count; i++) assert_int_equal(bytes[i], byte_at(place++));
    }
    assert_true(the.had_room);
    hang_up(channel);
}

static void a_key_that_libssh_reads_inside_a_write_arrives_after_it(void **)
{
    ssh_channel channel = open_channel("guest", nullptr);
    FINISH(ssh_channel_request_shell(channel));
    TURN_UNTIL(the.transport);
    write_bytes("a", 1);
    assert_int_equal(ssh_channel_write(channel, "k", 1), 1);
    write_bytes("b", 1);
    TURN_UNTIL(the.keys.size);
    assert_int_equal(the.keys.bytes[0], 'k');
    hang_up(channel);
}

#define WITH_DOORS(test) cmocka_unit_test_setup_teardown(test, open_doors, close_doors)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_DOORS(telnet_answers_that_came_while_the_loop_was_held_are_not_late),
        WITH_DOORS(late_telnet_answers_still_take_effect),
        WITH_DOORS(telnet_output_doubles_255_and_ends_cleanly),
        WITH_DOORS(an_interrupt_with_no_timing_mark_still_arrives),
        WITH_DOORS(input_is_read_no_faster_than_its_budget),
        WITH_DOORS(a_client_that_stops_reading_is_dropped),
        WITH_DOORS(a_goodbye_that_is_never_read_is_given_up),
        WITH_DOORS(an_ssh_visit_brings_clean_hints),
        WITH_DOORS(only_me_is_known_by_a_key),
        WITH_DOORS(a_rekey_that_the_client_ignores_holds_back_frames),
        WITH_DOORS(a_key_that_libssh_reads_inside_a_write_arrives_after_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
