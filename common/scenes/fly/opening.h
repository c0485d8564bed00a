/* Where a flight starts: the best composed of many views of the world. */
#pragma once

#include "common/render/landscape.h"

Camera opening_camera(const World *world, uint64_t seed);
