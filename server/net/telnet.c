#include "server/net/telnet.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/net/plain.h"
#include "server/net/telnet_parser.h"

/* A visit begins without the missing answers after this and two round trips, which is how long the
 * terminal type takes. */
constexpr uint64_t ANSWER_WAIT = 200 * MILLISECOND;
constexpr uint64_t ROUND_TRIP_MAX = 400 * MILLISECOND;
constexpr uint64_t RELAYED_ROUND_TRIP = 150 * MILLISECOND; /* a guess that covers an ocean */
constexpr uint64_t TIMING_MARK_WAIT = 100 * MILLISECOND;

typedef struct {
    Connection connection;
    TelnetParser parser;
} Telnet;

static void update_visit(Connection *connection, const TelnetParser *parser)
{
    Visit *visit = &connection->visit;
    const TerminalHints *hints = &parser->hints;
    connection->resized |= visit->cols != parser->cols || visit->rows != parser->rows;
    connection->hinted |= visit->hints.interactive != hints->interactive ||
                          visit->hints.sends_resizes != hints->sends_resizes ||
                          strcmp(visit->hints.term, hints->term) != 0;
    visit->cols = parser->cols;
    visit->rows = parser->rows;
    visit->hints = *hints;
}

static void exchange(Connection *connection, bool readable)
{
    if (!readable) return;
    TelnetParser *parser = &((Telnet *)connection)->parser;
    uint8_t bytes[PLAIN_READ_SIZE];
    Buffer replies = {};
    size_t keys = telnet_parser_feed(parser, bytes, plain_read(connection, bytes), &replies);
    buffer_append(&connection->input, bytes, keys);
    connection_send_buffer(connection, &replies);
    update_visit(connection, parser);

    if (telnet_parser_is_settled(parser)) connection->ready = true;
    if (parser->holds_interrupt && connection->alarm_at == NEVER)
        connection->alarm_at = clock_now() + TIMING_MARK_WAIT;
    /* `nc </dev/null` ends its input and goes on watching. A telnet client never does. */
    if (connection->input_ended && parser->hints.interactive) connection->failure = "hung up";
}

static bool was_reset(int fd)
{
    int cause = 0;
    getsockopt(fd, SOL_SOCKET, SO_ERROR, &cause, &(socklen_t){sizeof cause});
    return cause != 0;
}

static void stop_waiting(Connection *connection)
{
    TelnetParser *parser = &((Telnet *)connection)->parser;
    /* After the loop was held up, its timers run before it reads what came in good time. */
    exchange(connection, !connection->ready);
    /* A port scanner has left by now, and its kernel has rejected the greeting. */
    if (connection->input_ended && was_reset(connection->fd)) connection->failure = "hung up";
    connection->ready = true;
    if (parser->holds_interrupt) buffer_append_text(&connection->input, "\3");
    parser->holds_interrupt = false;
}

static void write_escaped(Connection *connection, const uint8_t *bytes, size_t count)
{
    for (const uint8_t *iac; count && (iac = memchr(bytes, TELNET_IAC, count));) {
        size_t length = (size_t)(iac - bytes) + 1;
        connection_queue(connection, bytes, length);
        connection_queue(connection, iac, 1);
        bytes += length;
        count -= length;
    }
    connection_queue(connection, bytes, count);
}

/* As the kernel timed it while connecting, unless that was only as far as a balancer. */
static uint64_t round_trip_of(const Arrival *arrival)
{
    if (arrival->is_relayed) return RELAYED_ROUND_TRIP;
    struct tcp_info info = {};
    getsockopt(arrival->fd, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return MIN(info.tcpi_rtt, ROUND_TRIP_MAX);
}

static void say_line(Connection *connection, Refusal, const char *line)
{
    connection->visit.has_terminal = true;
    connection_send_line(connection, line);
}

const Protocol TELNET_UNGREETED = {PLAIN_FIELDS, .dismiss = say_line};

/* First wipes out the greeting's requests, which nc shows as garbage. */
static void dismiss(Connection *connection, Refusal refusal, const char *line)
{
    static const char WIPE[] = "\r\33[K";
    connection_queue(connection, WIPE, strlen(WIPE));
    say_line(connection, refusal, line);
}

bool telnet_accept(Crowd *crowd, const Arrival *arrival)
{
    static const Protocol TELNET = {.exchange = exchange,
                                    .send = plain_send,
                                    .finish = plain_finish,
                                    .dismiss = dismiss,
                                    .write = write_escaped,
                                    .alarm = stop_waiting};
    Telnet *telnet = calloc(1, sizeof *telnet);
    if (!telnet || !connection_init(&telnet->connection, crowd, arrival, &TELNET)) {
        free(telnet);
        return false;
    }
    Connection *connection = &telnet->connection;

    /* Telnet's Synch marks a byte as urgent, and the parser must still see it. */
    setsockopt(arrival->fd, SOL_SOCKET, SO_OOBINLINE, &(int){1}, sizeof(int));
    connection->visit.has_terminal = true;
    connection->alarm_at = clock_now() + ANSWER_WAIT + 2 * round_trip_of(arrival);
    Buffer greeting = {};
    telnet_parser_start(&telnet->parser, &greeting);
    connection_send_buffer(connection, &greeting);
    connection_start(connection);
    return true;
}
