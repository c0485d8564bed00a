/* A replay's inputs: the jumps that took effect, and the releases that cut them short.
 * docs/runner.md gives the format. Any bytes at all may be played back. */
#pragma once

#include "common/base/buffer.h"
#include "common/scenes/records.h"
#include "common/scenes/run/game.h"

/* Zeroed, it is blank. Its owner frees `bytes`. */
typedef struct {
    Buffer bytes;
    int last_tick;
} Tape;

/* Adds what the game's last tick did. */
void tape_record(Tape *tape, const Game *game);

/* Zeroed, it holds no replay. */
typedef struct {
    Replay *replay;
    Game game;
    uint32_t offset; /* of the next entry */
    int last_tick;
} Playback;

/* Starts on a copy of the replay. Fails, and changes nothing, if there is none, it is of another
 * game or other rules, or memory is short. */
bool playback_load(Playback *playback, const Replay *replay);

/* Takes a later copy of the run that is loaded, and keeps its place. Fails if it is another run. */
bool playback_extend(Playback *playback, const Replay *replay);

void playback_rewind(Playback *playback);
void playback_step(Playback *playback);
void playback_free(Playback *playback);
