#include "common/render/local/scenery.h"

#include "common/world/local/mottle.h"

static const Color ROOFS[] = {0xC85C38, 0xB04434, 0x60789C, 0xC8A058};

static Light light_between(Light from, Light to, float share)
{
    return (Light){lerp(from.red, to.red, share), lerp(from.green, to.green, share),
                   lerp(from.blue, to.blue, share)};
}

Light scenery_glow(const Scenery *scenery, float x, float y)
{
    int width = scenery->map->width;
    x = CLAMP(x - 0.5f, 0.0f, (float)width - 1.001f);
    y = CLAMP(y - 0.5f, 0.0f, (float)scenery->map->height - 1.001f);
    const Light *top = &scenery->glow[(int)y * width + (int)x];
    float across = x - (float)(int)x;
    return light_between(light_between(top[0], top[1], across),
                         light_between(top[width], top[width + 1], across), y - (float)(int)y);
}

Facing scenery_wall(const Scenery *scenery, Tile tile)
{
    if (tile_is_house(tile))
        return (Facing){tile == TILE_DOOR ? TEXTURE_DOOR : TEXTURE_HOUSE, {1, 1, 1}};
    return (Facing){tile == TILE_ROCK          ? TEXTURE_ROCK
                    : tile == TILE_BROKEN_WALL ? TEXTURE_BROKEN_BRICKS
                                               : TEXTURE_BRICKS,
                    light_of(scenery->stone)};
}

Facing scenery_roof(const Scenery *scenery, TilePoint at, bool sunny)
{
    const LocalMap *map = scenery->map;
    while (tile_is_house(local_map_tile(map, at.x - 1, at.y))) at.x--;
    while (tile_is_house(local_map_tile(map, at.x, at.y - 1))) at.y--;
    Light light = light_of(ROOFS[mottle_hash(at.x, at.y, map->seed) % COUNT_OF(ROOFS)]);
    return (Facing){TEXTURE_SHINGLES,
                    sunny ? light : light_times(light, (Light){0.56f, 0.58f, 0.7f})};
}
