/* The traffic helicopter, made of letters, and the advice that it tows. */
#pragma once

#include "common/scenes/run/view.h"

void helicopter_draw(const View *view);
