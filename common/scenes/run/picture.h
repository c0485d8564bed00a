/* Paints a game. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/scenes/run/game.h"

void picture_draw(Canvas *canvas, const Game *game);
