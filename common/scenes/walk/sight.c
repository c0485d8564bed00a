#include "common/scenes/walk/sight.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

/* The line between two middles may graze a wall's corner, but not enter it. */
static bool is_in_view(const LocalMap *map, TilePoint from, TilePoint to)
{
    int across = abs(to.x - from.x), down = abs(to.y - from.y);
    int step_x = to.x < from.x ? -1 : 1, step_y = to.y < from.y ? -1 : 1;
    for (int x = 0, y = 0; x < across || y < down;) {
        int lean = (1 + 2 * x) * down - (1 + 2 * y) * across;
        if (lean == 0 &&
            tile_is_solid(local_map_tile(map, from.x + (x + 1) * step_x, from.y + y * step_y)) &&
            tile_is_solid(local_map_tile(map, from.x + x * step_x, from.y + (y + 1) * step_y)))
            return false;
        x += lean <= 0;
        y += lean >= 0;
        if (tile_is_solid(local_map_tile(map, from.x + x * step_x, from.y + y * step_y)))
            return false;
    }
    return true;
}

/* Lights an open tile and the walls around it. */
static void light(uint8_t *sight, const LocalMap *map, TilePoint at, int brightness)
{
    for (int y = MAX(at.y - 1, 0); y <= MIN(at.y + 1, map->height - 1); y++)
        for (int x = MAX(at.x - 1, 0); x <= MIN(at.x + 1, map->width - 1); x++) {
            uint8_t *seen = &sight[y * map->width + x];
            if (tile_same((TilePoint){x, y}, at) || tile_is_solid(local_map_tile(map, x, y)))
                *seen = (uint8_t)MAX(*seen, brightness);
        }
}

void sight_update(uint8_t *sight, const LocalMap *map, TilePoint from)
{
    enum { REACH = SIGHT_RADIUS * (SIGHT_RADIUS + 1) };
    size_t area = (size_t)map->width * map->height;
    if (!local_map_is_underground(map)) {
        memset(sight, SIGHT_FULL, area);
        return;
    }
    for (size_t i = 0; i < area; i++) sight[i] = MIN(sight[i], SIGHT_REMEMBERED);
    for (int y = -SIGHT_RADIUS; y <= SIGHT_RADIUS; y++)
        for (int x = -SIGHT_RADIUS; x <= SIGHT_RADIUS; x++) {
            TilePoint at = {from.x + x, from.y + y};
            int square = x * x + y * y;
            if (square < REACH && local_map_holds(map, at.x, at.y) && is_in_view(map, from, at))
                light(sight, map, at,
                      SIGHT_FULL - (SIGHT_FULL - SIGHT_REMEMBERED) * square / REACH);
        }
}
