#include "server/net/ssh_connection.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/plain.h"
#include "server/net/ssh_requests.h"

enum {
    /* One key press takes a packet of about 50 bytes, so framing counts for less in the budget. */
    FRAMING_DISCOUNT = 8,
    /* A key exchange after this much output is free. Others are limited by UNEARNED_REKEYS. */
    BYTES_EARNING_A_REKEY = 32768,
    /* libssh drops a wrong signature without a callback, and checking one can take milliseconds.
     * So attempts are also limited by their size in all, less the one that succeeds. */
    SIGN_IN_BYTES_MAX = 4096,
    ZLIB_LEVEL = 1,
    /* Terminal output of this size always shrinks by more than its framing. */
    COMPRESSIBLE_BYTES = 1024,
};

static const BucketRate UNEARNED_REKEYS = {.count = 2, .period = SECOND, .burst = 16};

typedef struct {
    Connection connection;
    SshDoor *door;
    ssh_session session;
    ssh_event event; /* its own: a shared one would poll every session on each call */
    SshRequests requests;
    struct ssh_callbacks_struct callbacks;
    struct ssh_counter_struct wire, payload; /* libssh's counts at the socket, and before zlib */
    uint64_t payload_due; /* what payload.out_bytes reaches once the last write has left */
    uint64_t wire_charged, data_charged, wire_at_rekey;
    uint64_t sign_in_from; /* payload.in_bytes when keys were first agreed */
    Bucket rekeys;
    bool holds_zlib_place;
} Ssh;

/* libssh reports each key exchange as a connection's progress, from 0 to 1. */
static void on_progress(void *owner, float progress)
{
    Ssh *ssh = owner;
    if (progress < 1) return;
    if (!ssh->sign_in_from) ssh->sign_in_from = ssh->payload.in_bytes;
    bool earned = ssh->wire.out_bytes - ssh->wire_at_rekey >= BYTES_EARNING_A_REKEY;
    ssh->wire_at_rekey = ssh->wire.out_bytes;
    if (!earned && !bucket_take(&ssh->rekeys, UNEARNED_REKEYS, 1, clock_now()))
        ssh->connection.violation = "too many key exchanges";
}

/* Must follow every call that may poll, since any of them can read, write or close the socket. */
static void take_stock(Ssh *ssh, int result)
{
    Connection *connection = &ssh->connection;
    int status = ssh_get_status(ssh->session);
    if (result == SSH_ERROR || status & (SSH_CLOSED | SSH_CLOSED_ERROR))
        connection->failure = "hung up";

    if (ssh->sign_in_from && !ssh->requests.welcomed &&
        ssh->payload.in_bytes - ssh->sign_in_from > SIGN_IN_BYTES_MAX)
        connection->violation = SSH_TOO_MANY_ATTEMPTS;

    /* While keys are being renewed, libssh holds packets in a queue that its status leaves out. */
    bool queued = ssh->payload.out_bytes < ssh->payload_due;
    connection->backlog = status & SSH_WRITE_PENDING ? BACKLOG_SOCKET
                          : queued                   ? BACKLOG_PEER
                                                     : BACKLOG_NONE;

    size_t wire = ssh->wire.in_bytes - ssh->wire_charged;
    size_t data = ssh->requests.data_bytes - ssh->data_charged;
    if (wire) connection_charge(connection, wire, MAX(data, wire / FRAMING_DISCOUNT));
    ssh->wire_charged += wire;
    ssh->data_charged += data;
}

static void exchange(Connection *connection, bool)
{
    Ssh *ssh = (Ssh *)connection;
    bool was_blocked = connection->backlog == BACKLOG_SOCKET;
    uint64_t sent = ssh->wire.out_bytes;
    take_stock(ssh, ssh_event_dopoll(ssh->event, 0));
    /* Replies to keep-alives are no progress for output that waits on the channel's window. */
    if (was_blocked && ssh->wire.out_bytes > sent) connection_progressed(connection);
}

static void give_up_zlib_place(Ssh *ssh)
{
    ssh->door->compressed -= ssh->holds_zlib_place;
    ssh->holds_zlib_place = false;
}

/* libssh does not say whether the client chose zlib, but a packet that did not shrink does. */
static void notice_no_zlib(Ssh *ssh, struct ssh_counter_struct wire, uint64_t packets, size_t sent)
{
    if (ssh->holds_zlib_place && sent >= COMPRESSIBLE_BYTES &&
        ssh->payload.out_packets == packets + 1 && ssh->wire.out_bytes - wire.out_bytes > sent &&
        ssh_options_set(ssh->session, SSH_OPTIONS_COMPRESSION_S_C, "none") == SSH_OK)
        give_up_zlib_place(ssh);
}

/* libssh would buffer up to the client's window, which can be gigabytes, so it gets nothing more
 * until it holds nothing. A write may itself read a larger window, hence the loop. */
