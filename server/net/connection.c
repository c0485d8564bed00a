#include "server/net/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/endpoint.h"
#include "server/net/refusal.h"

/* How long a peer has to hang up first. Closing with its bytes unread would reset the connection,
 * and it could lose the goodbye. */
constexpr uint64_t LINGER = 2 * SECOND;

enum {
    UNSENT_MAX = 16384,             /* bytes in the kernel, which would otherwise hold megabytes */
    READ_WHILE_BLOCKED_MAX = 16384, /* bytes from a peer that takes no replies; they pile up */
    REPORT_BYTES_PER_SECOND = 1024, /* beside the input budget, for 60 cursor reports */
    INPUT_BURST_SECONDS = 8,        /* so that an ordinary paste passes at once */
};

static void serve(Connection *connection, int events);

static bool is_in(const Connection *connection, TicketPhase phase)
{
    return connection->ticket.phase == phase;
}

static bool is_closing(const Connection *connection)
{
    return is_in(connection, TICKET_LEAVING) || is_in(connection, TICKET_REFUSED);
}

static bool is_drained(const Connection *connection)
{
    return connection->output.size == 0 && connection->backlog == BACKLOG_NONE;
}

static uint64_t seconds_from_now(int seconds)
{
    return clock_now() + (uint64_t)seconds * SECOND;
}

static void on_closed(uv_handle_t *handle)
{
    Connection *connection = handle->data;
    if (--connection->open_handles > 0) return;
    Crowd *crowd = connection->crowd;
    buffer_free(&connection->input);
    buffer_free(&connection->output);
    free(connection);
    crowd->size--;
    if (crowd->shrank) crowd->shrank(crowd);
}

void connection_drop(Connection *connection)
{
    gate_move(&connection->crowd->gate, &connection->ticket, TICKET_VOID);
    connection->crowd->counters->connections--;
    uv_close((uv_handle_t *)&connection->poll, on_closed);
    uv_close((uv_handle_t *)&connection->timer, on_closed);
    if (connection->protocol->release) connection->protocol->release(connection);
    close(connection->fd);
}

static void on_poll(uv_poll_t *poll, int status, int events)
{
    Connection *connection = poll->data;
    if (status < 0) connection->failure = "hung up";
    serve(connection, events);
}

static void on_timer(uv_timer_t *timer)
{
    Connection *connection = timer->data;
    connection->timer_at = NEVER;
    serve(connection, 0);
}

static bool is_muted(const Connection *connection)
{
    return connection->paused_until && connection->protocol->send_reads;
}

static bool has_news(const Connection *connection)
{
    if (connection->failure || connection->violation) return true;
    if (is_closing(connection)) return !connection->finished && is_drained(connection);
    if (!is_in(connection, TICKET_VISITING)) return connection->ready;
    return connection->input.size || connection->resized || connection->hinted ||
           (connection->owes_room && is_drained(connection));
}

static void watch_socket(Connection *connection)
{
    bool blocked = connection->backlog == BACKLOG_SOCKET;
    if (!blocked) connection->read_while_blocked = 0;
    bool reads = !connection->input_ended && !connection->deaf && !connection->paused_until &&
                 connection->read_while_blocked < READ_WHILE_BLOCKED_MAX;
    int events = (reads ? UV_READABLE : 0) | (blocked && !is_muted(connection) ? UV_WRITABLE : 0);
    if (events != connection->watched) uv_poll_start(&connection->poll, events, on_poll);
    connection->watched = events;
}

/* Arranges the next call of serve. In a steady stream of frames this changes nothing. */
static void wait_for_more(Connection *connection)
{
    if (is_drained(connection)) {
        connection->stalls_at = NEVER;
    } else {
        connection->owes_room = connection->has_lagged = true;
        if (connection->stalls_at == NEVER)
            connection->stalls_at = seconds_from_now(connection->crowd->settings->stall_seconds);
    }
    watch_socket(connection);

    uint64_t due = MIN(MIN(connection->deadline, connection->stalls_at), connection->alarm_at);
    if (connection->paused_until) due = MIN(due, connection->paused_until);
    if (has_news(connection)) due = 0;
    if (due >= connection->timer_at) return;
    connection->timer_at = due;
    uint64_t now = clock_now();
    uv_timer_start(&connection->timer, on_timer, due > now ? (due - now) / MILLISECOND + 1 : 0, 0);
}

