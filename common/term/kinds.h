/* The terminals that we know, and what each is sent. docs/terminals.md shows the same table. */
#pragma once

#include "common/canvas/look.h"
#include "common/term/hints.h"
#include "common/term/savers.h"

typedef struct {
    const char *name; /* a constant, never the visitor's text */
    Look look;
    Savers savers;
} TerminalCaps;

typedef enum { CHARSET_UNKNOWN, CHARSET_UTF8, CHARSET_8BIT } Charset;

/* What the probe has found out. Zero is "no" or "not known". */
typedef struct {
    Charset charset;
    char attributes[32];                  /* the answer to DA2, such as "41;379;0" */
    char version[64];                     /* the answer to XTVERSION, such as "XTerm(379)" */
    bool repeats;                         /* REP repeats a block */
    bool narrow_sextants, narrow_octants; /* they take one cell */
    bool echoes_true_color;
    bool kitty_keys;
} TerminalFacts;

TerminalCaps kinds_choose(const TerminalHints *hints, const TerminalFacts *facts);

/* Whether it is safe to ask for XTVERSION and for the kitty keyboard protocol. */
bool kinds_may_ask_version(const TerminalFacts *facts);

/* Whether it is both safe and of use to ask for the pen with DECRQSS. */
bool kinds_may_ask_pen(const TerminalHints *hints, const TerminalFacts *facts);
