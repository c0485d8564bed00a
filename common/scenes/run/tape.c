#include "common/scenes/run/tape.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, ENTRY_BYTES_MAX = 3 };

/* A cut takes one byte. A jump takes two at most, for no roof is a minute long. */
static_assert(RUN_TICKS_MAX / JUMP_SPACING_TICKS * 3 <= REPLAY_INPUTS_MAX, "every run fits");

void tape_record(Tape *tape, const Game *game)
{
    if (game->jumped != game->tick && game->cut != game->tick) return;
    unsigned entry = (unsigned)(game->tick - tape->last_tick) << 1 | (game->cut == game->tick);
    tape->last_tick = game->tick;
    do {
        uint8_t byte = (uint8_t)(entry % MORE | (entry >= MORE ? MORE : 0));
        buffer_append(&tape->bytes, &byte, 1);
    } while (entry >>= DIGIT_BITS);
}

static bool take_copy(Playback *playback, const Replay *replay)
{
    if (!replay || replay->rules != RUN_RULES || replay->input_size > REPLAY_INPUTS_MAX ||
        strncmp(replay->game, RUN_GAME, sizeof replay->game) != 0)
        return false;
    Replay *copy = replay_copy(replay);
    if (!copy) return false;
    copy->nickname[NICKNAME_MAX] = copy->seed.text[SEED_TEXT_MAX] = '\0';
    if (copy->ticks > RUN_TICKS_MAX) copy->ticks = RUN_TICKS_MAX;
    free(playback->replay);
    playback->replay = copy;
    return true;
}

bool playback_load(Playback *playback, const Replay *replay)
{
    if (!take_copy(playback, replay)) return false;
    playback_rewind(playback);
    return true;
}

bool playback_extend(Playback *playback, const Replay *replay)
{
    const Replay *old = playback->replay;
    return old && replay->seed.value == old->seed.value && replay->ticks >= old->ticks &&
           (!old->finished || (replay->finished && replay->ticks == old->ticks)) &&
           replay->input_size >= old->input_size &&
           memcmp(replay->inputs, old->inputs, old->input_size) == 0 && take_copy(playback, replay);
}

void playback_rewind(Playback *playback)
{
    game_start(&playback->game, playback->replay->seed.value);
    playback->offset = 0;
    playback->last_tick = 0;
}

/* The buttons for the next tick. A broken entry is never due, so the inputs end at it. */
static unsigned take_buttons(Playback *playback)
{
    const Replay *replay = playback->replay;
    uint32_t entry = 0;
    for (uint32_t i = 0; i < ENTRY_BYTES_MAX && playback->offset + i < replay->input_size; i++) {
        uint32_t byte = replay->inputs[playback->offset + i];
        entry |= byte % MORE << DIGIT_BITS * i;
        if (byte >= MORE) continue;
        if (playback->last_tick + (int)(entry >> 1) != playback->game.tick + 1) break;
        playback->offset += i + 1;
        playback->last_tick = playback->game.tick + 1;
        return entry & 1 ? BUTTON_RELEASE : BUTTON_PRESS;
    }
    return 0;
}

void playback_step(Playback *playback)
{
    game_step(&playback->game, take_buttons(playback));
}

void playback_free(Playback *playback)
{
    free(playback->replay);
    playback->replay = nullptr;
}
