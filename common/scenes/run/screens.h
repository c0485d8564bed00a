/* The words above the picture. */
#pragma once

#include "common/scenes/hud.h"
#include "common/scenes/run/game.h"
#include "common/scenes/scores/keeper.h"

void screens_draw_title(Canvas *canvas, const Keeper *keeper, bool daily);

/* `hud` with the distance, and those to beat: a personal best unless it is 0, and a replay's
 * unless that is nullptr. */
void screens_draw_hud(Canvas *canvas, Hud hud, const Game *game, uint32_t best,
                      const Replay *rival);

/* How to jump, for the start of a run. */
void screens_draw_hint(Canvas *canvas, bool releases);

/* `listening`: a key now types or restarts. */
void screens_draw_ending(Canvas *canvas, const Game *game, const Keeper *keeper, bool listening);

/* The end of somebody else's run. */
void screens_draw_epitaph(Canvas *canvas, const Game *game, const char *who);
