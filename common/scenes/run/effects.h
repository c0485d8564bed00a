/* What moves on the roofs besides the runner: crates, bombs, birds, and things in pieces. Each is a
 * function of the ticks since its cause. */
#pragma once

#include "common/scenes/run/view.h"

enum { EFFECT_TICKS = 130 }; /* after its cause, the longest has ended */

void effects_draw_site(const View *view, const Site *site);

/* Blood, fire or confetti, as the run's end calls for, `age` ticks into it. */
void effects_draw_fate(const View *view, int age);
