/* What can be seen from a tile: outdoors everything, and underground what a torch reaches. */
#pragma once

#include "common/render/local/overhead.h"

enum { SIGHT_RADIUS = 9 };

/* Tiles that were in view and no longer are stay remembered. */
void sight_update(uint8_t *sight, const LocalMap *map, TilePoint from);
