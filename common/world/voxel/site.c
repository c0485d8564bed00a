#include "common/world/voxel/site.h"

#include <math.h>

#include "common/base/numbers.h"

float site_between(Site *site, float low, float high)
{
    return lerp(low, high, random_unit(&site->random));
}

bool site_chance(Site *site, float chance)
{
    return random_unit(&site->random) < chance;
}

float site_radius(float x, float y)
{
    x -= VOXEL_MIDDLE;
    y -= VOXEL_MIDDLE;
    return sqrtf(x * x + y * y);
}

float site_inland(const Site *site, int x, int y, float width)
{
    float east = (float)(x - VOXEL_MIDDLE), north = (float)(y - VOXEL_MIDDLE);
    float squarish = sqrtf(sqrtf(east * east * east * east + north * north * north * north));
    return smoothstep(0, width, VOXEL_MIDDLE - 6 - squarish + site->broad.at[x][y] * 5);
}

Block site_matte(Site *site, Color color)
{
    return grid_add_material(site->grid, (Material){.color = color});
}

Block site_shades(Site *site, Color from, Color to, int count)
{
    Block first = site_matte(site, from);
    for (int i = 1; i < count; i++) site_matte(site, color_mix(from, to, 256 * i / (count - 1)));
    return first;
}

void site_tree(Site *site, int x, int y, int z, int radius, Block trunk, Block leaves)
{
    int middle = z + radius + 1;
    grid_fill(site->grid, x, y, z, x, y, middle, trunk);
    grid_fill(site->grid, x - radius, y - radius, middle - radius / 2, x + radius, y + radius,
              middle + radius / 2, leaves);
    int inner = radius - 1;
    grid_fill(site->grid, x - inner, y - inner, middle, x + inner, y + inner, middle + radius,
              leaves);
}

void site_pine(Site *site, int x, int y, int z, int tiers, Block leaves)
{
    for (int spread = tiers - 1; spread >= 0; spread--, z += 2)
        grid_fill(site->grid, x - spread, y - spread, z, x + spread, y + spread, z + 1, leaves);
}
