/* What is under a place, for the builders of a world and for whatever moves through it. */
#include <math.h>

#include "common/base/numbers.h"
#include "common/world/voxel/voxels.h"

float voxels_floor(const VoxelWorld *world, float x, float y, int margin)
{
    int column = (int)floorf(x), row = (int)floorf(y), top = 0;
    for (int j = MAX(row - margin, 0); j <= MIN(row + margin, VOXEL_SIDE - 1); j++)
        for (int i = MAX(column - margin, 0); i <= MIN(column + margin, VOXEL_SIDE - 1); i++)
            top = MAX(top, world->tops[j][i]);
    return fmaxf((float)top, world->water_level);
}
