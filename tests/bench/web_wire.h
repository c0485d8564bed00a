/* A client's half of HTTP and WebSocket, as far as the load generator needs them. A zeroed WebWire
 * is ready for the server's answer. */
#pragma once

#include "common/base/buffer.h"

#define WEBSOCKET_HEADERS                                                                          \
    "Host: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"                             \
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dHR5c2NhcGUgYmVuY2ghIQ==\r\n\r\n"

enum { WEB_BINARY = 2, WEB_CLOSE = 8, WEB_PING = 9, WEB_PONG = 10, WEB_HEADER_MAX = 10 };

typedef struct {
    uint32_t recent; /* the last four bytes of the answer's head */
    bool is_open;    /* the head has ended */
    uint8_t header[WEB_HEADER_MAX];
    int header_size, opcode, message_opcode;
    uint64_t left; /* of this frame's payload */
} WebWire;

/* A run of payload, which may be empty. */
typedef struct {
    int opcode; /* 0 if no frame has been reached */
    const uint8_t *bytes;
    size_t count;
} WebPiece;

/* `command` is "SCENE [SEED]". Without `term` it asks for a one-way stream, as curl does. */
void web_wire_request(Buffer *out, const char *command, int cols, int rows, const char *term);

/* These two advance `*at`, to `end` at most. */
void web_wire_skip_head(WebWire *wire, const uint8_t **at, const uint8_t *end);
WebPiece web_wire_read(WebWire *wire, const uint8_t **at, const uint8_t *end);

void web_wire_append(Buffer *out, int opcode, const uint8_t *bytes, size_t count);
