/* Makes a Scenery: its props, lights, textures and horizon. */
#include <math.h>
#include <stdlib.h>

#include "common/render/local/ground.h"
#include "common/world/local/mottle.h"

enum { GLOW_RADIUS = 4, NOON = 2, WHITE = 0xFFFFFF };

constexpr float LAMPS_BELOW_SLOPE = 0.14f; /* of the sun */
constexpr float GLOW_MAX = 2.6f;
constexpr float CAVE_CEILING = 2.6f; /* tiles */
constexpr float DUNGEON_CEILING = 1.8f;
constexpr float MAZE_CEILING = 1.25f;

typedef struct {
    Texture figure; /* 0 for none */
    float width, height, lift;
    Color glow; /* that it sheds, if it shines */
} Furnishing;

static const Furnishing FURNISHINGS[TILE_COUNT] = {
    [TILE_FLOWERS] = {FIGURE_FLOWERS, 0.5f, 0.36f, 0, 0},
    [TILE_TRUNK] = {FIGURE_OAK, 3.5f, 3.9f, 0, 0},
    [TILE_BUSH] = {FIGURE_BUSH, 1.4f, 1.1f, 0, 0},
    [TILE_BOULDER] = {FIGURE_BOULDER, 1.0f, 0.75f, 0, 0},
    [TILE_WELL] = {FIGURE_WELL, 1.8f, 1.9f, 0, 0},
    [TILE_LAMP] = {FIGURE_LAMP, 0.8f, 1.9f, 0, 0xFFA030},
    [TILE_MUSHROOMS] = {FIGURE_MUSHROOMS, 0.65f, 0.6f, 0, 0x089050},
    [TILE_CRYSTAL] = {FIGURE_CRYSTAL, 1.0f, 1.4f, 0, 0x6030F0},
    [TILE_RUBBLE] = {FIGURE_RUBBLE, 0.85f, 0.4f, 0, 0},
    [TILE_PILLAR] = {FIGURE_PILLAR, 0.55f, DUNGEON_CEILING * 1.04f, 0, 0},
    [TILE_EXIT] = {FIGURE_EXIT, 1.0f, 1.2f, 0, 0x30B0FF},
    [TILE_TORCH] = {FIGURE_TORCH, 0.7f, 0.7f, 0.5f, 0xE07818},
    [TILE_FIND] = {FIGURE_FIND, 0.55f, 0.55f, 0.15f, 0},
    [TILE_RESIDENT] = {FIGURE_RESIDENT, 0.8f, 1.05f, 0, 0},
};

static const Color STONES[] = {0xA08C78, 0x8490A4, 0xA07C6C, 0x849888};

static Prop furnish(Tile tile, float x, float y)
{
    const Furnishing *furnishing = &FURNISHINGS[tile];
    return (Prop){.x = x,
                  .y = y,
                  .width = furnishing->width,
                  .height = furnishing->height,
                  .lift = furnishing->lift,
                  .figure = furnishing->figure,
                  .shines = furnishing->glow || tile == TILE_FIND};
}

Prop scenery_thing(Tile kind, int index, float x, float y)
{
    Prop prop = furnish(kind, x, y);
    if (kind == TILE_RESIDENT) prop.figure += index % (FIGURE_LAST_RESIDENT - FIGURE_RESIDENT + 1);
    return prop;
}

/* No two plants are alike, and a torch hangs on an open side of its wall. */
static Prop prop_at(const LocalMap *map, int x, int y)
{
    Tile tile = local_map_tile(map, x, y);
    Prop prop = furnish(tile, (float)x + 0.5f, (float)y + 0.5f);
    if (tile <= TILE_BOULDER) {
        float size = 0.82f + 0.36f * mottle_speck(x, y, 1);
        prop.width *= size;
        prop.height *= size;
        prop.x += (mottle_speck(x, y, 2) - 0.5f) * 0.4f;
        prop.y += (mottle_speck(x, y, 3) - 0.5f) * 0.4f;
    }
    if (tile == TILE_TRUNK) {
        float stand = mottle(x, y, 10, map->seed) + (mottle_speck(x, y, 4) - 0.5f) * 0.7f;
        prop.figure = stand < 0.3f ? FIGURE_PINE : stand < 0.7f ? FIGURE_OAK : FIGURE_BIRCH;
    }
    for (int way = 0; way < 4 && tile == TILE_TORCH; way++) {
        TilePoint step = TILE_STEPS[(way + 1) % 4];
        if (tile_is_solid(local_map_tile(map, x + step.x, y + step.y))) continue;
        prop.x += (float)step.x * 0.62f;
        prop.y += (float)step.y * 0.62f;
        break;
    }
    return prop;
}

