#include "common/scenes/run/bot.h"

#include "common/base/numbers.h"

enum {
    PLAN_TICKS = 50,   /* before the edge or obstacle */
    SAFETY_TICKS = 11, /* that a shorter jump must leave to spare */
    EDGE_LEAD_TICKS = 6,
    WINDOW_LEAD_TICKS = 16,
    DEMO_WOBBLE_TICKS = 4,
    DEMO_REST_TICKS = 360,
};

static int next_lift(const Bot *bot, int lift_ticks)
{
    return bot->style == BOT_HOLDS ? MIN(lift_ticks + 4, LEAP_TICKS) : LEAP_TICKS;
}

/* Each plan sets the lift, and returns how many ticks before its aim to take off. */
static int plan_gap(Bot *bot, const Game *game)
{
    const Roof *here = &game_site(game)->roof, *next = &game->sites[ROOFS_BEHIND + 1].roof;
    int rise = next->top - here->top + (here->kind == ROOF_CRUMBLING ? CRUMBLE_DEPTH : 0);
    int lead = next->kind == ROOF_CORRIDOR && rise == 0 ? WINDOW_LEAD_TICKS : EDGE_LEAD_TICKS;
    int needed = (next->left - here->right) / game->speed + lead + SAFETY_TICKS;
    bot->lift_ticks = bot->style == BOT_LEAPS ? LEAP_TICKS : HOP_TICKS;
    while (bot->lift_ticks < LEAP_TICKS && rules_air_ticks(bot->lift_ticks, rise) < needed)
        bot->lift_ticks = next_lift(bot, bot->lift_ticks);
    return lead;
}

static int plan_obstacle(Bot *bot, const Roof *roof)
{
    bool high = bot->style == BOT_LEAPS || roof->kind == ROOF_BOMBED;
    bot->lift_ticks = high ? LEAP_TICKS : HOP_TICKS;
    return high ? 28 : 22;
}

unsigned bot_play(Bot *bot, const Game *game)
{
    const Roof *roof = &game_site(game)->roof;
    int aim = game->x < roof->obstacle ? roof->obstacle : roof->right;
    bool footing = game->grounded || game->grace;
    if (game->grounded && aim != bot->aim && aim - game->x < PLAN_TICKS * game->speed) {
        int lead = aim == roof->right ? plan_gap(bot, game) : plan_obstacle(bot, roof);
        lead += random_between(&bot->random, -bot->wobble_ticks, bot->wobble_ticks);
        bot->aim = aim;
        bot->takeoff = aim - lead * game->speed;
    }
    if (bot->lift_ticks && footing && game->x >= bot->takeoff) {
        bot->release_tick = game->tick + bot->lift_ticks;
        bot->lift_ticks = 0;
        return BUTTON_PRESS;
    }
    return game->tick == bot->release_tick ? BUTTON_RELEASE : 0;
}

void demo_start(Demo *demo, uint64_t seed)
{
    demo->seed = seed;
    demo->bot = (Bot){.style = BOT_HOLDS, .wobble_ticks = DEMO_WOBBLE_TICKS, .random = {seed}};
    game_start(&demo->game, seed);
}

void demo_step(Demo *demo)
{
    game_step(&demo->game, bot_play(&demo->bot, &demo->game));
    if (game_ticks_over(&demo->game) > DEMO_REST_TICKS) demo_start(demo, demo->seed);
}
