#include "common/world/local/local_map.h"

#include <stdlib.h>
#include <string.h>

const char *const PLACE_KIND_NAMES[] = {"forest",  "river", "town", "cave",
                                        "dungeon", "maze",  nullptr};
const TilePoint TILE_STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

int local_map_flood(const LocalMap *map, TilePoint from, int32_t *order, uint8_t *ways_back)
{
    memset(ways_back, FLOOD_UNREACHED, (size_t)map->width * map->height);
    order[0] = from.y * map->width + from.x;
    ways_back[order[0]] = 0;
    int count = 1;
    for (int done = 0; done < count; done++)
        for (int way = 0; way < 4; way++) {
            int next = order[done] + TILE_STEPS[way].y * map->width + TILE_STEPS[way].x;
            if (ways_back[next] != FLOOD_UNREACHED || !tile_is_walkable(map->tiles[next])) continue;
            ways_back[next] = (uint8_t)(way ^ 2);
            order[count++] = next;
        }
    return count;
}

void local_map_destroy(LocalMap *map)
{
    free(map->tiles);
    free(map->things);
    *map = (LocalMap){};
}