/* Returns how many of the bytes the protocol took. */
static size_t send_some(Connection *connection, const uint8_t *bytes, size_t count)
{
    if (connection->failure || connection->violation) return 0;
    size_t taken = connection->protocol->send(connection, bytes, count);
    if (taken) connection_progressed(connection);
    return taken;
}

void connection_queue(Connection *connection, const void *bytes, size_t count)
{
    if (count == 0 || connection->finished) return;
    bool at_once = connection->output.size == 0 && !is_muted(connection);
    size_t taken = at_once ? send_some(connection, bytes, count) : 0;
    buffer_append(&connection->output, (const uint8_t *)bytes + taken, count - taken);
    if (connection->output.failed) connection->failure = "out of memory";
}

void connection_send_buffer(Connection *connection, Buffer *buffer)
{
    if (buffer->failed) connection->failure = "out of memory";
    connection_queue(connection, buffer->bytes, buffer->size);
    buffer_free(buffer);
}

void connection_send_line(Connection *connection, const char *line)
{
    Buffer text = {};
    buffer_printf(&text, connection->visit.has_terminal ? "%s\r\n" : "%s\n", line);
    connection_send_buffer(connection, &text);
}

static void flush(Connection *connection)
{
    Buffer *output = &connection->output;
    if (output->size == 0) return;
    buffer_consume(output, send_some(connection, output->bytes, output->size));
    if (output->size == 0) buffer_free(output);
}

void connection_become(Connection *connection, const Protocol *protocol)
{
    connection->protocol = protocol;
    connection->backlog = BACKLOG_NONE;
    connection->alarm_at = NEVER;
    connection->failure = connection->violation = nullptr;
    buffer_free(&connection->output);
}

void connection_progressed(Connection *connection)
{
    connection->stalls_at = NEVER;
}

void connection_charge(Connection *connection, size_t bytes, size_t cost)
{
    uint64_t allowed =
        (uint64_t)connection->crowd->settings->input_bytes_per_second + REPORT_BYTES_PER_SECOND;
    BucketRate rate = {.count = allowed, .period = SECOND, .burst = allowed * INPUT_BURST_SECONDS};
    uint64_t now = clock_now();
    uint64_t paid_at = bucket_charge(&connection->budget, rate, cost, now);
    if (paid_at > now) connection->paused_until = paid_at;
    connection->read_while_blocked += bytes;
}

void connection_forgive_input(Connection *connection)
{
    connection->budget = (Bucket){};
}

static void finish_if_drained(Connection *connection)
{
    if (connection->finished || connection->failure || !is_drained(connection)) return;
    connection->finished = true;
    connection->protocol->finish(connection);
}

void connection_cut_short(Connection *connection)
{
    finish_if_drained(connection); /* it may have had no turn yet */
    connection_drop(connection);
}

static void begin_closing(Connection *connection, TicketPhase phase, int exit_status)
{
    Crowd *crowd = connection->crowd;
    gate_move(&crowd->gate, &connection->ticket, phase);
    connection->exit_status = exit_status;
    connection->alarm_at = NEVER;
    connection->deadline = MIN(seconds_from_now(crowd->settings->stall_seconds), crowd->ends_at);
    wait_for_more(connection);
    Ticket *surplus = gate_surplus(&crowd->gate, phase);
    if (surplus) connection_cut_short(connection_of_ticket(surplus));
}

void connection_refuse(Connection *connection, Refusal refusal, const char *cause)
{
    refusal_record(connection->crowd->counters, &connection->visit, refusal, cause);
    connection->protocol->dismiss(connection, refusal, refusal_line(refusal, cause));
    begin_closing(connection, TICKET_REFUSED, EXIT_FAILURE);
}

static void transport_write(Transport *transport, const uint8_t *bytes, size_t count)
{
    Connection *connection = CONTAINER_OF(transport, Connection, transport);
    if (!is_in(connection, TICKET_VISITING)) return;
    if (connection->protocol->write)
        connection->protocol->write(connection, bytes, count);
    else
        connection_queue(connection, bytes, count);
    wait_for_more(connection);
}

static bool transport_has_room(const Transport *transport)
{
    return is_drained(CONTAINER_OF(transport, Connection, transport));
}

static void transport_close(Transport *transport, int exit_status)
{
    Connection *connection = CONTAINER_OF(transport, Connection, transport);
    if (is_in(connection, TICKET_VISITING)) begin_closing(connection, TICKET_LEAVING, exit_status);
}

