/* A box of text in the middle of the screen, as the menu and the help are. */
#pragma once

#include "common/canvas/canvas.h"

/* The cells inside the margins. */
typedef struct {
    int col, row, cols, rows;
} Panel;

/* Draws an empty panel with room for `cols` by `rows`, or for as much of that as fits. The title
 * and the footer are the first things to go on a small screen. */
Panel panel_draw(Canvas *canvas, int cols, int rows, const char *title, const char *footer);