static size_t send_data(Connection *connection, const uint8_t *bytes, size_t count)
{
    Ssh *ssh = (Ssh *)connection;
    ssh_channel channel = ssh->requests.channel;
    size_t taken = 0;
    while (taken < count && connection->backlog == BACKLOG_NONE && !connection->failure) {
        uint32_t size = (uint32_t)MIN(count - taken, ssh_channel_window_size(channel));
        if (size == 0) break;
        struct ssh_counter_struct wire = ssh->wire, payload = ssh->payload;
        int sent = ssh_channel_write(channel, bytes + taken, size);
        ssh->payload_due = payload.out_bytes + (uint64_t)MAX(sent, 0);
        take_stock(ssh, sent);
        if (sent <= 0) break;
        notice_no_zlib(ssh, wire, payload.out_packets, (size_t)sent);
        taken += (size_t)sent;
    }
    return taken;
}

static void finish(Connection *connection)
{
    Ssh *ssh = (Ssh *)connection;
    ssh_channel_request_send_exit_status(ssh->requests.channel, connection->exit_status);
    take_stock(ssh, ssh_channel_close(ssh->requests.channel));
}

static void release(Connection *connection)
{
    Ssh *ssh = (Ssh *)connection;
    give_up_zlib_place(ssh);
    if (ssh->event) {
        ssh_event_remove_session(ssh->event, ssh->session);
        ssh_event_free(ssh->event);
    }
    ssh_free(ssh->session);
}

static void dismiss_ungreeted(Connection *connection, Refusal, const char *line)
{
    Buffer farewell = {};
    ssh_door_farewell(&farewell, line);
    connection_send_buffer(connection, &farewell);
}

const Protocol SSH_UNGREETED = {PLAIN_FIELDS, .dismiss = dismiss_ungreeted};

/* Without a channel, it leaves a plain connection, which waits for the client to hang up. */
static void dismiss(Connection *connection, Refusal refusal, const char *line)
{
    if (refusal == REFUSED_FULL || refusal == REFUSED_DRAINING) {
        connection_send_line(connection, line);
        return;
    }
    Ssh *ssh = (Ssh *)connection;
    ssh_session_set_disconnect_message(ssh->session, line);
    ssh_set_fd_towrite(ssh->session); /* or libssh would wait for a poll that never comes */
    ssh_disconnect(ssh->session);
    release(connection);
    connection_become(connection, &PLAIN_PROTOCOL);
}

/* Input is never compressed: it is tiny, and a few bytes could inflate to megabytes. */
static bool choose_options(Ssh *ssh, const Settings *settings)
{
    ssh->holds_zlib_place = ssh->door->compressed < settings->compressed_sessions;
    ssh->door->compressed += ssh->holds_zlib_place;
    const char *offer = ssh->holds_zlib_place ? "none,zlib@openssh.com" : "none";
    ssh_session session = ssh->session;
    return ssh_options_set(session, SSH_OPTIONS_COMPRESSION_C_S, "none") == SSH_OK &&
           ssh_options_set(session, SSH_OPTIONS_COMPRESSION_S_C, offer) == SSH_OK &&
           ssh_options_set(session, SSH_OPTIONS_COMPRESSION_LEVEL, &(int){ZLIB_LEVEL}) == SSH_OK &&
           ssh_options_set(session, SSH_OPTIONS_REKEY_DATA, &ssh->door->rekey_bytes) == SSH_OK;
}

/* libssh closes its descriptor whenever it likes, even while the loop watches it: it gets a copy.
 */
static bool make_session(Ssh *ssh, int fd, const Settings *settings)
{
    ssh->session = ssh_new();
    ssh->event = ssh_event_new();
    if (!ssh->session || !ssh->event) return false;
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) return false;
    if (ssh_bind_accept_fd(ssh->door->bind, ssh->session, copy) == SSH_OK)
        return choose_options(ssh, settings);
    if (ssh_get_fd(ssh->session) != copy) close(copy);
    return false;
}

bool ssh_connection_accept(SshDoor *door, Crowd *crowd, const Arrival *arrival)
{
    static const Protocol SSH = {.exchange = exchange,
                                 .send = send_data,
                                 .finish = finish,
                                 .dismiss = dismiss,
                                 .release = release,
                                 .send_reads = true};
    Ssh *ssh = calloc(1, sizeof *ssh);
    if (!ssh) return false;
    Connection *connection = &ssh->connection;
    ssh->door = door;
    if (!make_session(ssh, arrival->fd, crowd->settings) ||
        !connection_init(connection, crowd, arrival, &SSH)) {
        release(connection);
        free(ssh);
        return false;
    }
    ssh->callbacks = (struct ssh_callbacks_struct){
        .size = sizeof ssh->callbacks, .userdata = ssh, .connect_status_function = on_progress};
    ssh_set_callbacks(ssh->session, &ssh->callbacks);
    ssh_set_counters(ssh->session, &ssh->wire, &ssh->payload);
    ssh_set_blocking(ssh->session, 0);
    ssh_requests_attach(&ssh->requests, ssh->session, connection);

    /* This only starts the exchange, and a session can join an event only after it. */
    int result = ssh_handle_key_exchange(ssh->session);
    take_stock(ssh, result == SSH_ERROR ? result : ssh_event_add_session(ssh->event, ssh->session));
    connection_start(connection);
    return true;
}
