#include "server/net/telnet_parser.h"

#include <arpa/telnet.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { IN_DATA, IN_COMMAND, IN_NEGOTIATION, IN_OPTION, IN_BODY, IN_BODY_COMMAND };

/* RFC 1143's states. The server never asks to turn an option off, so it needs no others. */
enum { OPTION_OFF, OPTION_ASKED, OPTION_ON };

enum { WE_ECHO, WE_SGA, WE_BINARY, THEY_NAWS, THEY_TTYPE, THEY_SGA, THEY_BINARY };

enum { CONTROL_C = 3, NO_KEY = -1, SIZE_BYTES = 4 };

/* What the server agrees to. It refuses everything else. */
static const struct {
    uint8_t consent, option;
    bool asks;
} AGREEMENTS[TELNET_AGREEMENTS] = {
    [WE_ECHO] = {WILL, TELOPT_ECHO, true},      [WE_SGA] = {WILL, TELOPT_SGA, true},
    [WE_BINARY] = {WILL, TELOPT_BINARY, true},  [THEY_NAWS] = {DO, TELOPT_NAWS, true},
    [THEY_TTYPE] = {DO, TELOPT_TTYPE, true},    [THEY_SGA] = {DO, TELOPT_SGA, false},
    [THEY_BINARY] = {DO, TELOPT_BINARY, false},
};

static void say(Buffer *replies, uint8_t verb, uint8_t option)
{
    buffer_append(replies, (uint8_t[]){IAC, verb, option}, 3);
}

void telnet_parser_start(TelnetParser *parser, Buffer *replies)
{
    *parser = (TelnetParser){.state = IN_DATA};
    for (int row = 0; row < TELNET_AGREEMENTS; row++) {
        if (!AGREEMENTS[row].asks) continue;
        parser->agreements[row] = OPTION_ASKED;
        say(replies, AGREEMENTS[row].consent, AGREEMENTS[row].option);
    }
}

static bool is_on(const TelnetParser *parser, int row)
{
    return parser->agreements[row] == OPTION_ON;
}

static void draw_conclusions(TelnetParser *parser, Buffer *replies)
{
    parser->hints.interactive = is_on(parser, WE_ECHO) && is_on(parser, WE_SGA);
    /* BusyBox sends its size only once, and refusing BINARY is what sets it apart. */
    parser->hints.sends_resizes = is_on(parser, THEY_NAWS) && is_on(parser, WE_BINARY);
    if (is_on(parser, THEY_TTYPE) && !parser->asked_type) {
        parser->asked_type = true;
        buffer_append(replies, (uint8_t[]){IAC, SB, TELOPT_TTYPE, TELQUAL_SEND, IAC, SE}, 6);
    }
}

/* Only a request for a change is answered, so no client can be drawn into a loop. */
static void negotiate(TelnetParser *parser, uint8_t option, Buffer *replies)
{
    bool ours = parser->verb == DO || parser->verb == DONT;
    bool wanted = parser->verb == DO || parser->verb == WILL;
    uint8_t consent = ours ? WILL : DO, denial = ours ? WONT : DONT;
    for (int row = 0; row < TELNET_AGREEMENTS; row++) {
        if (AGREEMENTS[row].consent != consent || AGREEMENTS[row].option != option) continue;
        if (parser->agreements[row] == (wanted ? OPTION_OFF : OPTION_ON))
            say(replies, wanted ? consent : denial, option);
        parser->agreements[row] = wanted ? OPTION_ON : OPTION_OFF;
        draw_conclusions(parser, replies);
        return;
    }
    if (wanted) say(replies, denial, option);
}

static int answer_timing_mark(TelnetParser *parser, Buffer *replies)
{
    say(replies, WILL, TELOPT_TM);
    if (!parser->holds_interrupt) return NO_KEY;
    parser->holds_interrupt = false;
    return CONTROL_C;
}

