#include "common/term/probe.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"

enum { TRIES_MAX = 3, REPEATED_CELLS = 4 };

#define ASK_COLUMN "\033[6n"
#define ASK_ATTRIBUTES "\033[>c"
#define ASK_VERSION_AND_KEYS "\033[>0q\033[?u"
#define ASK_PEN "\033[48;2;1;2;3m\033P$qm\033\\"

/* A block would not do here: its bytes are controls in Latin-1, and it would pass by chance. */
#define TWO_BYTE_LETTER "\u00E9"
#define REPEATED_BLOCK "\u2580\033[3b"
#define SEXTANT "\U0001FB00"
#define OCTANT "\U0001CD00"

static void measure(Probe *probe, const char *text, Buffer *out)
{
    buffer_append_text(out, text);
    buffer_append_text(out, ASK_COLUMN);
    probe->columns_asked++;
}

/* The cells that measurement number `index` moved the cursor by. */
static int width(const Probe *probe, int index)
{
    return probe->columns[index] - (index ? probe->columns[index - 1] : 1);
}

void probe_ask(Probe *probe, Buffer *out)
{
    probe->waiting = true;
    probe->tries++;
    probe->columns_asked = probe->columns_heard = 0;

    /* Through nc a terminal sees telnet's own bytes, which may end like the start of a character.
     * tmux would take the next letter for its rest, unless a control comes between. */
    buffer_append_text(out, "\r\033[H\033[0;8m");
    if (probe->round == PROBE_BASICS) {
        measure(probe, TWO_BYTE_LETTER, out);
        buffer_append_text(out, ASK_ATTRIBUTES);
    } else if (probe->round == PROBE_DETAILS) {
        if (probe->facts.charset == CHARSET_UTF8) {
            measure(probe, REPEATED_BLOCK, out);
            measure(probe, SEXTANT, out);
            measure(probe, OCTANT, out);
        }
        measure(probe, kinds_may_ask_version(&probe->facts) ? ASK_VERSION_AND_KEYS : "", out);
    } else {
        buffer_append_text(out, ASK_PEN);
    }
    /* Erasing up to the cursor also takes any query that was printed instead of obeyed. */
    buffer_append_text(out, "\033[0m\033[1K");
}

void probe_take_column(Probe *probe, int column)
{
    if (probe->columns_heard < PROBE_COLUMNS_MAX) probe->columns[probe->columns_heard] = column;
    if (probe->columns_heard <= PROBE_COLUMNS_MAX) probe->columns_heard++;
}

static ProbeRound conclude(Probe *probe, const TerminalHints *hints)
{
    TerminalFacts *facts = &probe->facts;
    if (probe->round == PROBE_BASICS) {
        facts->charset = width(probe, 0) == 1 ? CHARSET_UTF8 : CHARSET_8BIT;
        return PROBE_DETAILS;
    }
    if (probe->round == PROBE_PEN) return PROBE_DONE;
    if (facts->charset == CHARSET_UTF8) {
        facts->repeats = width(probe, 0) == REPEATED_CELLS;
        facts->narrow_sextants = width(probe, 1) == 1;
        facts->narrow_octants = width(probe, 2) == 1;
    }
    bool printed_a_query = width(probe, probe->columns_asked - 1) != 0;
    return !printed_a_query && kinds_may_ask_pen(hints, facts) ? PROBE_PEN : PROBE_DONE;
}

void probe_end_round(Probe *probe, const TerminalHints *hints)
{
    probe->waiting = false;
    if (probe->columns_heard == probe->columns_asked) {
        probe->round = conclude(probe, hints);
        probe->tries = 0;
    } else if (probe->tries == TRIES_MAX) {
        /* A lost answer, or F3 among them, is worth another try, but not for ever. */
        probe->round = PROBE_DONE;
    }
}

bool probe_take_answer(Probe *probe, const Token *token)
{
    TerminalFacts *facts = &probe->facts;
    const char *text = token->text;
    if (token->kind == TOKEN_DCS && strncmp(text, ">|", 2) == 0) {
        text_copy_printable(facts->version, sizeof facts->version, text + 2, strlen(text + 2));
    } else if (token->kind == TOKEN_DCS) {
        facts->echoes_true_color |= strstr(text, "1:2:3") || strstr(text, "1;2;3");
    } else if (token->prefix == '>' && token->code == 'c') {
        snprintf(facts->attributes, sizeof facts->attributes, "%d;%d;%d", token->params[0][0],
                 token->params[1][0], token->params[2][0]);
    } else if (token->prefix == '?' && token->code == 'u') {
        facts->kitty_keys = true;
    } else {
        return false;
    }
    return true;
}
