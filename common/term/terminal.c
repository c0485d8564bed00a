#include "common/term/terminal.h"

#include <stdlib.h>

#include "common/term/keys.h"
#include "common/term/paste.h"
#include "common/term/pieces.h"
#include "common/term/probe.h"
#include "common/term/questions.h"

enum {
    SIZE_CHECK_US = 900000, /* just under the second at which terminal_speak is called */
    F3_MODIFIERS_MAX = 16,
    IGNORED_QUESTIONS = 32, /* a second of frames: no answer to any is worth waiting for */
};

#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"
#define PLAIN_PENS "\033[0m"
/* ED 2 would push the picture into the scrollback of some terminals. */
#define BLANK PLAIN_PENS "\033[H\033[J"
/* The alternate screen, no cursor, brackets around pastes. */
#define TAKE_SCREEN "\033[?1049h\033[?25l\033[?2004h" WRAP_OFF
#define GIVE_SCREEN WRAP_ON "\033[?2004l\033[?25h\033[?1049l"
/* A terminal keeps the last mouse mode that it knows. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1003l\033[?1002l\033[?1000l"
/* Every key as a sequence, with its releases, its shifted form and its text. */
#define KITTY_KEYS_ON "\033[>31u"
#define KITTY_KEYS_OFF "\033[<u"

struct Terminal {
    TerminalHints hints;
    TerminalEvents events;
    void *owner;
    uint64_t now; /* of the bytes being read */

    Parser parser;
    Paste paste;
    Keys keys;
    Probe probe;
    Questions questions;
    TerminalCaps caps;

    bool answered, mouse, closed;
    bool echoed; /* a client that edits lines has shown its user's typing on the top row */
    int cols, rows;
    uint64_t size_asked_at;
};

static void take_key(void *owner, const Token *token)
{
    Terminal *terminal = owner;
    InputEvent event;
    if (!terminal->closed && keys_decode(&terminal->keys, token, &event))
        terminal->events.input(terminal->owner, &event);
}

Terminal *terminal_create(const TerminalHints *hints, const TerminalEvents *events, void *owner)
{
    Terminal *terminal = calloc(1, sizeof *terminal);
    if (!terminal) return nullptr;
    terminal->hints = *hints;
    terminal->events = *events;
    terminal->owner = owner;
    terminal->paste.keys = (TokenSink){.take = take_key, .owner = terminal};
    terminal->caps = kinds_choose(hints, &terminal->probe.facts);
    return terminal;
}

void terminal_destroy(Terminal *terminal)
{
    free(terminal);
}

static Question settle(Terminal *terminal)
{
    Question question = questions_settle(&terminal->questions);
    if (question.kind != QUESTION_ROUND) return question;
    Probe *probe = &terminal->probe;
    probe_end_round(probe, &terminal->hints);
    /* Each change costs a whole picture, so all but an urgent one wait for the last round. */
    if (probe->round == PROBE_DONE || probe->facts.charset == CHARSET_8BIT)
        terminal->caps = kinds_choose(&terminal->hints, &probe->facts);
    return question;
}

static bool is_full(const Terminal *terminal)
{
    return questions_open(&terminal->questions) == QUESTIONS_MAX;
}

/* A terminal that has never answered is asked only so often. One that has may have lost answers,
 * so the oldest is given up. */
static bool can_ask(const Terminal *terminal)
{
    return terminal->hints.interactive && (terminal->answered || !is_full(terminal));
}

static void ask(Terminal *terminal, Question question, Buffer *out)
{
    if (is_full(terminal)) settle(terminal);
    questions_ask(&terminal->questions, question, out);
}

static void ask_size(Terminal *terminal, uint64_t now, Buffer *out)
{
    terminal->size_asked_at = now;
    ask(terminal, (Question){.kind = QUESTION_SIZE}, out);
}

static void ask_round(Terminal *terminal, Buffer *out)
{
    probe_ask(&terminal->probe, out);
    ask(terminal, (Question){.kind = QUESTION_ROUND}, out);
}

static void set_modes(Terminal *terminal, TerminalWants wants, Buffer *out)
{
    bool releases = wants.key_releases && terminal->probe.facts.kitty_keys;
    if (wants.mouse != terminal->mouse) buffer_append_text(out, wants.mouse ? MOUSE_ON : MOUSE_OFF);
    if (releases != terminal->keys.releases)
        buffer_append_text(out, releases ? KITTY_KEYS_ON : KITTY_KEYS_OFF);
    terminal->mouse = wants.mouse;
    terminal->keys.releases = releases;
}

void terminal_open(Terminal *terminal, uint64_t now, Buffer *out)
{
    if (terminal->hints.interactive) {
        buffer_append_text(out, TAKE_SCREEN);
        ask_size(terminal, now, out);
        ask_round(terminal, out);
    }
    terminal_clear(out);
}

