/* The sky and the far city. It paints every pixel. */
#pragma once

#include "common/scenes/run/view.h"

enum { SUN_RADIUS = 19 }; /* units */

void backdrop_draw(const View *view);

/* Call it last: stars are letters, and go only where the sky still shows. */
void backdrop_draw_stars(const View *view);
