/* Paints a level around its hero. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/scenes/hop/hero.h"

void scenery_draw(Canvas *canvas, const Level *level, const Hero *hero);