static void transport_showing(Transport *transport, const char *scene, const char *seed)
{
    Connection *connection = CONTAINER_OF(transport, Connection, transport);
    if (!is_in(connection, TICKET_VISITING) || !connection->protocol->showing) return;
    connection->protocol->showing(connection, scene, seed);
    wait_for_more(connection);
}

static void begin_visit(Connection *connection)
{
    Crowd *crowd = connection->crowd;
    Refusal refusal;
    if (is_in(connection, TICKET_ASKING) &&
        !gate_admits(&crowd->gate, connection->ticket.address, clock_now(), &refusal)) {
        connection_refuse(connection, refusal, nullptr);
        return;
    }
    if (crowd->counters->draining || gate_is_full(&crowd->gate)) {
        connection_refuse(connection, crowd->counters->draining ? REFUSED_DRAINING : REFUSED_FULL,
                          nullptr);
        return;
    }
    gate_move(&crowd->gate, &connection->ticket, TICKET_VISITING);
    connection->visit.origin = connection->ticket.address;
    connection->deadline = NEVER;
    connection->resized = connection->hinted = connection->owes_room = false;
    if (connection->protocol->begin) connection->protocol->begin(connection);
    crowd->lobby.take(crowd->lobby.owner, &connection->transport, &connection->visit);
}

static bool take_flag(bool *flag)
{
    bool was_set = *flag;
    *flag = false;
    return was_set;
}

static void pass_input(Connection *connection)
{
    if (!is_in(connection, TICKET_VISITING) || connection->input.size == 0) return;
    const Transport *transport = &connection->transport;
    Buffer input = connection->input;
    connection->input = (Buffer){};
    transport->events->input(transport->owner, input.bytes, input.size);
    buffer_free(&input);
}

/* The owner may write or close in any event, and a write may bring more news. */
static void tell_owner(Connection *connection)
{
    const Transport *transport = &connection->transport;
    const Visit *visit = &connection->visit;
    if (!is_drained(connection)) connection->owes_room = true;
    if (is_in(connection, TICKET_VISITING) && take_flag(&connection->resized))
        transport->events->resized(transport->owner, visit->cols, visit->rows);
    if (is_in(connection, TICKET_VISITING) && take_flag(&connection->hinted) &&
        transport->events->hinted)
        transport->events->hinted(transport->owner, &visit->hints);
    pass_input(connection);
    if (is_in(connection, TICKET_VISITING) && is_drained(connection) &&
        take_flag(&connection->owes_room))
        transport->events->room(transport->owner);
}

static void carry_on_closing(Connection *connection, uint64_t now)
{
    buffer_free(&connection->input);
    finish_if_drained(connection);
    /* A protocol's own last words may have to wait for room too. */
    if (connection->finished && is_drained(connection))
        connection->deadline = MIN(connection->deadline, now + LINGER);
    if (now >= connection->deadline || (connection->finished && connection->input_ended))
        connection_drop(connection);
}

static void fail(Connection *connection)
{
    if (connection->failure) pass_input(connection); /* it may have come with the hang-up */
    bool had_session = is_in(connection, TICKET_VISITING);
    const char *violation = connection->violation;
    if (violation && !is_closing(connection)) {
        connection->violation = nullptr;
        connection_refuse(connection, REFUSED_PROTOCOL, violation);
    } else {
        connection_drop(connection);
    }
    const Transport *transport = &connection->transport;
    if (had_session)
        transport->events->gone(transport->owner, violation ? violation : connection->failure);
}

static void serve(Connection *connection, int events)
{
    uint64_t now = clock_now();
    if (now >= connection->paused_until) connection->paused_until = 0;
    bool may_send = !is_muted(connection);
    if (events && !connection->failure && !connection->violation)
        connection->protocol->exchange(connection, events & UV_READABLE);
    if (now >= connection->alarm_at && !connection->spent) {
        connection->alarm_at = NEVER;
        connection->protocol->alarm(connection);
    }
    if (may_send) flush(connection);
    if (connection->protocol->carry_on) connection->protocol->carry_on(connection);
    if (connection->input.failed) connection->failure = "out of memory";
    if (now >= connection->stalls_at && !is_drained(connection)) connection->failure = "stalled";

    if (connection->failure || connection->violation)
        fail(connection);
    else if (is_closing(connection))
        carry_on_closing(connection, now);
    else if (connection->spent)
        begin_closing(connection, TICKET_REFUSED, EXIT_SUCCESS);
    else if (!is_in(connection, TICKET_VISITING) && connection->ready)
        begin_visit(connection);
    else if (now >= connection->deadline)
        connection_refuse(connection, REFUSED_PROTOCOL, nullptr);
    tell_owner(connection);
    if (!is_in(connection, TICKET_VOID)) wait_for_more(connection);
}

