/* A connection that asks for things over HTTP, one request at a time, until it ends or a request
 * makes it a visit. The loop's thread only. */
#pragma once

#include "server/net/http_reply.h"
#include "server/net/http_request.h"
#include "server/net/web_socket.h"

typedef struct HttpConnection HttpConnection;

/* What a listener serves. It must outlive its connections; then free its contexts. */
typedef struct HttpSite {
    /* Gets each GET and HEAD that is within the limits, and must answer it, put it off, begin a
     * visit or refuse. */
    void (*handle)(HttpConnection *http, const HttpRequest *request);
    /* Whether to accept a WebSocket's handshake, before `handle`. nullptr accepts none. */
    bool (*upgrades)(const HttpConnection *http, const HttpRequest *request);
    bool is_on_loopback; /* its listener is */
    HttpContexts contexts;
} HttpSite;

struct HttpConnection {
    union {
        Connection connection;
        HttpLink link;
        WebSocket socket;
    };
    HttpSite *site;
    bool is_websocket, is_head;
    bool keeps_alive; /* a site may clear it before it answers */
    uint64_t asked_at;
    Endpoint peer; /* as a PROXY header names it, but not as a request does */

    /* The rest is its own. */
    uint64_t peer_origin;
    HttpRequest *request; /* while the library reads */
    bool has_request, is_answered;
    size_t head_size;
    HttpStatus refusal_status;
    void (*retry)(HttpConnection *http); /* nullptr unless this request was put off */
    const uint8_t *rest;                 /* of a constant body */
    size_t rest_size;
};

/* Takes the socket if it succeeds. */
bool http_accept(HttpSite *site, Crowd *crowd, const Arrival *arrival);

/* For a zeroed HttpConnection that is refused in place of being accepted. */
extern const Protocol HTTP_UNGREETED;

void http_answer(HttpConnection *http, const HttpReply *reply);

/* Answers with one line, in which only printable ASCII survives. A WebSocket is closed with it. */
void http_answer_line(HttpConnection *http, HttpStatus status, const char *line);

/* For a request that broke a guard: also counts and logs it, and ends the connection. */
void http_refuse(HttpConnection *http, HttpStatus status, const char *line);

/* Calls `retry` in a moment, which then has the duties of `handle`. */
void http_put_off(HttpConnection *http, void (*retry)(HttpConnection *http));

/* Asks the gate for a session for the connection's `visit`: over the WebSocket if it is one, and
 * otherwise as an endless reply. A HEAD only gets the headers of that. */
void http_begin_visit(HttpConnection *http);

/* The reply of /healthz. */
void http_answer_health(HttpConnection *http, const Counters *counters);
