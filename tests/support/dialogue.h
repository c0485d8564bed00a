/* A Terminal in conversation with libvterm, or with bytes that a test makes up, and a record of
 * what it reported. The clock is the test's. */
#pragma once

#include "common/term/terminal.h"
#include "tests/support/screen.h"

enum { DIALOGUE_EVENTS_MAX = 512 };

typedef struct {
    Terminal *terminal;
    Screen *screen;
    Buffer out; /* what the terminal has said and the screen has not yet read */
    uint64_t now;

    InputEvent events[DIALOGUE_EVENTS_MAX];
    int event_count;
    uint32_t shown;
    int shown_count;
    int cols, rows, measured_count;
} Dialogue;

/* The terminal is opened, and its first words are in `out`. */
Dialogue *dialogue_open(TerminalHints hints, int cols, int rows);
void dialogue_destroy(Dialogue *dialogue);

/* Sends text to the terminal in one read. */
void dialogue_send(Dialogue *dialogue, const char *text);
void dialogue_wait(Dialogue *dialogue, int milliseconds);

bool dialogue_said(const Dialogue *dialogue, const char *text);

/* Plays `out` on the screen, and returns its answers, which are valid until the next call. */
const char *dialogue_play(Dialogue *dialogue);

/* Plays `out` and sends the answers back. */
void dialogue_exchange(Dialogue *dialogue);

/* Exchanges until the probe is over. */
void dialogue_finish_probe(Dialogue *dialogue);