static void tune_socket(int fd, const Settings *settings)
{
    /* The kernel gives up on a vanished peer, whose last bytes the stall deadline cannot see. */
    int patience_ms = (int)MIN(settings->stall_seconds * INT64_C(2000), INT_MAX);
    setsockopt(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, &patience_ms, sizeof patience_ms);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_MAX}, sizeof(int));
}

void connection_set_visitor(Connection *connection, const Endpoint *visitor, uint64_t origin)
{
    endpoint_format_address(visitor, connection->visit.address, sizeof connection->visit.address);
    connection->ticket.address = origin;
    gate_move(&connection->crowd->gate, &connection->ticket, connection->ticket.phase);
}

bool connection_init(Connection *connection, Crowd *crowd, const Arrival *arrival,
                     const Protocol *protocol)
{
    static const TransportOps OPS = {.write = transport_write,
                                     .has_room = transport_has_room,
                                     .close = transport_close,
                                     .showing = transport_showing};
    *connection = (Connection){
        .transport = {.ops = &OPS},
        .crowd = crowd,
        .fd = arrival->fd,
        .visit = {.door = arrival->door},
        .protocol = protocol,
        .ticket = {.phase = TICKET_VOID},
        .open_handles = 2,
        .alarm_at = NEVER,
        .deadline = seconds_from_now(crowd->settings->handshake_seconds),
        .stalls_at = NEVER,
        .timer_at = NEVER,
    };
    connection_set_visitor(connection, &arrival->peer, arrival->origin);
    if (uv_poll_init_socket(crowd->loop, &connection->poll, arrival->fd) != 0) return false;
    uv_timer_init(crowd->loop, &connection->timer);
    connection->poll.data = connection->timer.data = connection;
    tune_socket(arrival->fd, crowd->settings);
    crowd->size++;
    crowd->counters->connections++;
    return true;
}

void connection_start(Connection *connection)
{
    Gate *gate = &connection->crowd->gate;
    gate_move(gate, &connection->ticket, TICKET_GREETING);
    wait_for_more(connection);
    for (Ticket *oldest; (oldest = gate_surplus(gate, TICKET_GREETING));)
        connection_refuse(connection_of_ticket(oldest), REFUSED_HANDSHAKES, nullptr);
}

void connection_start_asking(Connection *connection)
{
    Gate *gate = &connection->crowd->gate;
    gate_move(gate, &connection->ticket, TICKET_ASKING);
    connection->deadline = NEVER;
    wait_for_more(connection);
    for (Ticket *oldest; (oldest = gate_surplus(gate, TICKET_ASKING));)
        connection_drop(connection_of_ticket(oldest));
}

void crowd_init(Crowd *crowd, uv_loop_t *loop, const Settings *settings, Counters *counters,
                uint64_t salt)
{
    crowd->loop = loop;
    crowd->settings = settings;
    crowd->counters = counters;
    crowd->ends_at = NEVER;
    gate_init(&crowd->gate, settings, salt);
}

bool crowd_is_replying(const Crowd *crowd)
{
    for (Ticket *ticket = gate_oldest(&crowd->gate, TICKET_ASKING); ticket;
         ticket = TAILQ_NEXT(ticket, in_phase))
        if (connection_of_ticket(ticket)->deaf) return true;
    return false;
}

void crowd_disperse(Crowd *crowd)
{
    Gate *gate = &crowd->gate;
    crowd->ends_at = clock_now() + 2 * LINGER;
    for (Ticket *ticket; (ticket = gate_oldest(gate, TICKET_ASKING)) ||
                         (ticket = gate_oldest(gate, TICKET_GREETING));)
        connection_drop(connection_of_ticket(ticket));
    for (Ticket *ticket; (ticket = gate_oldest(gate, TICKET_REFUSED));)
        connection_cut_short(connection_of_ticket(ticket));
    for (Ticket *ticket = gate_oldest(gate, TICKET_LEAVING); ticket;
         ticket = TAILQ_NEXT(ticket, in_phase)) {
        Connection *connection = connection_of_ticket(ticket);
        connection->deadline = MIN(connection->deadline, crowd->ends_at);
        wait_for_more(connection);
    }
}
