/* How the hero moves through a level, in integers. A Hero holds all that changes in a level, so a
 * copy can try out a future. */
#pragma once

#include "common/scenes/hop/level.h"

enum { TILE = 4096, HURT_TICKS = 60 }; /* TILE is the unit of length */

typedef struct {
    int run;   /* -1, 0 or 1 */
    bool jump; /* asks for one; a step clears it */
    bool cut;  /* a jump ends early */
} Intent;

typedef struct {
    uint8_t bits[LEVEL_COLS_MAX / 8];
} ColumnSet;

typedef struct {
    int x, y; /* of its feet */
    int speed, climb, facing;
    int grace, eager; /* ticks left to jump in after an edge, and to land in after a key */
    bool grounded, jumped, won;
    int hurt; /* ticks until it is back at its flag */
    int flag; /* that column */
    int coins, falls;
    unsigned tick;
    ColumnSet taken, stomped;
} Hero;

static inline bool column_set_has(const ColumnSet *set, int col)
{
    return set->bits[col / 8] >> col % 8 & 1;
}

void hero_start(Hero *hero, const Level *level);
void hero_step(Hero *hero, const Level *level, Intent *intent);

/* Where the beetle of a column is. */
int beetle_x(int col, unsigned tick);

/* Whether to jump now, for a hero that runs right and is asked every ADVICE_TICKS: a pace that a
 * person can keep, with full jumps only. */
enum { ADVICE_TICKS = 12 };
bool hero_should_jump(const Hero *hero, const Level *level);
