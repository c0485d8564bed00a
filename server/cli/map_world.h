/* `ttyscape map world`. Any thread. */
#pragma once

#include "common/base/seed.h"
#include "server/cli/map_sheet.h"

/* The whole of the seed's world, in that many tiles. Fails only for want of memory. */
bool map_world_append(Buffer *out, const Seed *seed, int width, int height, MapFormat format);
