/* The menu's test picture. Only the visitor's eyes can tell whether their terminal has the colours
 * and their font has the glyphs: the sweep should be smooth and the rings round. */
#pragma once

#include "common/canvas/canvas.h"

/* Replaces the text in these cells. */
void test_card_draw(Canvas *canvas, int col, int row, int cols, int rows);
