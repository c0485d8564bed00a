/* Cuts the bytes from a terminal into characters and control sequences, however they are split.
 * It allocates nothing, and swallows what is malformed or too long. A zeroed Parser is ready.
 * Times are microseconds. One thread. */
#pragma once

#include <stdint.h>

enum { TOKEN_PARAMS_MAX = 4, TOKEN_PARTS_MAX = 3, TOKEN_TEXT_MAX = 64 };

typedef enum {
    TOKEN_CHARACTER, /* `code`, which may be a control; every form of Enter is one CR */
    TOKEN_ALT,       /* ESC, `code` */
    TOKEN_CSI,       /* ESC [, `prefix`, `params`, `code` */
    TOKEN_SS3,       /* ESC O, `params`, `code` */
    TOKEN_DCS,       /* ESC P, `text` (its first printable bytes), ESC \ */
    TOKEN_MOUSE,     /* ESC [ M and three bytes, which are `params` with their bias taken off */
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t code;
    char prefix; /* one of "<=>?[", or 0 */
    int count;   /* of parameters, even past those that are kept */
    /* Semicolons part the parameters, and colons their parts. What is left out is 0. */
    int params[TOKEN_PARAMS_MAX][TOKEN_PARTS_MAX];
    char text[TOKEN_TEXT_MAX];
} Token;

typedef enum {
    PARSER_GROUND,
    PARSER_UTF8,
    PARSER_ESCAPE,
    PARSER_AFTER_ESCAPE, /* the Escape key was reported, but the rest of a sequence may be late */
    PARSER_SEQUENCE,
    PARSER_MOUSE,
    PARSER_STRING,
    PARSER_STRING_ESCAPE,
} ParserState;

typedef struct {
    ParserState state;
    uint64_t deadline; /* for any state but the ground */
    Token token;
    int length;     /* bytes so far of a sequence or string; bytes to come of a character */
    int part;       /* of the current parameter */
    uint32_t least; /* code point that needs this many bytes */
    bool unwanted;  /* the sequence is read only to find its end */
    bool after_return;
} Parser;

/* Where tokens go. A token is valid during the call. */
typedef struct {
    void (*take)(void *owner, const Token *token);
    void *owner;
} TokenSink;

void parser_feed(Parser *parser, uint8_t byte, uint64_t now, const TokenSink *sink);

/* When a lone ESC becomes the Escape key, or UINT64_MAX. Call parser_poll then. */
uint64_t parser_deadline(const Parser *parser);
void parser_poll(Parser *parser, uint64_t now, const TokenSink *sink);
