/* Drawings for the menu, of scenes that cannot play there for want of a world. Each paints every
 * pixel, at any size. Any thread. */
#pragma once

#include "common/canvas/canvas.h"

void poster_ridges(Canvas *canvas);
void poster_island(Canvas *canvas);
void poster_town(Canvas *canvas);
void poster_corridor(Canvas *canvas);
void poster_blocks(Canvas *canvas);
