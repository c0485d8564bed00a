#include "server/net/http_connection.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/text.h"
#include "server/base/clock.h"
#include "server/net/forwarded.h"
#include "server/net/plain.h"
#include "server/net/web_stream.h"

constexpr uint64_t RETRY_WAIT = 20 * MILLISECOND;

static const HttpReply STREAM_REPLY = {
    .status = HTTP_OK, .content_type = HTTP_PLAIN_TEXT, .is_endless = true};

static void send_rest(HttpConnection *http)
{
    Connection *connection = &http->connection;
    if (http->rest_size == 0 || connection->output.size) return;
    size_t sent = plain_send(connection, http->rest, http->rest_size);
    if (sent) connection_progressed(connection);
    http->rest += sent;
    http->rest_size -= sent;
}

/* The connection is not drained, and so watches the socket, until the whole body has left. */
static size_t send_data(Connection *connection, const uint8_t *bytes, size_t count)
{
    size_t sent = plain_send(connection, bytes, count);
    if (((HttpConnection *)connection)->rest_size) connection->backlog = BACKLOG_SOCKET;
    return sent;
}

void http_answer(HttpConnection *http, const HttpReply *reply)
{
    Connection *connection = &http->connection;
    bool has_body = !http->is_head && reply->status != HTTP_NOT_MODIFIED;
    if (has_body)
        gate_charge_reply(&connection->crowd->gate, connection->ticket.address, reply->size,
                          clock_now());
    Buffer out = {};
    http_reply_print_head(&out, reply, http->keeps_alive);
    if (has_body && !reply->is_constant) buffer_append(&out, reply->body, reply->size);
    connection_send_buffer(connection, &out);
    http->is_answered = true;
    if (!has_body || !reply->is_constant) return;
    http->rest = reply->body;
    http->rest_size = reply->size;
    send_rest(http);
}

void http_answer_line(HttpConnection *http, HttpStatus status, const char *line)
{
    char text[sizeof(Error) + 1];
    text_copy_printable(text, sizeof text - 1, line, strlen(line));
    if (http->is_websocket) {
        connection_refuse(&http->connection, REFUSED_PROTOCOL, text);
        return;
    }
    size_t length = strlen(text);
    text[length++] = '\n';
    http_answer(
        http, &(HttpReply){
                  .status = status, .content_type = HTTP_PLAIN_TEXT, .body = text, .size = length});
}

void http_refuse(HttpConnection *http, HttpStatus status, const char *line)
{
    http->refusal_status = status;
    connection_refuse(&http->connection, REFUSED_PROTOCOL, line);
}

void http_answer_health(HttpConnection *http, const Counters *counters)
{
    if (counters->draining)
        http_answer_line(http, HTTP_UNAVAILABLE, "draining");
    else
        http_answer_line(http, HTTP_OK, "ok");
}

void http_put_off(HttpConnection *http, void (*retry)(HttpConnection *http))
{
    http->retry = retry;
    http->connection.alarm_at = clock_now() + RETRY_WAIT;
}

void http_begin_visit(HttpConnection *http)
{
    if (http->is_head)
        http_answer(http, &STREAM_REPLY);
    else
        http->connection.ready = true;
}

/* A stream's client has nothing more to say, so the library's part is over. */
static void begin_stream(Connection *connection)
{
    http_link_close((HttpLink *)connection);
    connection_become(connection, &WEB_STREAM_PROTOCOL);
    connection->deaf = false;
    Buffer head = {};
    http_reply_print_head(&head, &STREAM_REPLY, false);
    connection_send_buffer(connection, &head);
}

static void take_request(HttpConnection *http, HttpRequest *request)
{
    http_request_read(request, http->link.wsi);
    http->has_request = true;
    http->is_head = request->method == HTTP_HEAD;
    http->keeps_alive = request->keeps_alive;
}

static bool is_in_bounds(const HttpRequest *request)
{
    return request->has_version && request->url_size <= HTTP_URL_MAX && !request->has_body;
}

