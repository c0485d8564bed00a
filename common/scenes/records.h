/* Scores and replays, as games see them. */
#pragma once

#include <stdint.h>

#include "common/base/buffer.h"
#include "common/base/seed.h"

enum {
    GAME_NAME_MAX = 15,
    NICKNAME_MAX = 12,
    BOARD_ROWS = 10,
    REPLAY_INPUTS_MAX = 32 * 1024, /* bytes */
};

/* One play of a game: enough to run it again. One allocation, released with free(). */
typedef struct {
    char game[GAME_NAME_MAX + 1];
    uint32_t rules; /* the version of the game's rules that gives `score` */
    Seed seed;
    char nickname[NICKNAME_MAX + 1]; /* printable ASCII; may be empty in a live run */
    uint32_t score;
    uint32_t ticks; /* its length so far */
    bool finished;
    uint32_t input_size;
    uint8_t inputs[]; /* in the game's own format */
} Replay;

/* A zeroed replay but for `input_size`, or nullptr. */
Replay *replay_create(uint32_t input_size);
Replay *replay_copy(const Replay *replay);

/* A copy of `heading` with these inputs, or nullptr if memory ran out, now or while recording. */
Replay *replay_from(const Replay *heading, const Buffer *inputs);

typedef struct {
    char nickname[NICKNAME_MAX + 1];
    uint32_t score;
    Seed seed;
} BoardRow;

/* Best first, with each player's best only. */
typedef struct {
    int count;
    BoardRow rows[BOARD_ROWS];
} Board;

typedef struct {
    Board today; /* saved since midnight UTC, on any seed */
    Board all_time;
    bool signed_in;                  /* by a public key */
    char nickname[NICKNAME_MAX + 1]; /* kept for that key, or used earlier in this visit */
    uint32_t personal_best;          /* likewise */
} Standings;
