/* A player made of arithmetic. It sees no more than a person does, and works the same button. */
#pragma once

#include "common/scenes/run/game.h"

typedef enum {
    BOT_HOLDS, /* any length of jump, as on a terminal that reports releases */
    BOT_TAPS,  /* a hop or a full jump, as on one that does not */
    BOT_LEAPS, /* full jumps alone */
} BotStyle;

typedef struct {
    BotStyle style;
    int wobble_ticks; /* each jump is up to this early or late */
    Random random;

    int aim;        /* x of the edge or obstacle that the plan is for */
    int takeoff;    /* x */
    int lift_ticks; /* 0 once the plan is spent */
    int release_tick;
} Bot;

/* The buttons for the game's next tick. */
unsigned bot_play(Bot *bot, const Game *game);

/* The bot on show. It runs a course, and starts again a while after it ends. */
typedef struct {
    uint64_t seed;
    Game game;
    Bot bot;
} Demo;

void demo_start(Demo *demo, uint64_t seed);
void demo_step(Demo *demo);
