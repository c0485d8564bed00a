/* One run, tick by tick, in integers: a pure function of the seed and the buttons. A Game is a
 * plain value, so a copy is a snapshot. It notes when things happened, and every effect on screen
 * is drawn from those ticks, so rewinding and replaying need no other state. */
#pragma once

#include "common/scenes/run/course.h"

/* What the button did in one tick. With both, the press came first. */
enum { BUTTON_PRESS = 1, BUTTON_RELEASE = 2 };

typedef enum {
    FATE_RUNNING,
    FATE_WALL,
    FATE_FELL,
    FATE_LINTEL, /* the wall above a corridor's window */
    FATE_CRUMBLED,
    FATE_CRANE,
    FATE_BOMB,
    FATE_FINISHED,
    FATE_COUNT,
} Fate;

enum {
    ROOFS_BEHIND = 2,
    ROOFS_KEPT = 8,
    RUN_TICKS_MAX = 300000, /* more than the slowest run to the finish */
    JUMP_SPACING_TICKS = 30,
    BOMB_FALL_TICKS = 26,
};

/* A roof, and the ticks at which the runner did things to it; 0 for not yet. */
typedef struct {
    Roof roof;
    int neared;  /* close enough to put up its birds */
    int entered; /* past its left end */
    int touched;
    int passed;
    int bombed; /* its bomb began to fall */
    int struck; /* its crate or bomb */
} Site;

typedef struct {
    Course course;
    /* From left to right. Number ROOFS_BEHIND is under the runner, or across the gap. */
    Site sites[ROOFS_KEPT];
    int tick;
    int x, y; /* of the feet */
    int speed, climb;
    int drag; /* speed lost to a crate */

    bool grounded, held, lifted;
    int buffered, grace;               /* ticks left */
    int jumped, cut, landed, stumbled; /* the last tick of each, or 0 */
    int impact;                        /* the downward speed at that landing */

    Fate fate;
    int ended; /* its tick */
} Game;

void game_start(Game *game, uint64_t seed);

/* After the end only the tick moves on. */
void game_step(Game *game, unsigned buttons);

/* The height of a roof now: a crumbling one sinks. */
int game_site_top(const Game *game, const Site *site);

static inline const Site *game_site(const Game *game)
{
    return &game->sites[ROOFS_BEHIND];
}

/* Whether the run ended against the end of a building or a crane. */
static inline bool game_hit_wall(const Game *game)
{
    return game->fate != FATE_RUNNING && game->x + BODY_REACH == game_site(game)->roof.left;
}

static inline uint32_t game_score(const Game *game)
{
    return (uint32_t)(game->x / METRE);
}

/* The ticks that have passed since the end, or -1 before it. */
static inline int game_ticks_over(const Game *game)
{
    return game->fate == FATE_RUNNING ? -1 : game->tick - game->ended;
}