/* The library may wait for a body, so it is told to close, and the reply has to leave first. */
static bool rejects(HttpConnection *http, const HttpRequest *request)
{
    if (request->method != HTTP_OTHER_METHOD && request->has_version && !request->has_body)
        return false;
    http->keeps_alive = false;
    if (request->method == HTTP_OTHER_METHOD)
        http_answer_line(http, HTTP_BAD_METHOD, "only GET and HEAD work here");
    else if (!request->has_version)
        http_answer_line(http, HTTP_BAD_REQUEST,
                         "the URL has a line break in it, or the request is not HTTP/1.0 or 1.1");
    else
        http_answer_line(http, HTTP_BAD_REQUEST, "a request here has no body");
    return true;
}

static bool on_event(HttpLink *link, enum lws_callback_reasons reason, void *in, size_t)
{
    HttpConnection *http = (HttpConnection *)link;
    HttpRequest *request = http->request;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        /* The library has answered any other upgrade itself, and may have freed the headers, into
         * which `in` points. */
        if (!lws_hdr_total_length(link->wsi, WSI_TOKEN_UPGRADE) ||
            (strcasecmp(in, "websocket") != 0 && strcasecmp(in, "h2c") != 0))
            return false;
        take_request(http, request);
        /* With no protocol named, the library goes on as for an ordinary request. */
        if (!request->wants_websocket || !is_in_bounds(request) || !http->site->upgrades ||
            !http->site->upgrades(http, request))
            *(char *)in = '\0';
    } else if (reason == LWS_CALLBACK_ESTABLISHED) {
        http->is_websocket = true;
        web_socket_begin(&http->socket);
    } else if (reason == LWS_CALLBACK_HTTP) {
        if (!http->has_request) take_request(http, request);
        return !rejects(http, request);
    }
    return reason != LWS_CALLBACK_RAW_ADOPT; /* which is what CONNECT leads to */
}

static bool is_from_proxy(const HttpConnection *http)
{
    return networks_contain(&http->connection.crowd->settings->forwarded_from, &http->peer);
}

/* On a proxy's connection, each request has a visitor of its own. */
static void identify_visitor(HttpConnection *http, const HttpRequest *request)
{
    const Networks *proxies = &http->connection.crowd->settings->forwarded_from;
    Endpoint visitor = forwarded_visitor(proxies, &http->peer, request->forwarded_for);
    uint64_t origin = !is_from_proxy(http)                  ? http->peer_origin
                      : networks_contain(proxies, &visitor) ? GATE_UNLIMITED
                                                            : gate_address(&visitor);
    connection_set_visitor(&http->connection, &visitor, origin);
}

static void dispatch(HttpConnection *http, const HttpRequest *request)
{
    Connection *connection = &http->connection;
    connection->alarm_at = NEVER;
    connection->deaf = !http->is_websocket;
    if (http->is_answered) return;
    http->asked_at = clock_now();
    identify_visitor(http, request);
    if (!gate_admits_request(&connection->crowd->gate, connection->ticket.address, http->asked_at))
        connection_refuse(connection, REFUSED_CONNECT_RATE, nullptr);
    else if (request->url_size > HTTP_URL_MAX)
        http_answer_line(http, HTTP_URL_TOO_LONG, "a URL may have 2048 bytes at most");
    else
        http->site->handle(http, request);
}

static void read_request(HttpConnection *http, bool resumes)
{
    HttpRequest request;
    http->request = &request;
    if (resumes)
        http_link_resume(&http->link);
    else
        http->head_size += http_link_read(&http->link);
    http->request = nullptr;
    if (http->is_answered || (http->has_request && http->link.wsi))
        dispatch(http, &request);
    else if (!http->link.wsi)
        http->connection.spent = true; /* by a hang-up, or bytes that are no HTTP */
    else if (http->head_size > HTTP_HEAD_MAX)
        http_refuse(http, HTTP_HEAD_TOO_LARGE, "a request's headers may have 16 KB at most");
}

