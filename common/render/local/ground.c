#include "common/render/local/ground.h"

#include <math.h>
#include <stdlib.h>

#include "common/world/local/mottle.h"

constexpr float EDGE_WOBBLE =
    0.9f; /* tiles, from one extreme to the other, where wild grounds meet */
constexpr float SHADOW_SLANT = 0.3f; /* east, for each tile north */

static const Light SHADE = {0.52f, 0.58f, 0.74f};

typedef struct {
    Texture texture;
    Color color;
    bool is_built; /* its edges are straight */
} Cover;

static Tile tile_near(const LocalMap *map, float x, float y)
{
    return local_map_tile(map, CLAMP((int)x, 0, map->width - 1), CLAMP((int)y, 0, map->height - 1));
}

/* `blend`, from 0 to 256, wanders slowly over the map. */
static Cover cover_of(const Scenery *scenery, Tile tile, int blend)
{
    const Climate *climate = scenery->climate;
    PlaceKind kind = scenery->map->kind;
    switch (tile) {
    case TILE_LITTER:
    case TILE_CROWN:
    case TILE_TRUNK:
        return (Cover){TEXTURE_LEAVES,
                       color_mix(TILE_TYPES[TILE_LITTER].color, climate->grass[0], 50 + blend / 2),
                       false};
    case TILE_PATH:
    case TILE_BANK:
        return (Cover){TEXTURE_SOIL, color_mix(TILE_TYPES[tile].color, 0x987850, blend / 3), false};
    case TILE_WATER:
    case TILE_POOL:
        return (Cover){TEXTURE_RIPPLES, color_mix(0x2468B0, climate->shallows, blend / 3), false};
    case TILE_BRIDGE:
        return (Cover){TEXTURE_PLANKS, TILE_TYPES[tile].color, true};
    case TILE_PAVING:
    case TILE_WELL:
        return (Cover){TEXTURE_COBBLES, color_mix(0xA09C9C, 0xBCAC94, blend), true};
    default:
        break;
    }
    if (kind == PLACE_CAVE)
        return (Cover){TEXTURE_SOIL, color_mix(0x787078, 0x9C8064, blend), false};
    if (kind > PLACE_CAVE)
        return (Cover){tile == TILE_CORRIDOR || tile == TILE_RUBBLE ? TEXTURE_COBBLES
                                                                    : TEXTURE_FLAGS,
                       color_mix(0x686C78, 0x807464, blend), true};
    Color grass = color_mix(climate->grass[0], climate->grass[1], blend);
    return (Cover){TEXTURE_GRASS, color_mix(grass, TILE_TYPES[TILE_GRASS].color, 90), false};
}

static Color lit(Color color, Light light)
{
    int red = (int)((float)color_red(color) * light.red);
    int green = (int)((float)color_green(color) * light.green);
    int blue = (int)((float)color_blue(color) * light.blue);
    return color_rgb(MIN(red, 255), MIN(green, 255), MIN(blue, 255));
}

/* The share of the corners around a point that are not in a wall. */
static float openness(const LocalMap *map, float x, float y)
{
    int open = 0;
    for (int corner = 0; corner < 4; corner++)
        open += !tile_is_solid(
            tile_near(map, x + (corner % 2 ? 0.2f : -0.2f), y + (corner / 2 ? 0.2f : -0.2f)));
    return (float)open / 4;
}

static uint32_t ground_texel(const Scenery *scenery, float x, float y)
{
    const LocalMap *map = scenery->map;
    int blend = (int)(mottle_tiled(x / 3, y / 3, 0, map->seed) * 256);
    Cover cover = cover_of(scenery, tile_near(map, x, y), blend);
    if (!cover.is_built) {
        float east = (mottle_tiled(x * 1.3f, y * 1.3f, 0, 1) - 0.5f) * EDGE_WOBBLE;
        float south = ((float)blend / 256 - 0.5f) * EDGE_WOBBLE / 2 - east / 2;
        Cover beside = cover_of(scenery, tile_near(map, x + east, y + south), blend);
        if (!beside.is_built) cover = beside;
    }
    Light light = light_scaled(scenery_glow(scenery, x, y), 0.45f + 0.55f * openness(map, x, y));
    for (int i = 1; i <= 2 && !local_map_is_underground(map); i++)
        if (tile_is_solid(tile_near(map, x - SHADOW_SLANT * (float)i, y + 0.6f * (float)i))) {
            light = light_times(light, SHADE);
            break;
        }
    return (uint32_t)cover.texture << 24 | lit(cover.color, light);
}

/* Outdoors it falls away from the sun. Underground it is a smudge at the foot. */
static void cast_shadow(Scenery *scenery, const Prop *prop)
{
    GroundLevel *ground = &scenery->ground[0];
    float reach = local_map_is_underground(scenery->map) ? 0 : prop->height * 0.22f;
    float x = (prop->x + reach * SHADOW_SLANT * 2) * GROUND_DETAIL;
    float y = (prop->y - reach) * GROUND_DETAIL, radius = prop->width * 0.52f * GROUND_DETAIL;
    for (int row = MAX((int)(y - radius), 1); row < MIN(y + radius, ground->height - 1); row++)
        for (int col = MAX((int)(x - radius), 1); col < MIN(x + radius, ground->width - 1); col++) {
            float east = (float)col + 0.5f - x, south = (float)row + 0.5f - y;
            float out = sqrtf(east * east + south * south) / radius;
            float share = smoothstep(1, 0.6f, out + mottle_speck(col, row, 3) * 0.3f);
            uint32_t *texel = &ground->texels[row * ground->width + col];
            *texel = (*texel & ~(uint32_t)COLOR_BITS) |
                     color_mix(*texel, lit(*texel, SHADE), (int)(share * 220));
        }
}

static void halve(GroundLevel *to, const GroundLevel *from)
{
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++) {
            const uint32_t *top = from->texels + MIN(2 * y, from->height - 2) * from->width +
                                  MIN(2 * x, from->width - 2);
            uint32_t mean = texel_mean(top[0], top[1], top[from->width], top[from->width + 1]);
            to->texels[y * to->width + x] = (*top & ~(uint32_t)COLOR_BITS) | (mean & COLOR_BITS);
        }
}

bool ground_lay(Scenery *scenery)
{
    for (int level = 0; level < GROUND_LEVELS; level++) {
        GroundLevel *ground = &scenery->ground[level];
        ground->width = ((scenery->map->width * GROUND_DETAIL - 1) >> level) + 1;
        ground->height = ((scenery->map->height * GROUND_DETAIL - 1) >> level) + 1;
        ground->texels = calloc((size_t)ground->width * ground->height, sizeof *ground->texels);
        if (!ground->texels) return false;
    }
    GroundLevel *finest = &scenery->ground[0];
    for (int y = 0; y < finest->height; y++)
        for (int x = 0; x < finest->width; x++)
            finest->texels[y * finest->width + x] = ground_texel(
                scenery, ((float)x + 0.5f) / GROUND_DETAIL, ((float)y + 0.5f) / GROUND_DETAIL);
    for (const Prop *prop = scenery->props; prop < scenery->props + scenery->prop_count; prop++)
        if (!prop->shines && prop->figure != FIGURE_FLOWERS) cast_shadow(scenery, prop);
    for (int level = 1; level < GROUND_LEVELS; level++)
        halve(&scenery->ground[level], &scenery->ground[level - 1]);
    return true;
}
