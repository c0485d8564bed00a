/* What the runner runs on: walls, windows, roof furniture, corridors and cranes. */
#pragma once

#include "common/scenes/run/view.h"

void building_draw(const View *view, const Site *site);
