/* A city of stacked blocks: towers on an island, a lagoon round it, and low houses beyond. */
#include "common/base/numbers.h"
#include "common/world/voxel/site.h"

enum {
    LOT = 16, /* a building and its share of the streets */
    STREET = SHORE + 1,
    DOWNTOWN_RADIUS = 50,
    SUBURB_RADIUS = 117,
    CITY_LIMIT = 150,
    STOREY = 4,
    PAINTS = 6,
    GLASSES = 3,
};

static const Color SCHEMES[][PAINTS] = {
    {0xF2E8D8, 0xE8705A, 0xF4B850, 0x48A8A8, 0xF2E8D8, 0x4A6CA8},
    {0xF4F0EC, 0xF09098, 0x78C0C8, 0xF8D088, 0x9888C8, 0xF4F0EC},
    {0xF0DCB8, 0xD06840, 0xE8A050, 0xF4EEE0, 0xA84440, 0x508890},
};
static const Color GLASS_COLORS[GLASSES] = {0x70D0F8, 0x70E8D0, 0xFFB890};

typedef struct {
    Site *site;
    Block paints[PAINTS], glasses[GLASSES], lights[2];
    Block paving, white, window, mirror, lawn, trunk, leaves, beacon;
} City;

/* A square block of a building, from `z` up to but not including `top`. */
typedef struct {
    int x, y, half, z, top;
} Tier;

static int pick(City *city, int low, int high)
{
    return random_between(&city->site->random, low, high);
}

static void fill(City *city, Tier tier, int inset, int z, int top, Block block)
{
    int half = tier.half - inset;
    grid_fill(city->site->grid, tier.x - half, tier.y - half, z, tier.x + half - 1,
              tier.y + half - 1, top - 1, block);
}

static Block any_window(City *city)
{
    return site_chance(city->site, 0.5f) ? city->window : city->lights[pick(city, 0, 4) / 4];
}

/* Painted walls with rows of windows, and a cornice. */
static void build_tier(City *city, Tier tier, Block paint)
{
    Grid *grid = city->site->grid;
    fill(city, tier, 0, tier.z, tier.top, paint);
    for (int z = tier.z + 1; z + 2 < tier.top; z += STOREY)
        for (int along = 1 - tier.half; along + 2 < tier.half; along += 3)
            for (int side = -tier.half; side < tier.half; side += 2 * tier.half - 1) {
                grid_fill(grid, tier.x + along, tier.y + side, z, tier.x + along + 1, tier.y + side,
                          z + 1, any_window(city));
                grid_fill(grid, tier.x + side, tier.y + along, z, tier.x + side, tier.y + along + 1,
                          z + 1, any_window(city));
            }
    fill(city, tier, 0, tier.top - 1, tier.top, city->white);
}

static void build_stack(City *city, Tier tier, int top)
{
    for (;;) {
        int storeys = pick(city, 2, 3);
        tier.top = MIN(tier.z + storeys * STOREY + 1, top);
        build_tier(city, tier, city->paints[pick(city, 0, PAINTS - 1)]);
        if (tier.top + STOREY > top) break;
        tier.z = tier.top;
        int setback = pick(city, 0, 1);
        tier.half = MAX(tier.half - setback, 3);
        tier.x += pick(city, -1, 1);
        tier.y += pick(city, -1, 1);
    }
    fill(city, tier, 1, tier.top - 1, tier.top, city->lawn);
    if (site_chance(city->site, 0.5f))
        site_tree(city->site, tier.x, tier.y, tier.top, 2, city->trunk, city->leaves);
}

/* A skin of glass round a lit core, or a skin of mirrors. */
static void build_tower(City *city, Tier tier, bool mirrored)
{
    fill(city, tier, 0, tier.z, tier.top,
         mirrored ? city->mirror : city->glasses[pick(city, 0, GLASSES - 1)]);
    if (!mirrored) fill(city, tier, 3, tier.z, tier.top, city->lights[1]);
    for (int z = tier.top; z > tier.z; z -= 2 * STOREY) fill(city, tier, 0, z - 1, z, city->white);
    for (int corner = 0; corner < 4; corner++) {
        int x = tier.x + (corner & 1 ? tier.half - 1 : -tier.half),
            y = tier.y + (corner & 2 ? tier.half - 1 : -tier.half);
        grid_fill(city->site->grid, x, y, tier.z, x, y, tier.top - 1, city->white);
    }
    fill(city, tier, 2, tier.top, tier.top + 1, city->beacon);
    fill(city, tier, 2, tier.top + 1, tier.top + 2, city->white);
    grid_fill(city->site->grid, tier.x, tier.y, tier.top, tier.x, tier.y, tier.top + 6,
              city->white);
}

