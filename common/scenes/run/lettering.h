/* Large letters made of pixels, for the title and the distance. Places and sizes are in cells. */
#pragma once

#include "common/canvas/canvas.h"

enum { LETTERING_ROWS = 3, LOGO_COLS = 44 }; /* at size 1 */

void lettering_draw_logo(Canvas *canvas, int middle_col, int row, int size);
void lettering_draw_metres(Canvas *canvas, int middle_col, int row, int size, uint32_t metres,
                           Color color);
