#include "common/base/noise.h"
#include "common/world/voxel/site.h"

void KERNEL(plan_noise)(Plan *plan, int cells, int octaves, uint32_t key)
{
    for (int y = 0; y < VOXEL_SIDE; y++)
        for (int x = 0; x < VOXEL_SIDE; x += LANES) {
            Points at = {lanes_count_from((float)x) / VOXEL_SIDE,
                         floats_all((float)y / VOXEL_SIDE)};
            *(Floats *)&plan->at[y][x] = noise_fractal(at, cells, octaves, 0.5f, key);
        }
}
