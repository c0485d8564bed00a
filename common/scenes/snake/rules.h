/* The rules of snake. A game follows from its seed and its heading at each move. */
#pragma once

#include "common/base/random.h"

enum {
    SNAKE_RULES = 1, /* raise it with any change that would give a replay another score */
    FIELD_COLS = 28,
    FIELD_ROWS = 18,
    FIELD_SQUARES = FIELD_COLS * FIELD_ROWS,
    NO_SQUARE = -1,
    APPLE_POINTS = 10,
    GOLD_POINTS = 50,
    GOLD_EVERY_APPLES = 5,
    GOLD_MOVES = 36, /* for which it lasts */
};

typedef enum { HEADING_UP, HEADING_RIGHT, HEADING_DOWN, HEADING_LEFT, HEADING_COUNT } Heading;

/* Squares are numbered row by row. */
typedef struct {
    Random random;
    int moves, length;
    int entered[FIELD_SQUARES]; /* the move at which the head was last there, or 0 */
    int head, apple, gold;
    int gold_until, apples;
    uint32_t score;
    Heading heading;
    bool over;
} Serpent;

void serpent_start(Serpent *serpent, uint64_t seed);

/* NO_SQUARE past the wall. */
int field_neighbour(int square, Heading heading);

bool serpent_covers(const Serpent *serpent, int square);
bool serpent_can_move(const Serpent *serpent, Heading heading);

/* The game is over if it cannot, or once the field is full. */
void serpent_move(Serpent *serpent, Heading heading);

/* The time between moves, which shortens with each apple. */
int serpent_move_ticks(const Serpent *serpent);

/* A fair player's choice. */
Heading serpent_advice(const Serpent *serpent);
