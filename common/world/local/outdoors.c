/* Forests, river banks and towns. Ways are laid first, and nothing is built or planted on them. */
#include <math.h>
#include <stdlib.h>

#include "common/world/local/draft.h"

enum {
    TREE_SPACING = 4,
    CROWN_HEIGHT = 3, /* it stands above its trunk, as in a picture */
    STREET_SPACING = 9,
    LAMP_SPACING = 9,
    HOUSE_WIDTH_MIN = 4,
    HOUSE_WIDTH_MAX = 7,
    RIVER_HOUSE_WIDTH = 5,
    RIVER_LEFTMOST = 9, /* leaves room for the house */
};

constexpr float WOOD_PATCH = 9.0f; /* tiles */
constexpr float TOWN_REACH = 0.8f; /* of the way from the well to the border */

static bool is_wild(Tile tile)
{
    return tile <= TILE_CROWN;
}

/* Grass, with leaf litter wherever the noise is above `wood_from`. */
static void sow(Draft *draft, float wood_from)
{
    LocalMap *map = draft->map;
    uint64_t key = random_next(&draft->random);
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++) {
            float wood = mottle(x, y, WOOD_PATCH, key), lot = random_unit(&draft->random);
            Tile tile = wood + lot * 0.08f > wood_from     ? TILE_LITTER
                        : lot < (wood_from - wood) * 0.14f ? TILE_FLOWERS
                                                           : TILE_GRASS;
            draft_put(map, x, y, tile);
        }
}

static bool plot_is_wild(const LocalMap *map, Plot plot)
{
    for (int y = plot.y; y < plot.y + plot.height; y++)
        for (int x = plot.x; x < plot.x + plot.width; x++)
            if (!draft_is_inside(map, x, y) || !is_wild(local_map_tile(map, x, y))) return false;
    return true;
}

static void plant_tree(LocalMap *map, int x, int y)
{
    if (!plot_is_wild(map, (Plot){x - 1, y - CROWN_HEIGHT + 1, 3, CROWN_HEIGHT})) return;
    draft_fill(map, (Plot){x - 1, y - CROWN_HEIGHT + 1, 3, CROWN_HEIGHT - 1}, TILE_CROWN);
    if (is_wild(local_map_tile(map, x, y - CROWN_HEIGHT)))
        draft_put(map, x, y - CROWN_HEIGHT, TILE_CROWN);
    draft_put(map, x, y, TILE_TRUNK);
}

/* Trees on a loose grid, on nearly all leaf litter and on some grass; then bushes and boulders. */
static void plant(Draft *draft, float share_on_grass)
{
    LocalMap *map = draft->map;
    for (int top = CROWN_HEIGHT; top < map->height - 2; top += TREE_SPACING - 1)
        for (int left = 2 + top % 2 * 2; left < map->width - 3; left += TREE_SPACING) {
            int x = left + random_between(&draft->random, 0, 2);
            int y = top + random_between(&draft->random, 0, 1);
            bool in_wood = local_map_tile(map, x, y) == TILE_LITTER;
            if (draft_chance(draft, in_wood ? 0.8f : share_on_grass)) plant_tree(map, x, y);
        }
    for (int y = 1; y < map->height - 1; y++)
        for (int x = 1; x < map->width - 1; x++)
            if (local_map_tile(map, x, y) < TILE_CROWN && draft_chance(draft, 0.016f))
                draft_put(map, x, y, draft_chance(draft, 0.3f) ? TILE_BOULDER : TILE_BUSH);
}

static void tread(LocalMap *map, int x, int y)
{
    Tile tile = local_map_tile(map, x, y);
    if (tile == TILE_WATER) draft_put(map, x, y, TILE_BRIDGE);
    if (is_wild(tile) || tile == TILE_BANK) draft_put(map, x, y, TILE_PATH);
}

/* A path two rows wide, east or west to the border, that begins to wind after `straight` tiles.
 * Returns where it ends. */
