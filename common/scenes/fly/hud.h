/* The line of status at the top of a scene that is flown. It fades when left alone. */
#pragma once

#include "common/scenes/scene.h"

enum {
    HUD_TICKS = TICKS_PER_SECOND * 4, /* that it shows for, the fade included */
};

/* `pilot` and `state` stand on the left, and `aside` on the right. */
void hud_draw(Canvas *canvas, int ticks_left, const char *pilot, const char *state,
              const char *aside);
