/* The server's side of telnet (RFC 854), with the options ECHO, SGA, BINARY, NAWS, TTYPE and
 * TIMING-MARK. No I/O, no clock and fixed memory. Input may be split anywhere. One thread at a
 * time. */
#pragma once

#include "common/base/buffer.h"
#include "common/term/hints.h"

enum { TELNET_IAC = 255, TELNET_AGREEMENTS = 7, TELNET_BODY_MAX = 80 };

typedef struct {
    /* What the client has said so far. */
    int cols, rows;
    TerminalHints hints;
    /* An interrupt waits for the timing mark that follows it, as the client discards all output
     * until the mark is answered. If none comes, the caller clears this and supplies the Ctrl-C. */
    bool holds_interrupt;

    /* The parser's own. */
    uint8_t state, verb, option;
    uint8_t agreements[TELNET_AGREEMENTS];
    bool after_return, has_size, asked_type, has_type;
    uint8_t body[TELNET_BODY_MAX];
    size_t body_size; /* counts on past what `body` holds */
} TelnetParser;

/* Appends the server's opening requests. */
void telnet_parser_start(TelnetParser *parser, Buffer *replies);

/* Moves the keys to the front of `bytes`, returns their count, and appends what the client must be
 * sent. Every form of Enter that starts with CR becomes CR alone. */
size_t telnet_parser_feed(TelnetParser *parser, uint8_t *bytes, size_t count, Buffer *replies);

/* Whether every request has its answer. A refusal is an answer. */
bool telnet_parser_is_settled(const TelnetParser *parser);
