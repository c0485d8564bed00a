/* Finds out what a terminal can do, in rounds: each asks only what the answers so far have shown to
 * be safe. A round prints a few concealed characters on the top row and erases them again.
 * A zeroed Probe is ready. One thread. */
#pragma once

#include "common/base/buffer.h"
#include "common/term/kinds.h"
#include "common/term/parser.h"

enum { PROBE_COLUMNS_MAX = 4 };

typedef enum { PROBE_BASICS, PROBE_DETAILS, PROBE_PEN, PROBE_DONE } ProbeRound;

typedef struct {
    TerminalFacts facts;
    ProbeRound round;
    bool waiting; /* the round is out */
    int tries;    /* of this round */
    int columns_asked, columns_heard;
    int columns[PROBE_COLUMNS_MAX];
} Probe;

static inline bool probe_is_due(const Probe *probe)
{
    return !probe->waiting && probe->round != PROBE_DONE;
}

/* Appends the round that is due. The caller follows it with a question of its own, and calls
 * probe_end_round when that is answered, since a terminal skips what it does not know. */
void probe_ask(Probe *probe, Buffer *out);
void probe_end_round(Probe *probe, const TerminalHints *hints);

/* A cursor report from the top row, while the round is out. */
void probe_take_column(Probe *probe, int column);

/* Returns false if the token is not the answer to a query. */
bool probe_take_answer(Probe *probe, const Token *token);
