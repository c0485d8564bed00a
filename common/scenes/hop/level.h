/* A generated level: columns of tiles, with heights counted up from the bottom. */
#pragma once

#include <stdint.h>

enum { LEVEL_COLS_MAX = 192, LEVEL_ROWS = 12, LEVEL_START_COL = 3 };

/* On a column's ground. A beetle walks to and fro around its column. */
typedef enum { THING_NONE, THING_SPIKES, THING_SPRING, THING_BEETLE, THING_FLAG, THING_GOAL } Thing;

/* A height of 0 is none: a pit, no ledge, no coin. */
typedef struct {
    uint8_t ground;
    uint8_t ledge; /* it can be jumped through from below */
    uint8_t coin;  /* the bottom of its tile */
    uint8_t thing;
} Column;

typedef struct {
    int number; /* from 1; higher ones are longer and harder */
    int cols, coins;
    Column columns[LEVEL_COLS_MAX];
} Level;

void level_generate(Level *level, uint64_t seed, int number);

/* Past either end, the column at that end. */
Column level_column(const Level *level, int col);
