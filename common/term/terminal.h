/* The conversation with one terminal, apart from its frames: the modes that are set, the queries
 * that are out, what the answers say it can do, and its keys. It does no I/O: bytes come in through
 * terminal_feed and go out in the caller's buffer. Times are microseconds on any steady clock.
 * One thread.
 *
 * Every frame stands between terminal_speak and terminal_mark. A client that is not interactive,
 * such as nc, may vanish with no goodbye, so it is asked nothing and keeps no mode: terminal_speak
 * turns autowrap off, and terminal_mark turns it on again and resets the pens. For such a client,
 * what terminal_speak appends is either followed by terminal_mark or not sent. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/input.h"
#include "common/term/kinds.h"

typedef struct Terminal Terminal;

/* Called only from terminal_feed and terminal_poll. They must not destroy the terminal. */
typedef struct {
    void (*input)(void *owner, const InputEvent *event);
    void (*shown)(void *owner, uint32_t mark); /* it has taken in everything up to this mark */
    void (*measured)(void *owner, int cols, int rows); /* a cursor report gave a new size */
} TerminalEvents;

/* Modes that are on only while a scene needs them. */
typedef struct {
    bool mouse, key_releases;
} TerminalWants;

Terminal *terminal_create(const TerminalHints *hints, const TerminalEvents *events, void *owner);
void terminal_destroy(Terminal *terminal);

/* Takes over the screen and asks the first questions. */
void terminal_open(Terminal *terminal, uint64_t now, Buffer *out);

/* Takes hints that came after terminal_open. A client that has only now proved interactive gets the
 * screen taken over, which blanks it: then this returns true, and the next frame must cover all. */
bool terminal_rehint(Terminal *terminal, const TerminalHints *hints, uint64_t now, Buffer *out);

/* Gives back everything that was changed. Keep feeding while terminal_owes_reply. */
void terminal_close(Terminal *terminal, Buffer *out);

/* Takes bytes from the terminal, split anywhere. */
void terminal_feed(Terminal *terminal, const uint8_t *bytes, size_t count, uint64_t now);

/* When terminal_poll is next due (a lone Escape waits to be told from a sequence), or UINT64_MAX.
 */
uint64_t terminal_deadline(const Terminal *terminal);
void terminal_poll(Terminal *terminal, uint64_t now);

/* Appends whatever is due before a frame: the next questions, changes of mode, a check of the size.
 * Returns true if that wrote on the screen's top row, which the frame must then cover. Call it at
 * least once a second, with or without a frame. */
bool terminal_speak(Terminal *terminal, TerminalWants wants, uint64_t now, Buffer *out);

/* Appends a query whose answer comes back as `shown`. Returns false if this terminal cannot be
 * asked, or has ignored many queries and answered none. */
bool terminal_mark(Terminal *terminal, uint32_t mark, Buffer *out);

/* Appends what blanks the whole screen. */
void terminal_clear(Buffer *out);

/* The best guess so far. Any terminal_feed may improve it. */
TerminalCaps terminal_caps(const Terminal *terminal);

bool terminal_has_answered(const Terminal *terminal);

/* Whether an answer is still to come, and would land in the visitor's shell if the link closed. */
bool terminal_owes_reply(const Terminal *terminal);
