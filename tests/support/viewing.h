/* What a viewer sees on a Screen, worked out from Unicode's charts and xterm's palette and with
 * none of the encoder's tables. */
#pragma once

#include "common/canvas/canvas.h"
#include "tests/support/screen.h"

/* A grid on which every block, sextant and octant falls evenly. */
enum { VIEWING_GRID_WIDTH = 8, VIEWING_GRID_HEIGHT = 24 };

/* Sets bit x of rows[y] where a character shows its foreground. Returns false if it is not a blank,
 * a block, a sextant or an octant. */
bool viewing_glyph(uint32_t code, uint8_t rows[VIEWING_GRID_HEIGHT]);

/* The sixteen colours are VGA's. The default pen is `otherwise`. */
Color viewing_color(uint32_t pen, Color otherwise);

/* The mean squared error of a channel in one cell, which is infinite for any other character than
 * the above, and over all the cells that have text neither on the screen nor on the canvas. */
double viewing_cell_error(const Screen *screen, const Canvas *canvas, int col, int row);
double viewing_error(const Screen *screen, const Canvas *canvas);