static void await_request(HttpConnection *http)
{
    Connection *connection = &http->connection;
    http->retry = nullptr;
    http->has_request = http->is_answered = http->is_head = connection->deaf = false;
    http->head_size = 0;
    connection->alarm_at =
        clock_now() + (uint64_t)connection->crowd->settings->handshake_seconds * SECOND;
    connection_start_asking(connection);
}

static bool has_replied(const HttpConnection *http)
{
    const Connection *connection = &http->connection;
    return http->is_answered && http->rest_size == 0 && connection->output.size == 0;
}

/* The library writes some replies itself and shuts the socket as it closes, so it must not get a
 * request before the socket can take a short reply at once. */
static bool finds_room(Connection *connection)
{
    bool has_room = poll(&(struct pollfd){.fd = connection->fd, .events = POLLOUT}, 1, 0) > 0;
    connection->backlog = has_room ? BACKLOG_NONE : BACKLOG_SOCKET;
    return has_room;
}

/* Once a reply has left, goes on to the next request, which the library may hold already. */
static void carry_on(Connection *connection)
{
    HttpConnection *http = (HttpConnection *)connection;
    while (has_replied(http) && connection->ticket.phase == TICKET_ASKING && !connection->failure &&
           finds_room(connection) && !connection->paused_until) {
        if (!http->keeps_alive || !http->link.wsi ||
            lws_http_transaction_completed(http->link.wsi)) {
            connection->spent = true;
            return;
        }
        await_request(http);
        read_request(http, true);
    }
}

static void exchange(Connection *connection, bool readable)
{
    HttpConnection *http = (HttpConnection *)connection;
    send_rest(http);
    if (!readable || http->has_request) return;
    /* Or a proxy's visitor would wait for what those before it had sent. */
    if (http->head_size == 0 && is_from_proxy(http)) connection_forgive_input(connection);
    read_request(http, false);
}

static void on_alarm(Connection *connection)
{
    HttpConnection *http = (HttpConnection *)connection;
    if (http->retry)
        http->retry(http);
    else if (http->head_size)
        http_refuse(http, HTTP_TOO_SLOW, "the request took too long to arrive");
    else
        connection->spent = true;
}

static void release(Connection *connection)
{
    http_link_close((HttpLink *)connection);
}

static HttpStatus status_of(const HttpConnection *http, Refusal refusal)
{
    if (refusal == REFUSED_PROTOCOL) return http->refusal_status;
    if (refusal == REFUSED_ADDRESS || refusal == REFUSED_CONNECT_RATE) return HTTP_TOO_MANY;
    return refusal == REFUSED_PROXY ? HTTP_BAD_REQUEST : HTTP_UNAVAILABLE;
}

static void dismiss(Connection *connection, Refusal refusal, const char *line)
{
    HttpConnection *http = (HttpConnection *)connection;
    http->keeps_alive = false;
    http_answer_line(http, status_of(http, refusal), line);
}

const Protocol HTTP_UNGREETED = {PLAIN_FIELDS, .dismiss = dismiss};

/* What the client still sends is read and discarded, so that it cannot reset the connection. */
static void finish(Connection *connection)
{
    release(connection);
    connection_become(connection, &PLAIN_PROTOCOL);
    connection->deaf = false;
    plain_finish(connection);
}

bool http_accept(HttpSite *site, Crowd *crowd, const Arrival *arrival)
{
    static const Protocol HTTP = {.exchange = exchange,
                                  .send = send_data,
                                  .finish = finish,
                                  .begin = begin_stream,
                                  .alarm = on_alarm,
                                  .carry_on = carry_on,
                                  .dismiss = dismiss,
                                  .release = release};
    HttpConnection *http = calloc(1, sizeof *http);
    if (!http) return false;
    if (!http_link_open(&http->link, &site->contexts, arrival->fd, on_event) ||
        !connection_init(&http->connection, crowd, arrival, &HTTP)) {
        http_link_close(&http->link);
        free(http);
        return false;
    }
    http->site = site;
    http->peer = arrival->peer;
    http->peer_origin = arrival->origin;
    await_request(http);
    return true;
}
