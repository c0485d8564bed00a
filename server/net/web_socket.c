#include "server/net/web_socket.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "server/base/clock.h"
#include "server/base/exit_status.h"
#include "server/net/web_wishes.h"

enum {
    MESSAGE_MAX = 256 * 1024, /* bytes; a long paste is one message */
    CLOSE_TRY_AGAIN_LATER = 1013,
    PING_SECONDS_MAX = 20,
};

static void take_command(WebSocket *socket)
{
    Connection *connection = &socket->link.connection;
    Size size;
    if (strcmp(socket->command, "ping") == 0) {
        socket->owes_answer = true;
        return;
    }
    if (!web_wishes_read_resize(socket->command, &size)) {
        connection->violation =
            "A text message is 'resize COLSxROWS' or 'ping'. Send keys as binary.";
        return;
    }
    connection->visit.cols = size.width;
    connection->visit.rows = size.height;
    connection->resized = true;
}

static void receive(WebSocket *socket, const char *bytes, size_t count)
{
    Connection *connection = &socket->link.connection;
    bool is_binary = lws_frame_is_binary(socket->link.wsi);
    bool ends = lws_is_final_fragment(socket->link.wsi);
    size_t at = socket->received;
    socket->received = ends ? 0 : at + count;
    if (connection->violation || socket->refusal_code) return;
    if (at + count > (is_binary ? MESSAGE_MAX : WEB_SOCKET_COMMAND_MAX)) {
        connection->violation = "A message is too long: text may have 32 bytes, and binary 256 KB.";
    } else if (is_binary) {
        buffer_append(&connection->input, bytes, count);
    } else {
        text_copy_printable(socket->command + at, sizeof socket->command - at, bytes, count);
        if (ends) take_command(socket);
    }
}

static bool on_event(HttpLink *link, enum lws_callback_reasons reason, void *in, size_t size)
{
    if (reason == LWS_CALLBACK_RECEIVE) receive((WebSocket *)link, in, size);
    /* The library has begun to close, as it does on a broken frame. It tells the client why. */
    if (reason == LWS_CALLBACK_WS_SERVER_DROP_PROTOCOL && !link->connection.finished)
        link->connection.failure = "hung up";
    return true;
}

static void note_state(HttpLink *link)
{
    Connection *connection = &link->connection;
    connection->backlog =
        link->wsi && lws_partial_buffered(link->wsi) ? BACKLOG_SOCKET : BACKLOG_NONE;
    if (link->wsi) return;
    if (connection->finished)
        connection->input_ended = true;
    else
        connection->failure = "hung up";
}

/* Returns false, and sends nothing, while an earlier message is still on its way. */
static bool send_message(HttpLink *link, const void *bytes, size_t count,
                         enum lws_write_protocol kind)
{
    if (!link->wsi || lws_partial_buffered(link->wsi)) return false;
    uint8_t *room = buffer_reserve(&link->contexts->message, LWS_PRE + count);
    if (!room) {
        buffer_free(&link->contexts->message);
        link->connection.failure = "out of memory";
        return false;
    }
    memcpy(room + LWS_PRE, bytes, count);
    if (lws_write(link->wsi, room + LWS_PRE, count, kind) < 0) link->connection.failure = "hung up";
    note_state(link);
    return true;
}

static size_t send_data(Connection *connection, const uint8_t *bytes, size_t count)
{
    return send_message((HttpLink *)connection, bytes, count, LWS_WRITE_BINARY) ? count : 0;
}

/* Any message will do, so one that is still on its way stands for the answer. */
static void answer_ping(WebSocket *socket)
{
    if (socket->owes_answer) send_message(&socket->link, "", 0, LWS_WRITE_BINARY);
    socket->owes_answer = false;
}

static void send_showing(WebSocket *socket)
{
    size_t length = strlen(socket->showing);
    if (length && send_message(&socket->link, socket->showing, length, LWS_WRITE_TEXT))
        socket->showing[0] = '\0';
}

static void tell_showing(Connection *connection, const char *scene, const char *seed)
{
    WebSocket *socket = (WebSocket *)connection;
    snprintf(socket->showing, sizeof socket->showing, "showing %s %s", scene, seed);
    send_showing(socket);
}

static void plan_ping(Connection *connection)
{
    int seconds = MIN(connection->crowd->settings->stall_seconds, PING_SECONDS_MAX);
    connection->alarm_at = clock_now() + (uint64_t)seconds * SECOND;
}

/* A still picture sends nothing, and a proxy would take the connection for dead. */
static void ping(Connection *connection)
{
    send_message((HttpLink *)connection, "", 0, LWS_WRITE_PING);
    plan_ping(connection);
}

static void exchange(Connection *connection, bool readable)
{
    HttpLink *link = (HttpLink *)connection;
    if (!readable) connection_progressed(connection); /* the socket has room again */
    /* At the input's end the library would stay to send what it holds, and the loop would spin. */
    if (readable && http_link_read(link) == 0) http_link_close(link);
    http_link_flush(link);
    note_state(link);
    if (connection->finished) return;
    send_showing((WebSocket *)connection);
    answer_ping((WebSocket *)connection);
}

static void dismiss(Connection *connection, Refusal refusal, const char *line)
{
    WebSocket *socket = (WebSocket *)connection;
    socket->refusal_code =
        refusal == REFUSED_PROTOCOL ? LWS_CLOSE_STATUS_POLICY_VIOLATION : CLOSE_TRY_AGAIN_LATER;
    text_copy_printable(socket->refusal_line, sizeof socket->refusal_line, line, strlen(line));
}

static void close_with(HttpLink *link, int code, const char *line)
{
    if (link->wsi) {
        lws_close_reason(link->wsi, (enum lws_close_status)code, (uint8_t *)line, strlen(line));
        lws_set_timeout(link->wsi, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_SYNC);
    }
    http_link_flush(link);
    note_state(link);
}

static void finish(Connection *connection)
{
    WebSocket *socket = (WebSocket *)connection;
    const Crowd *crowd = connection->crowd;
    if (socket->refusal_code)
        close_with(&socket->link, socket->refusal_code, socket->refusal_line);
    else if (crowd->ends_at != NEVER || crowd->counters->draining)
        close_with(&socket->link, LWS_CLOSE_STATUS_GOINGAWAY, "The server is stopping.");
    else
        close_with(&socket->link, LWS_CLOSE_STATUS_NORMAL,
                   connection->exit_status == STATUS_DONE ? "Thanks for visiting."
                                                          : "The visit could not go on.");
}

static void release(Connection *connection)
{
    http_link_close((HttpLink *)connection);
}

void web_socket_begin(WebSocket *socket)
{
    static const Protocol WEB_SOCKET = {.exchange = exchange,
                                        .send = send_data,
                                        .finish = finish,
                                        .alarm = ping,
                                        .begin = plan_ping,
                                        .showing = tell_showing,
                                        .dismiss = dismiss,
                                        .release = release};
    socket->link.listener = on_event;
    connection_become(&socket->link.connection, &WEB_SOCKET);
}
