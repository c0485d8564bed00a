/* Turns keys into what the hero should do. A zeroed Pad is valid.
 *
 * Where the terminal reports releases, keys are buttons. Elsewhere a held key is a press, a pause
 * and then repeats, and any other key ends those for good. So an arrow there runs until Down or the
 * other arrow, or until its repeats stop with no other key to explain it. */
#pragma once

#include "common/base/input.h"
#include "common/scenes/hop/hero.h"

typedef struct {
    Intent intent;
    bool releases;    /* the terminal reports them */
    bool left, right; /* are down, if it does */
    uint32_t key;     /* the last that was pressed */
    int quiet_ticks;  /* since then */
    int repeats;      /* of that key */
} Pad;

void pad_event(Pad *pad, const InputEvent *event);
void pad_step(Pad *pad);
