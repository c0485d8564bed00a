/* What stands on a roof, behind the runner. It is dark, so that nobody takes it for an obstacle. */
#pragma once

#include "common/scenes/run/view.h"

/* `top` is the roof's pixel row. */
void furniture_draw(const View *view, const Roof *roof, int top);
