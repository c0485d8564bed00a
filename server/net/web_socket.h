/* A visit over a WebSocket. docs/web.md describes its messages. The loop's thread only. */
#pragma once

#include "server/net/http_link.h"

enum { WEB_SOCKET_COMMAND_MAX = 32 }; /* bytes in a text message from the client */

/* The fields are its own, and start zeroed. */
typedef struct {
    HttpLink link;
    size_t received; /* of the message that is arriving */
    char command[WEB_SOCKET_COMMAND_MAX + 1];
    char showing[64]; /* a message that waits for room */
    bool owes_answer; /* to "ping", which a page sends since it cannot send the protocol's own */
    int refusal_code;
    char refusal_line[124]; /* all that a close frame holds */
} WebSocket;

/* Takes over a link whose handshake the library has just answered. */
void web_socket_begin(WebSocket *socket);
