/* What tokens mean as keys and mouse events, in the encodings of xterm, rxvt, the Linux console and
 * the kitty keyboard protocol. A zeroed Keys is ready. One thread. */
#pragma once

#include "common/base/input.h"
#include "common/term/parser.h"

enum { KEYS_HELD_MAX = 8 };

typedef struct {
    bool releases; /* the terminal has been told to report them */
    /* Shift may change while a key is down, and its release must still name the same key. */
    struct {
        uint32_t unshifted, key;
    } held[KEYS_HELD_MAX];
    unsigned presses;
} Keys;

/* The key that types `code`, which may be a control character. */
InputEvent keys_from_character(uint32_t code);

/* Returns false if the token is no key that a scene knows. */
bool keys_decode(Keys *keys, const Token *token, InputEvent *event);