static TilePoint lay_path(Draft *draft, TilePoint at, int toward, int straight)
{
    LocalMap *map = draft->map;
    float slope = 0, drift = 0;
    for (;; at.x += toward) {
        tread(map, at.x, at.y);
        tread(map, at.x, at.y + 1);
        if (!draft_is_inside(map, at.x + toward, at.y)) return at;
        if (straight-- > 0) continue;
        slope = slope * 0.9f + (random_unit(&draft->random) - 0.5f) * 0.6f;
        drift += CLAMP(slope, -0.7f, 0.7f);
        int rows = (int)drift;
        drift -= (float)rows;
        at.y = CLAMP(at.y + rows, 2, map->height - 4);
    }
}

/* Its ridge runs along a row, and its front faces the sun. */
static void build_house(Draft *draft, int x, int y, int width)
{
    LocalMap *map = draft->map;
    int slope = HOUSE_DEPTH / 2, front = y + HOUSE_DEPTH - 1;
    draft_fill(map, (Plot){x, y, width, slope}, TILE_ROOF_SHADED);
    draft_fill(map, (Plot){x, y + slope, width, slope}, TILE_ROOF_LIT);
    draft_fill(map, (Plot){x, front, width, 1}, TILE_HOUSE_FRONT);
    draft_put(map, x + random_between(&draft->random, 1, width - 2), front, TILE_DOOR);
}

static void lay_round(LocalMap *map, TilePoint middle, int radius, Tile tile)
{
    for (int y = -radius; y <= radius; y++) {
        int reach = (int)sqrtf((float)(radius * (radius + 1) - y * y));
        draft_fill(map, (Plot){middle.x - reach, middle.y + y, 2 * reach + 1, 1}, tile);
    }
}

void draft_forest(Draft *draft)
{
    LocalMap *map = draft->map;
    sow(draft, 0.4f);
    map->start = (TilePoint){map->width / 3, map->height / 2};
    int radius = CLAMP(MIN(map->width, map->height) / 9, 2, 5);
    lay_round(map, map->start, radius + 2 * TREE_SPACING, TILE_LITTER);
    lay_round(map, map->start, radius, TILE_GRASS);
    lay_path(draft, map->start, -1, 0);
    map->exit = lay_path(draft, map->start, 1, 0);
    plant(draft, 0.02f);
}

/* From the top edge to the bottom. Leaves each row's leftmost water in `draft->work`. */
static void lay_stream(Draft *draft)
{
    LocalMap *map = draft->map;
    uint64_t key = random_next(&draft->random);
    int widest = CLAMP(map->width / 12, 2, 6);
    float low = (float)MAX(RIVER_LEFTMOST, map->width / 4);
    float high = (float)MIN(map->width - 3 - widest, map->width * 3 / 4);
    float bend = MAX((high - low) * 0.8f, 8.0f);
    for (int y = 0; y < map->height; y++) {
        float share = mottle(0, y, bend, key) * 0.8f + mottle(0, y, bend / 4, key + 1) * 0.2f;
        int left = (int)lerp(low, high, share);
        int right = left + (int)lerp((float)widest * 0.6f, (float)widest, mottle(0, y, 7, key + 2));
        draft->work[y] = left;
        /* Reaching back to the last row's water keeps the stream in one piece. */
        int before = y ? draft->work[y - 1] : left;
        left = MIN(left, before);
        right = MAX(right, before + 1);
        draft_fill(map, (Plot){left - 1, y, right - left + 3, 1}, TILE_BANK);
        for (int x = left; x <= right; x++) draft_put(map, x, y, TILE_WATER);
    }
}

