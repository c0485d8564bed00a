#include "tests/support/dialogue.h"

#include <stdlib.h>
#include <string.h>

static void on_input(void *owner, const InputEvent *event)
{
    Dialogue *dialogue = owner;
    if (dialogue->event_count == DIALOGUE_EVENTS_MAX) abort();
    dialogue->events[dialogue->event_count++] = *event;
}

static void on_shown(void *owner, uint32_t mark)
{
    Dialogue *dialogue = owner;
    dialogue->shown = mark;
    dialogue->shown_count++;
}

static void on_measured(void *owner, int cols, int rows)
{
    Dialogue *dialogue = owner;
    dialogue->cols = cols;
    dialogue->rows = rows;
    dialogue->measured_count++;
}

Dialogue *dialogue_open(TerminalHints hints, int cols, int rows)
{
    static const TerminalEvents EVENTS = {on_input, on_shown, on_measured};
    Dialogue *dialogue = calloc(1, sizeof *dialogue);
    if (!dialogue) abort();
    dialogue->now = 1000000;
    dialogue->screen = screen_create(cols, rows);
    dialogue->terminal = terminal_create(&hints, &EVENTS, dialogue);
    terminal_open(dialogue->terminal, dialogue->now, &dialogue->out);
    return dialogue;
}

void dialogue_destroy(Dialogue *dialogue)
{
    terminal_destroy(dialogue->terminal);
    screen_destroy(dialogue->screen);
    buffer_free(&dialogue->out);
    free(dialogue);
}

void dialogue_send(Dialogue *dialogue, const char *text)
{
    terminal_feed(dialogue->terminal, (const uint8_t *)text, strlen(text), dialogue->now);
}

void dialogue_wait(Dialogue *dialogue, int milliseconds)
{
    dialogue->now += (uint64_t)milliseconds * 1000;
    if (terminal_deadline(dialogue->terminal) <= dialogue->now)
        terminal_poll(dialogue->terminal, dialogue->now);
}

bool dialogue_said(const Dialogue *dialogue, const char *text)
{
    const Buffer *out = &dialogue->out;
    return out->size && memmem(out->bytes, out->size, text, strlen(text));
}

const char *dialogue_play(Dialogue *dialogue)
{
    static char answers[4096];
    screen_feed(dialogue->screen, dialogue->out.bytes, dialogue->out.size);
    dialogue->out.size = 0;
    answers[screen_answers(dialogue->screen, answers, sizeof answers - 1)] = '\0';
    return answers;
}

void dialogue_exchange(Dialogue *dialogue)
{
    dialogue_send(dialogue, dialogue_play(dialogue));
}

void dialogue_finish_probe(Dialogue *dialogue)
{
    do dialogue_exchange(dialogue);
    while (terminal_speak(dialogue->terminal, (TerminalWants){}, dialogue->now, &dialogue->out));
}