static void build_park(City *city, Tier tier)
{
    fill(city, tier, 0, STREET - 1, STREET, city->lawn);
    for (int corner = 0; corner < 4; corner++)
        site_tree(city->site, tier.x + (corner & 1 ? 3 : -4), tier.y + (corner & 2 ? 3 : -4),
                  STREET, 2, city->trunk, city->leaves);
}

static void build_lot(City *city, int x, int y)
{
    float radius = site_radius((float)x, (float)y);
    bool downtown = radius < DOWNTOWN_RADIUS;
    if (!downtown &&
        (radius < SUBURB_RADIUS || radius > CITY_LIMIT || city->site->broad.at[y][x] < -0.4f))
        return;
    Tier tier = {.x = x, .y = y, .half = LOT / 2, .z = STREET};
    fill(city, tier, 0, 0, STREET, city->paving);
    tier.half = pick(city, 5, 6);
    float height = downtown ? lerp(56, 8, radius / DOWNTOWN_RADIUS) : 22;
    tier.top = STREET + (int)(height * site_between(city->site, downtown ? 0.75f : 0.4f, 1));
    if (radius > 1.5f * LOT && site_chance(city->site, 0.2f))
        build_park(city, tier);
    else if (radius < LOT || site_chance(city->site, radius < 2 * LOT ? 0.6f : 0.15f))
        build_tower(city, tier, radius > 0 && site_chance(city->site, 0.4f));
    else
        build_stack(city, tier, tier.top);
}

static City mix_materials(Site *site)
{
    Grid *grid = site->grid;
    City city = {.site = site};
    const Color *scheme = SCHEMES[pick(&city, 0, COUNT_OF(SCHEMES) - 1)];
    for (int i = 0; i < PAINTS; i++) city.paints[i] = site_matte(site, scheme[i]);
    for (int i = 0; i < GLASSES; i++)
        city.glasses[i] = grid_add_material(
            grid, (Material){.color = GLASS_COLORS[i], .shine = 56, .clarity = 215});
    city.lights[0] = grid_add_material(grid, (Material){.color = 0xFFC070, .glow = 200});
    city.lights[1] = grid_add_material(grid, (Material){.color = 0xFFF0D8, .glow = 130});
    city.beacon = grid_add_material(grid, (Material){.color = 0xFF5078, .glow = 255});
    city.window = grid_add_material(grid, (Material){.color = 0x34486C});
    city.mirror = grid_add_material(grid, (Material){.color = 0x98BCE0, .shine = 215});
    city.paving = site_matte(site, 0xC8BCB0);
    city.white = site_matte(site, 0xF0F0F0);
    city.lawn = site_matte(site, 0x74A848);
    city.trunk = site_matte(site, 0x6C4C38);
    city.leaves = site_matte(site, 0x489048);
    return city;
}

void city_build(Site *site)
{
    City city = mix_materials(site);
    for (int y = LOT; y < VOXEL_SIDE; y += LOT)
        for (int x = LOT; x < VOXEL_SIDE; x += LOT) build_lot(&city, x, y);

    VoxelWorld *world = site->world;
    world->shallows = 0x2C98A0;
    world->deeps = 0x10486C;
    world->tour_radius = 100;
    world->focus_height = 22;
    world->lamps[0] = (Lamp){{VOXEL_MIDDLE + 47, VOXEL_MIDDLE + 47, 14}, 0xFFC080, 620};
    world->lamps[1] = (Lamp){{VOXEL_MIDDLE - 60, VOXEL_MIDDLE + 30, 16}, 0xFF70B0, 620};
    world->lamps[2] = (Lamp){{VOXEL_MIDDLE + 28, VOXEL_MIDDLE - 61, 15}, 0x60D8FF, 620};
}