void draft_river(Draft *draft)
{
    LocalMap *map = draft->map;
    sow(draft, 0.62f);
    lay_stream(draft);

    int row = map->height / 2 + random_between(&draft->random, 0, map->height / 8);
    int shore = map->width;
    for (int y = row - HOUSE_DEPTH - 1; y <= row + 1; y++) shore = MIN(shore, draft->work[y]);
    int house = shore - RIVER_HOUSE_WIDTH - 2, far_shore = shore;
    for (int y = row - 2; y <= row + 3; y++) far_shore = MAX(far_shore, draft->work[y]);
    build_house(draft, house, row - HOUSE_DEPTH, RIVER_HOUSE_WIDTH);

    map->start = (TilePoint){MAX(house - 6, 1), row};
    lay_path(draft, map->start, -1, 0);
    map->exit = lay_path(draft, map->start, 1, far_shore + STREET_SPACING - map->start.x);
    draft_fill(map, (Plot){shore - 2, row - 1, 1, 1}, TILE_LAMP);
    plant(draft, 0.1f);
}

/* Houses and lamps along the street at `row`, from the avenue out to `reach` tiles on one side. */
static void line_street(Draft *draft, int row, int toward, int reach)
{
    LocalMap *map = draft->map;
    int middle = map->width / 2;
    for (int out = 3; out + HOUSE_WIDTH_MIN <= reach + 1; out++) {
        int width = random_between(&draft->random, HOUSE_WIDTH_MIN, HOUSE_WIDTH_MAX);
        width = MIN(width, reach + 1 - out);
        int x = toward > 0 ? middle + out : middle - out - width + 1;
        if (!plot_is_wild(map, (Plot){x, row - HOUSE_DEPTH, width, HOUSE_DEPTH})) continue;
        build_house(draft, x, row - HOUSE_DEPTH, width);
        out += width + random_between(&draft->random, 0, 1);
        if (draft_chance(draft, 0.25f)) out += TREE_SPACING;
    }
    for (int out = LAMP_SPACING / 2; out < reach; out += LAMP_SPACING)
        if (plot_is_wild(map, (Plot){middle + out * toward, row + 2, 1, 1}))
            draft_put(map, middle + out * toward, row + 2, TILE_LAMP);
}

/* How far a street runs to each side, in a town that is roughly an ellipse; 0 outside it. */
static int street_reach(const LocalMap *map, int row)
{
    int middle = map->height / 2, half = map->width / 2;
    if (row == middle) return half - 1;
    float off = (float)(row - middle - 2) / ((float)middle * TOWN_REACH);
    if (fabsf(off) >= 1 || row <= HOUSE_DEPTH) return 0;
    return (int)((float)half * TOWN_REACH * sqrtf(1 - off * off));
}

void draft_town(Draft *draft)
{
    LocalMap *map = draft->map;
    sow(draft, 0.8f);
    TilePoint well = {map->width / 2, map->height / 2};
    int first = well.y % STREET_SPACING, last = map->height - 3;
    int across = CLAMP(map->width / 12, 2, 7), down = CLAMP(map->height / 12, 2, 4);
    draft_fill(map, (Plot){well.x - 1, 0, 3, map->height}, TILE_PATH);
    for (int row = first; row <= last; row += STREET_SPACING) {
        int reach = street_reach(map, row);
        if (!reach) continue;
        draft_fill(map, (Plot){well.x - reach, row, 2 * reach + 1, 2}, TILE_PAVING);
        draft_fill(map, (Plot){well.x - 1, row - STREET_SPACING + 2, 3, STREET_SPACING},
                   TILE_PAVING);
    }
    for (int y = -down; y <= down; y++) {
        int reach = across - (abs(y) == down);
        draft_fill(map, (Plot){well.x - reach, well.y + y, 2 * reach + 1, 1}, TILE_PAVING);
    }
    draft_put(map, well.x, well.y - 1, TILE_WELL);
    for (int row = first; row <= last; row += STREET_SPACING)
        for (int toward = -1; toward <= 1; toward += 2)
            line_street(draft, row, toward, street_reach(map, row));
    map->start = (TilePoint){well.x - 1, well.y + down};
    map->exit = (TilePoint){map->width - 2, well.y};
    plant(draft, 0.4f);
}
