/* libwebsockets, as the reader of one connection's requests and WebSocket frames. Like libssh, it
 * runs only when the connection's socket is ready and the connection calls it, so the queues,
 * deadlines and budget are the connection's, and none of the library's timers ever fires. The
 * loop's thread only. */
#pragma once

#include <libwebsockets.h>

#include "server/net/connection.h"

enum {
    HTTP_HEAD_MAX = 16384,                  /* bytes in a request's line and headers */
    HTTP_HEAD_ROOM = HTTP_HEAD_MAX * 3 / 2, /* what the library may hold of one */
};

typedef struct HttpShelf HttpShelf;

/* The library's contexts, which the links of one listener share. A zeroed one is ready for use. */
typedef struct {
    HttpShelf *shelves;
    Buffer message; /* one on its way out, behind the room that the library needs */
} HttpContexts;

typedef struct HttpLink HttpLink;

/* One of the library's callbacks. Returning false closes its side of the link. */
typedef bool HttpListener(HttpLink *link, enum lws_callback_reasons reason, void *in, size_t size);

/* A protocol's own struct starts with this. */
struct HttpLink {
    Connection connection;
    HttpContexts *contexts;
    HttpListener *listener;
    struct lws *wsi; /* nullptr once the library has let go */
    HttpShelf *shelf;
    int fd; /* the library's copy of the socket, which it closes when it likes */
};

/* Gets ready for the first links, so that each needs only its one descriptor. It is optional. */
bool http_contexts_prepare(HttpContexts *contexts);

/* Fails when memory or descriptors have run out. */
bool http_link_open(HttpLink *link, HttpContexts *contexts, int fd, HttpListener *listener);

/* Lets the library read once, and charges the input budget. Returns about how much it read. */
size_t http_link_read(HttpLink *link);

/* Lets it go on with what it has read already; only if that is nothing does it read once more. */
void http_link_resume(HttpLink *link);

/* Lets the library send what it holds or owes. */
void http_link_flush(HttpLink *link);

/* Makes the library let go without a word to the peer. The connection's socket stays open. */
void http_link_close(HttpLink *link);

/* Call it with no link left. */
void http_contexts_free(HttpContexts *contexts);
