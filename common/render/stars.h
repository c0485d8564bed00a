/* The stars of a night sky, added to a picture that the landscape kernel has drawn. */
#pragma once

#include "common/render/view.h"

void stars_draw(const View *view);
