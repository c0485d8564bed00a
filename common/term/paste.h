/* Keeps pasted text from being taken as keys. A paste is known by its brackets, or else by more
 * different characters in one run than fingers can type. Keys that a slow link has bunched are
 * few, or repeat, or have sequences between them, and they pass. So does Ctrl-C, always.
 * A zeroed Paste is ready once its sink is set. Times are microseconds. One thread. */
#pragma once

#include "common/term/parser.h"

enum { PASTE_RUN_MAX = 128 };

typedef struct {
    TokenSink keys; /* takes all that is not pasted */

    bool bracketed;
    uint64_t swallow_until;

    /* The current run of characters. Those that came in this read are held back. */
    uint64_t run_at;
    int run_length, run_changes;
    uint32_t last;
    int held_count;
    uint32_t held[PASTE_RUN_MAX];
} Paste;

void paste_take(Paste *paste, const Token *token, uint64_t now);

/* Passes on what is held back. Call it after each read. */
void paste_flush(Paste *paste);

/* Something that is not text has come, so the characters around it were typed apart. */
void paste_end_run(Paste *paste);