/* Whether no wall stands between a light and the middle of a tile. A wall's own face is lit. */
static bool reaches(const LocalMap *map, const Prop *source, int x, int y)
{
    enum { STEPS = 2 * GLOW_RADIUS };
    for (int step = 0; step < STEPS; step++) {
        int col = (int)lerp(source->x, (float)x + 0.5f, (float)step / STEPS);
        int row = (int)lerp(source->y, (float)y + 0.5f, (float)step / STEPS);
        if ((col != x || row != y) && tile_is_solid(local_map_tile(map, col, row))) return false;
    }
    return true;
}

static void shed_glow(Scenery *scenery, const Prop *source, Color color)
{
    const LocalMap *map = scenery->map;
    for (int y = (int)source->y - GLOW_RADIUS; y <= (int)source->y + GLOW_RADIUS; y++)
        for (int x = (int)source->x - GLOW_RADIUS; x <= (int)source->x + GLOW_RADIUS; x++) {
            float east = (float)x + 0.5f - source->x, south = (float)y + 0.5f - source->y;
            float share = 1 - sqrtf(east * east + south * south) / GLOW_RADIUS;
            if (share <= 0 || !local_map_holds(map, x, y) || !reaches(map, source, x, y)) continue;
            Light *glow = &scenery->glow[y * map->width + x];
            Light more = light_scaled(light_of(color),
                                      share * share * (local_map_is_underground(map) ? 1 : 0.55f));
            *glow = (Light){MIN(glow->red + more.red, GLOW_MAX),
                            MIN(glow->green + more.green, GLOW_MAX),
                            MIN(glow->blue + more.blue, GLOW_MAX)};
        }
}

static bool set_props(Scenery *scenery)
{
    const LocalMap *map = scenery->map;
    size_t area = (size_t)map->width * map->height, count = 1;
    scenery->glow = calloc(area, sizeof *scenery->glow);
    for (size_t i = 0; i < area; i++) count += FURNISHINGS[map->tiles[i]].figure != 0;
    scenery->props = malloc(count * sizeof *scenery->props);
    if (!scenery->props || !scenery->glow) return false;
    for (size_t i = 0; i < area; i++) scenery->glow[i] = (Light){1, 1, 1};
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            const Furnishing *furnishing = &FURNISHINGS[local_map_tile(map, x, y)];
            if (!furnishing->figure) continue;
            Prop *prop = &scenery->props[scenery->prop_count++];
            *prop = prop_at(map, x, y);
            if (furnishing->glow && scenery->lamps_lit) shed_glow(scenery, prop, furnishing->glow);
        }
    return true;
}

/* The vector code finds a level in floats, which for the smallest ones rounds its own way. */
static uint32_t *level_texel(uint32_t *pyramid, int size, int x, int y)
{
    return pyramid + (int)PYRAMID_START((float)size) + y * (size + 1) + x;
}

static void paint_texture(Scenery *scenery, Texture texture)
{
    if (scenery->painted[texture]) return;
    scenery->painted[texture] = true;
    uint32_t *pyramid = scenery->textures[texture];
    uint32_t *finest = pyramid + PYRAMID_START(TEXTURE_SIZE);
    const Color *forest = scenery->climate->forest;
    if (texture < FIGURE_FIRST)
        surface_paint(texture, scenery->lamps_lit, finest, TEXTURE_SIZE + 1);
    else
        figure_paint(texture,
                     (Color[]){color_scaled(forest[0], 1.2f), color_scaled(forest[1], 1.2f)},
                     finest, TEXTURE_SIZE + 1);
    for (int size = TEXTURE_SIZE; size >= 1; size /= 2)
        for (int y = 0; y <= size; y++)
            for (int x = 0; x <= size; x++) {
                uint32_t *texel = level_texel(pyramid, size, x, y);
                if (x == size || y == size) {
                    *texel = *level_texel(pyramid, size, x % size, y % size);
                } else if (size < TEXTURE_SIZE) {
                    const uint32_t *top = level_texel(pyramid, 2 * size, 2 * x, 2 * y);
                    *texel = texel_mean(top[0], top[1], top[2 * size + 1], top[2 * size + 2]);
                }
            }
}

