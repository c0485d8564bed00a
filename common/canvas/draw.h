/* Drawing on a canvas's pixels. Everything clips. */
#pragma once

#include "common/canvas/canvas.h"

void draw_fill_rect(Canvas *canvas, int x, int y, int width, int height, Color color);

/* Moves pixels toward `color`: not at all at share 0, all the way at 256. */
void draw_tint_rect(Canvas *canvas, int x, int y, int width, int height, Color color, int share);
