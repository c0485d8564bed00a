#include "common/term/parser.h"

#include "common/base/text.h"
#include "common/term/patience.h"

enum {
    LONE_ESCAPE_US = 100000,
    SEQUENCE_US = 1000000, /* a lost packet may hold up the rest of a sequence for this long */
    SEQUENCE_BYTES_MAX = 64,
    PARAM_MAX = 9999999,
    MOUSE_BIAS = 32,
};

enum { BEL = 0x07, ESC = 0x1B, DEL = 0x7F, C1_CSI = 0x9B };

typedef struct {
    Parser *parser;
    uint64_t now;
    const TokenSink *sink;
} Step;

/* Returns false to have the byte read again, in the state that it has left the parser in. */
typedef bool StateRule(const Step *step, uint8_t byte);

static void emit_code(const TokenSink *sink, TokenKind kind, uint32_t code)
{
    sink->take(sink->owner, &(Token){.kind = kind, .code = code});
}

static bool finish(const Step *step)
{
    Parser *parser = step->parser;
    parser->state = PARSER_GROUND;
    if (!parser->unwanted) step->sink->take(step->sink->owner, &parser->token);
    return true;
}

static bool abandon(const Step *step)
{
    step->parser->state = PARSER_GROUND;
    return false;
}

static bool begin(const Step *step, ParserState state, TokenKind kind)
{
    *step->parser = (Parser){
        .state = state,
        .deadline = step->now + (state == PARSER_ESCAPE ? LONE_ESCAPE_US : SEQUENCE_US),
        .token.kind = kind,
    };
    return true;
}

static bool begin_utf8(const Step *step, uint8_t byte)
{
    static const uint32_t LEAST[] = {[1] = 0xA0, [2] = 0x800, [3] = 0x10000};
    if (byte < 0xC2 || byte > 0xF4) return true;
    Parser *parser = step->parser;
    begin(step, PARSER_UTF8, TOKEN_CHARACTER);
    parser->length = byte < 0xE0 ? 1 : byte < 0xF0 ? 2 : 3;
    parser->least = LEAST[parser->length];
    parser->token.code = byte & (0x3Fu >> parser->length);
    return true;
}

static bool in_ground(const Step *step, uint8_t byte)
{
    bool ends_enter = step->parser->after_return && byte == '\n';
    step->parser->after_return = byte == '\r';
    if (byte == ESC) return begin(step, PARSER_ESCAPE, TOKEN_ALT);
    if (byte == C1_CSI) return begin(step, PARSER_SEQUENCE, TOKEN_CSI);
    if (byte > DEL) return begin_utf8(step, byte);
    if (byte && !ends_enter) emit_code(step->sink, TOKEN_CHARACTER, byte == '\n' ? '\r' : byte);
    return true;
}

static bool in_utf8(const Step *step, uint8_t byte)
{
    Parser *parser = step->parser;
    if ((byte & 0xC0) != 0x80) return abandon(step);
    uint32_t code = parser->token.code = parser->token.code << 6 | (byte & 0x3F);
    if (--parser->length) return true;
    parser->unwanted = code < parser->least || code > 0x10FFFF || (code >> 11) == (0xD800 >> 11);
    return finish(step);
}

static bool in_escape(const Step *step, uint8_t byte)
{
    switch (byte) {
    case '[':
        return begin(step, PARSER_SEQUENCE, TOKEN_CSI);
    case 'O':
        return begin(step, PARSER_SEQUENCE, TOKEN_SS3);
    case 'P':
    case ']':
    case 'X':
    case '^':
    case '_':
        begin(step, PARSER_STRING, TOKEN_DCS);
        step->parser->unwanted = byte != 'P';
        return true;
    case '\\': /* the end of a string that was given up */
        step->parser->state = PARSER_GROUND;
        return true;
    default:
        break;
    }
    if (!text_is_printable(byte)) {
        emit_code(step->sink, TOKEN_CHARACTER, ESC);
        return abandon(step);
    }
    step->parser->token.code = byte;
    return finish(step);
}

static bool after_escape(const Step *step, uint8_t byte)
{
    return byte == '[' ? begin(step, PARSER_SEQUENCE, TOKEN_CSI) : abandon(step);
}