/* Only those that this map uses. */
static void paint_textures(Scenery *scenery)
{
    const LocalMap *map = scenery->map;
    const GroundLevel *ground = &scenery->ground[0];
    for (int i = 0; i < ground->width * ground->height; i++)
        paint_texture(scenery, (Texture)(ground->texels[i] >> 24));
    for (int i = 0; i < map->width * map->height; i++) {
        if (tile_is_solid(map->tiles[i]))
            paint_texture(scenery, scenery_wall(scenery, map->tiles[i]).texture);
        if (map->tiles[i] == TILE_DOOR) paint_texture(scenery, TEXTURE_SHINGLES);
    }
    for (int i = 0; i < scenery->prop_count; i++) paint_texture(scenery, scenery->props[i].figure);
    for (int i = 0; i < map->thing_count; i++)
        paint_texture(scenery, scenery_thing(map->things[i].kind, i, 0, 0).figure);
    paint_texture(scenery, FIGURE_HERO);
    if (local_map_is_underground(map)) paint_texture(scenery, TEXTURE_ROCK);
    if (map->kind == PLACE_CAVE) paint_texture(scenery, FIGURE_BOULDER);
}

/* The world's own mountains, far and near, and then a line of woods. */
static void survey_skylines(Scenery *scenery, float x, float y)
{
    static const float REACHES[] = {420, 110, 24}; /* units; each skyline lies between two */
    const World *world = scenery->world;
    float eye = MAX(world_height(world, x, y, 2), 0.0f);
    for (int step = 0; step <= SKYLINE_STEPS; step++) {
        float angle = (float)(step % SKYLINE_STEPS) * (2 * (float)M_PI / SKYLINE_STEPS);
        float east = sinf(angle), north = cosf(angle);
        for (int line = 0; line < SKYLINES - 1; line++) {
            float slope = 0, away = REACHES[line];
            while ((away *= 0.9f) > REACHES[line + 1]) {
                float rise = world_height(world, x + east * away, y + north * away, 1) - eye;
                slope = MAX(slope, rise / away);
            }
            scenery->skylines[line].slopes[step] = slope / (1 + 1.5f * slope);
        }
        scenery->skylines[SKYLINES - 1].slopes[step] =
            0.02f + 0.035f * mottle_tiled((float)step / 16, 0, SKYLINE_STEPS / 16, 1) +
            0.016f * mottle_tiled((float)step / 2, 0, SKYLINE_STEPS / 2, 2);
    }
}

static void light_outdoors(Scenery *scenery)
{
    const Hour *hour = scenery->hour;
    scenery->lamps_lit = hour->night || hour->disc_slope < LAMPS_BELOW_SLOPE;
    Light sun = light_of(color_mix(hour->sunlight, WHITE, hour->night ? 0 : 140));
    scenery->near = scenery->far = light_scaled(sun, hour->night ? 0.36f : 0.53f);
    scenery->range = scenery->map->kind == PLACE_FOREST ? 22 : 30;
    Color haze = color_mix(hour->air, hour->horizon[0], 110);
    Color woods = color_scaled(scenery->climate->forest[0], hour->night ? 0.5f : 1);
    scenery->skylines[0].color = color_mix(haze, hour->air, 90);
    scenery->skylines[1].color = color_mix(hour->air, woods, 60);
    scenery->skylines[2].color = scenery->fog = color_mix(hour->air, woods, 140);
}

Scenery *scenery_create(const LocalMap *map, const World *world, float x, float y)
{
    Scenery *scenery = calloc(1, sizeof *scenery);
    if (!scenery) return nullptr;
    scenery->map = map;
    scenery->world = world;
    scenery->climate = world ? world->climate : &CLIMATES[0];
    scenery->hour = world ? world->hour : &HOURS[NOON];
    if (local_map_is_underground(map)) {
        scenery->stone = STONES[random_mix(map->seed + map->kind) % COUNT_OF(STONES)];
        scenery->ceiling = map->kind == PLACE_CAVE   ? CAVE_CEILING
                           : map->kind == PLACE_MAZE ? MAZE_CEILING
                                                     : DUNGEON_CEILING;
        scenery->near = (Light){1.3f, 1.14f, 0.9f};
        scenery->far = (Light){0.34f, 0.42f, 0.62f};
        scenery->fog = 0x06070E;
        scenery->range = 24;
        scenery->lamps_lit = true;
    } else {
        light_outdoors(scenery);
        if (world) survey_skylines(scenery, x, y);
    }
    if (!set_props(scenery) || !ground_lay(scenery)) {
        scenery_destroy(scenery);
        return nullptr;
    }
    paint_textures(scenery);
    return scenery;
}

void scenery_destroy(Scenery *scenery)
{
    if (!scenery) return;
    for (int level = 0; level < GROUND_LEVELS; level++) free(scenery->ground[level].texels);
    free(scenery->props);
    free(scenery->glow);
    free(scenery);
}