/* Four bytes are the size as it is, since BusyBox does not double a 255. */
static void read_size(TelnetParser *parser, size_t length)
{
    const uint8_t *body = parser->body;
    uint8_t size[SIZE_BYTES];
    size_t at = 0;
    for (int i = 0; i < SIZE_BYTES; i++) {
        if (at >= length) return;
        size[i] = body[at];
        at += size[i] == IAC && length > SIZE_BYTES ? 2 : 1;
    }
    if (at != length) return;
    parser->cols = size[0] << 8 | size[1];
    parser->rows = size[2] << 8 | size[3];
    parser->has_size = true;
}

static void end_body(TelnetParser *parser)
{
    size_t length = MIN(parser->body_size - 1, (size_t)TELNET_BODY_MAX); /* less the last IAC */
    parser->state = IN_DATA;
    if (parser->option == TELOPT_NAWS) read_size(parser, length);
    if (parser->option == TELOPT_TTYPE && length > 0 && parser->body[0] == TELQUAL_IS) {
        text_copy_printable(parser->hints.term, sizeof parser->hints.term,
                            (const char *)parser->body + 1, length - 1);
        parser->has_type = true;
    }
}

static void read_body(TelnetParser *parser, uint8_t byte)
{
    bool after_command = parser->state == IN_BODY_COMMAND;
    /* A height of 255 that is not doubled pairs up with the IAC that ends the body. */
    bool after_bare_size = parser->option == TELOPT_NAWS && parser->body_size == SIZE_BYTES + 1 &&
                           parser->body[SIZE_BYTES] == IAC;
    if (byte == SE && (after_command || after_bare_size)) {
        end_body(parser);
        return;
    }
    if (parser->body_size < TELNET_BODY_MAX) parser->body[parser->body_size] = byte;
    parser->body_size++;
    parser->state = byte == IAC && !after_command ? IN_BODY_COMMAND : IN_BODY;
}

static int read_key(TelnetParser *parser, uint8_t byte)
{
    bool ends_enter = parser->after_return && (byte == '\0' || byte == '\n');
    parser->after_return = byte == '\r';
    return ends_enter ? NO_KEY : byte;
}

static int read_command(TelnetParser *parser, uint8_t byte)
{
    parser->state = IN_DATA;
    parser->verb = byte;
    if (byte == IAC) return read_key(parser, byte);
    if (byte == IP) parser->holds_interrupt = true;
    if (byte == SB) parser->state = IN_OPTION;
    if (byte >= WILL) parser->state = IN_NEGOTIATION;
    return NO_KEY;
}

static int read_byte(TelnetParser *parser, uint8_t byte, Buffer *replies)
{
    switch (parser->state) {
    case IN_DATA:
        if (byte != IAC) return read_key(parser, byte);
        parser->state = IN_COMMAND;
        return NO_KEY;
    case IN_COMMAND:
        return read_command(parser, byte);
    case IN_NEGOTIATION:
        parser->state = IN_DATA;
        if (parser->verb == DO && byte == TELOPT_TM) return answer_timing_mark(parser, replies);
        negotiate(parser, byte, replies);
        return NO_KEY;
    case IN_OPTION:
        parser->state = IN_BODY;
        parser->option = byte;
        parser->body_size = 0;
        return NO_KEY;
    default:
        read_body(parser, byte);
        return NO_KEY;
    }
}

size_t telnet_parser_feed(TelnetParser *parser, uint8_t *bytes, size_t count, Buffer *replies)
{
    size_t keys = 0;
    for (size_t i = 0; i < count; i++) {
        int key = read_byte(parser, bytes[i], replies);
        if (key != NO_KEY) bytes[keys++] = (uint8_t)key;
    }
    return keys;
}

bool telnet_parser_is_settled(const TelnetParser *parser)
{
    for (int row = 0; row < TELNET_AGREEMENTS; row++)
        if (parser->agreements[row] == OPTION_ASKED) return false;
    return (parser->has_size || !is_on(parser, THEY_NAWS)) &&
           (parser->has_type || !is_on(parser, THEY_TTYPE));
}
