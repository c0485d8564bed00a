#include "common/scenes/run/attempt.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"

void attempt_start(Attempt *attempt, Seed seed)
{
    attempt_free(attempt);
    *attempt = (Attempt){.seed = seed};
    game_start(&attempt->settled, seed.value);
    attempt->live = attempt->settled;
}

void attempt_free(Attempt *attempt)
{
    buffer_free(&attempt->tape.bytes);
}

static void play_again(Attempt *attempt)
{
    int count = attempt->live.tick - attempt->settled.tick;
    attempt->live = attempt->settled;
    for (int i = 0; i < count; i++) game_step(&attempt->live, attempt->buttons[i]);
}

void attempt_button(Attempt *attempt, unsigned buttons, int age_ticks)
{
    int tick = attempt->live.tick - CLAMP(age_ticks, 0, REWIND_TICKS);
    tick = MAX(tick, MAX(attempt->settled.tick, attempt->button_tick));
    uint8_t *slot = &attempt->buttons[tick - attempt->settled.tick];
    /* A press undoes an earlier release in the same tick. */
    *slot = (uint8_t)(buttons & BUTTON_PRESS ? buttons : buttons | *slot);
    attempt->button_tick = tick;
    if (buttons & BUTTON_PRESS) attempt->press_tick = tick;
    play_again(attempt);
}

void attempt_retract(Attempt *attempt)
{
    if (attempt->press_tick < attempt->settled.tick) return;
    attempt->buttons[attempt->press_tick - attempt->settled.tick] = 0;
    play_again(attempt);
}

void attempt_step(Attempt *attempt)
{
    if (attempt_is_over(attempt)) {
        game_step(&attempt->live, 0);
        return;
    }
    game_step(&attempt->live, attempt->buttons[attempt->live.tick - attempt->settled.tick]);
    if (attempt->live.tick - attempt->settled.tick <= REWIND_TICKS) return;
    game_step(&attempt->settled, attempt->buttons[0]);
    tape_record(&attempt->tape, &attempt->settled);
    memmove(attempt->buttons, attempt->buttons + 1, REWIND_TICKS);
    attempt->buttons[REWIND_TICKS] = 0;
}

Replay *attempt_replay(const Attempt *attempt, const char *nickname)
{
    Replay heading = {.game = RUN_GAME,
                      .rules = RUN_RULES,
                      .seed = attempt->seed,
                      .score = game_score(&attempt->settled),
                      .ticks = (uint32_t)attempt->settled.tick,
                      .finished = attempt_is_over(attempt)};
    snprintf(heading.nickname, sizeof heading.nickname, "%s", nickname);
    return replay_from(&heading, &attempt->tape.bytes);
}