bool terminal_rehint(Terminal *terminal, const TerminalHints *hints, uint64_t now, Buffer *out)
{
    bool was_interactive = terminal->hints.interactive;
    terminal->hints = *hints;
    terminal->hints.interactive |= was_interactive; /* its modes must still be given back */
    terminal->caps = kinds_choose(hints, &terminal->probe.facts);
    if (was_interactive || !hints->interactive || terminal->closed) return false;
    terminal_clear(out);
    terminal_open(terminal, now, out);
    return true;
}

void terminal_close(Terminal *terminal, Buffer *out)
{
    terminal->closed = true;
    set_modes(terminal, (TerminalWants){}, out);
    /* Releases and mouse reports flow until the modes are off, and this answer comes after them. */
    if (terminal->answered) ask(terminal, (Question){.kind = QUESTION_LAST}, out);
    /* Not every terminal has an alternate screen to take the picture away. */
    terminal_clear(out);
    buffer_append_text(out, terminal->hints.interactive ? GIVE_SCREEN : WRAP_ON);
}

static void take_size(Terminal *terminal, int cols, int rows)
{
    if (!cols || !rows || (cols == terminal->cols && rows == terminal->rows)) return;
    terminal->cols = cols;
    terminal->rows = rows;
    terminal->events.measured(terminal->owner, cols, rows);
}

/* Returns false if the report is a key after all. */
static bool take_report(Terminal *terminal, int col, int row)
{
    if (row == 1 && col <= F3_MODIFIERS_MAX && terminal->rows != 1) {
        if (terminal->probe.waiting) {
            probe_take_column(&terminal->probe, col);
            return true;
        }
        if (col > 1) return false;
    }
    int count = questions_settled_by(&terminal->questions, col, row);
    terminal->answered |= count > 0;
    while (count--) {
        Question question = settle(terminal);
        if (count || terminal->closed) continue;
        if (question.kind == QUESTION_MARK) terminal->events.shown(terminal->owner, question.mark);
        if (question.kind == QUESTION_SIZE) take_size(terminal, col, row);
    }
    return true;
}

static bool take_answer(Terminal *terminal, const Token *token)
{
    bool is_report = token->kind == TOKEN_CSI && token->code == 'R' && !token->prefix &&
                     token->count == 2 && !token->params[1][1];
    if (is_report) return take_report(terminal, token->params[1][0], token->params[0][0]);
    return probe_take_answer(&terminal->probe, token);
}

static void take_token(void *owner, const Token *token)
{
    Terminal *terminal = owner;
    /* Keys come before the answer that follows them: the session notes what had been shown. */
    if (token->kind != TOKEN_CHARACTER) paste_end_run(&terminal->paste);
    if (!take_answer(terminal, token)) paste_take(&terminal->paste, token, terminal->now);
}

void terminal_feed(Terminal *terminal, const uint8_t *bytes, size_t count, uint64_t now)
{
    TokenSink sink = {.take = take_token, .owner = terminal};
    terminal->now = now;
    terminal->echoed |= count && !terminal->hints.interactive;
    for (size_t i = 0; i < count; i++) parser_feed(&terminal->parser, bytes[i], now, &sink);
    parser_poll(&terminal->parser, now, &sink);
    paste_flush(&terminal->paste);
}

uint64_t terminal_deadline(const Terminal *terminal)
{
    return parser_deadline(&terminal->parser);
}

void terminal_poll(Terminal *terminal, uint64_t now)
{
    terminal_feed(terminal, nullptr, 0, now);
}

bool terminal_speak(Terminal *terminal, TerminalWants wants, uint64_t now, Buffer *out)
{
    if (!terminal->hints.interactive) {
        bool echoed = terminal->echoed;
        terminal->echoed = false;
        /* Never nothing: at rest, only a failed write shows that such a client has gone. */
        buffer_append_text(out, terminal->hints.only_watches ? PLAIN_PENS : WRAP_OFF);
        return echoed;
    }
    set_modes(terminal, wants, out);
    if (!terminal->answered) return false;
    if (!terminal->hints.sends_resizes && now - terminal->size_asked_at >= SIZE_CHECK_US)
        ask_size(terminal, now, out);
    if (!probe_is_due(&terminal->probe)) return false;
    ask_round(terminal, out);
    return true;
}

bool terminal_mark(Terminal *terminal, uint32_t mark, Buffer *out)
{
    /* From the top row, an echoed Enter cannot scroll the picture. */
    if (!terminal->hints.interactive)
        buffer_append_text(out,
                           terminal->hints.only_watches ? PIECE_END : "\033[H" WRAP_ON PLAIN_PENS);
    if (!can_ask(terminal)) return false;
    ask(terminal, (Question){.kind = QUESTION_MARK, .mark = mark}, out);
    return true;
}

void terminal_clear(Buffer *out)
{
    buffer_append_text(out, BLANK);
}

TerminalCaps terminal_caps(const Terminal *terminal)
{
    return terminal->caps;
}

bool terminal_has_answered(const Terminal *terminal)
{
    return terminal->answered;
}

bool terminal_owes_reply(const Terminal *terminal)
{
    int open = questions_open(&terminal->questions);
    return open > 0 && (terminal->answered || open < IGNORED_QUESTIONS);
}
