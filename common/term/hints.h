/* What a client says about its terminal before any query. Strings are printable ASCII, and empty
 * when unknown. */
#pragma once

#include "common/canvas/look.h"

typedef struct {
    char term[64];      /* TERM or the telnet terminal type, in any letter case */
    char colorterm[16]; /* COLORTERM */
    char locale[32];    /* LC_ALL, LC_CTYPE or LANG */
    bool no_color;      /* NO_COLOR is set and not empty */
    bool interactive;   /* keys arrive one by one and are not echoed, so queries are safe */
    bool sends_resizes; /* the transport can be trusted to report every change of size */
    bool only_watches;  /* as curl does: it sends nothing, and may stop reading at any byte */

    bool names_colors, names_glyphs; /* the visitor chose that part of `look` */
    Look look;
} TerminalHints;
