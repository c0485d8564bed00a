/* Paints a game of snake. A move changes only the head, the neck and the tail. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/scenes/snake/rules.h"

/* A screen that is too small for the field shows the part around the head. */
void field_draw(Canvas *canvas, const Serpent *serpent);
