/* A person's run, judged fairly over a slow link. It keeps the game twice: `live` is drawn, and
 * `settled` follows REWIND_TICKS behind. A button counts from the tick that the player was seeing:
 * it is written into the recent past, and `live` is played again from `settled`. Only what has
 * settled is recorded or final. Start from a zeroed Attempt. */
#pragma once

#include "common/scenes/run/tape.h"

enum { REWIND_TICKS = 18 };

typedef struct {
    Seed seed;
    Game live, settled;
    uint8_t buttons[REWIND_TICKS + 1]; /* for each tick after the settled one */
    int button_tick;                   /* of the last, so that they stay in order */
    int press_tick;
    Tape tape;
} Attempt;

void attempt_start(Attempt *attempt, Seed seed);
void attempt_free(Attempt *attempt);

void attempt_button(Attempt *attempt, unsigned buttons, int age_ticks);

/* Takes back the last press, unless it has settled. */
void attempt_retract(Attempt *attempt);

void attempt_step(Attempt *attempt);

static inline bool attempt_is_over(const Attempt *attempt)
{
    return attempt->settled.fate != FATE_RUNNING;
}

/* The run as far as it has settled, or nullptr if memory ran out. The caller frees it. */
Replay *attempt_replay(const Attempt *attempt, const char *nickname);
