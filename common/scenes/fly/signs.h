/* The names of the places that a flight is approaching, each above its place. */
#pragma once

#include "common/render/landscape.h"

void signs_draw(Canvas *canvas, const World *world, const Camera *camera);