static void take_parameter_byte(Parser *parser, uint8_t byte)
{
    Token *token = &parser->token;
    token->count = MAX(token->count, 1);
    if (byte == ';') {
        token->count++;
        parser->part = 0;
    } else if (byte == ':') {
        parser->part++;
    } else if (token->count <= TOKEN_PARAMS_MAX && parser->part < TOKEN_PARTS_MAX) {
        int *value = &token->params[token->count - 1][parser->part];
        *value = MIN(*value * 10 + (byte - '0'), PARAM_MAX);
    }
}

static bool in_sequence(const Step *step, uint8_t byte)
{
    Parser *parser = step->parser;
    Token *token = &parser->token;
    if (!text_is_printable(byte)) return abandon(step);
    parser->deadline = patience_extend(parser->deadline, SEQUENCE_US, step->now);

    bool first = parser->length == 0 && token->kind == TOKEN_CSI;
    if (parser->length < SEQUENCE_BYTES_MAX)
        parser->length++;
    else
        parser->unwanted = true;

    if (first && byte == 'M') return begin(step, PARSER_MOUSE, TOKEN_MOUSE);
    /* The Linux console's function keys have a second bracket, and rxvt ends keys with '$'. */
    if (first && (byte == '[' || (byte >= '<' && byte <= '?'))) {
        token->prefix = (char)byte;
    } else if (byte >= '@' || (byte == '$' && !token->prefix && token->count == 1)) {
        token->code = byte;
        return finish(step);
    } else if (byte < '0' || byte > ';') {
        parser->unwanted = true;
    } else if (!parser->unwanted) {
        take_parameter_byte(parser, byte);
    }
    return true;
}

static bool in_mouse(const Step *step, uint8_t byte)
{
    Token *token = &step->parser->token;
    if (byte && byte < MOUSE_BIAS) return abandon(step);
    step->parser->unwanted |= byte == 0; /* a place too far out for one byte */
    token->params[token->count++][0] = byte - MOUSE_BIAS;
    return token->count < 3 || finish(step);
}

static bool in_string(const Step *step, uint8_t byte)
{
    Parser *parser = step->parser;
    parser->deadline = patience_extend(parser->deadline, SEQUENCE_US, step->now);
    if (byte == BEL) return finish(step);
    if (byte == ESC)
        parser->state = PARSER_STRING_ESCAPE;
    else if (byte < '\b' || (byte > '\r' && byte < ' '))
        return abandon(step);
    else if (text_is_printable(byte) && parser->length < TOKEN_TEXT_MAX - 1)
        parser->token.text[parser->length++] = (char)byte;
    return true;
}

static bool in_string_escape(const Step *step, uint8_t byte)
{
    if (byte == '\\') return finish(step);
    begin(step, PARSER_ESCAPE, TOKEN_ALT);
    return false;
}

static StateRule *const RULES[] = {
    [PARSER_GROUND] = in_ground,     [PARSER_UTF8] = in_utf8,
    [PARSER_ESCAPE] = in_escape,     [PARSER_AFTER_ESCAPE] = after_escape,
    [PARSER_SEQUENCE] = in_sequence, [PARSER_MOUSE] = in_mouse,
    [PARSER_STRING] = in_string,     [PARSER_STRING_ESCAPE] = in_string_escape,
};

void parser_feed(Parser *parser, uint8_t byte, uint64_t now, const TokenSink *sink)
{
    parser_poll(parser, now, sink);
    Step step = {.parser = parser, .now = now, .sink = sink};
    while (!RULES[parser->state](&step, byte)) continue;
}

uint64_t parser_deadline(const Parser *parser)
{
    return parser->state == PARSER_ESCAPE ? parser->deadline : UINT64_MAX;
}

void parser_poll(Parser *parser, uint64_t now, const TokenSink *sink)
{
    if (now >= parser_deadline(parser)) {
        parser->state = PARSER_AFTER_ESCAPE;
        parser->deadline += SEQUENCE_US;
        emit_code(sink, TOKEN_CHARACTER, ESC);
    }
    if (now >= parser->deadline) parser->state = PARSER_GROUND;
}
