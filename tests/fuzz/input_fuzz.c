/* Any bytes from a terminal, in any pieces and at any pace, among the session's calls. Events must
 * make sense, and afterwards q and Ctrl-C must still get through. */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/term/terminal.h"

enum { PIECE_BITS = 63, PAUSE = 64, FRAME = 128 };

typedef struct {
    InputEvent last;
    uint32_t marked, shown;
} Seen;

static void check(bool holds)
{
    if (!holds) abort();
}

static void on_input(void *owner, const InputEvent *event)
{
    check(event->key > 0 && event->key <= KEY_WHEEL_DOWN && event->col >= 0 && event->row >= 0);
    ((Seen *)owner)->last = *event;
}

static void on_shown(void *owner, uint32_t mark)
{
    Seen *seen = owner;
    check(mark > seen->shown && mark <= seen->marked);
    seen->shown = mark;
}

static void on_measured(void *, int cols, int rows)
{
    check(cols > 0 && rows > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const TerminalEvents EVENTS = {on_input, on_shown, on_measured};
    Seen seen = {};
    Buffer out = {};
    uint64_t now = 0;
    Terminal *terminal = terminal_create(&(TerminalHints){.interactive = true}, &EVENTS, &seen);
    terminal_open(terminal, now, &out);

    /* Each piece begins with a byte that gives its length and what happens before it. */
    for (size_t at = 0; at < size;) {
        uint8_t order = data[at++];
        size_t count = MIN((size_t)(order & PIECE_BITS), size - at);
        if (order & PAUSE) terminal_poll(terminal, now += 120000);
        if (order & FRAME) {
            terminal_speak(terminal, (TerminalWants){order & 1, order & 2}, now, &out);
            terminal_mark(terminal, ++seen.marked, &out);
        }
        terminal_feed(terminal, data + at, count, now);
        at += count;
    }

    seen.last = (InputEvent){};
    terminal_feed(terminal, (const uint8_t *)"\003", 1, now);
    check(seen.last.key == 'c' && seen.last.control);
    terminal_feed(terminal, (const uint8_t *)"q", 1, now + 2000000);
    check(seen.last.key == 'q');

    terminal_close(terminal, &out);
    terminal_destroy(terminal);
    buffer_free(&out);
    return 0;
}
