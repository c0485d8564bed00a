/* All that can be worked out once about how a local map looks, for both of its views. Lengths are
 * in tiles. The caller owns it, and the map and the world must outlive it. Any number of threads
 * may read it. */
#pragma once

#include "common/canvas/look.h"
#include "common/render/local/textures.h"
#include "common/world/local/local_map.h"

enum {
    GROUND_DETAIL = 4, /* texels along a tile, at the finest level */
    GROUND_LEVELS = 5,
    SKYLINE_STEPS = 512,
    SKYLINES = 3,
};

/* How well a tile is seen. Between the last two it is in view, and ever brighter. */
enum { SIGHT_UNKNOWN = 0, SIGHT_REMEMBERED = 64, SIGHT_FULL = 255 };

/* Factors for the channels of a colour. */
typedef struct {
    float red, green, blue;
} Light;

/* A figure that stands somewhere, and always faces the eye. */
typedef struct {
    float x, y;
    float width, height, lift;
    Texture figure;
    bool shines; /* by itself */
} Prop;

/* The ground's colours, with shadows and pools of light, and its texture in the top byte. */
typedef struct {
    int width, height;
    uint32_t *texels;
} GroundLevel;

/* What stands on the horizon: its slope once around, from the sun to the right. */
typedef struct {
    Color color;
    float slopes[SKYLINE_STEPS + 1];
} Skyline;

typedef struct {
    const LocalMap *map;
    const World *world; /* may be nullptr */
    const Climate *climate;
    const Hour *hour;
    bool lamps_lit;

    /* Light falls from `near` to `far` with the distance from the eye, as a carried torch's does.
     * Then all sinks into the fog, which is complete at `range`. */
    Light near, far;
    Color fog;
    float range;

    Color stone;   /* of the walls underground */
    float ceiling; /* their height */
    Light *glow;   /* for each tile, from lamps and the like; 1 is none */
    GroundLevel ground[GROUND_LEVELS];
    Skyline skylines[SKYLINES]; /* the farthest first; only outdoors and with a world */
    Prop *props;                /* row by row */
    int prop_count;
    bool painted[TEXTURE_COUNT];
    uint32_t textures[TEXTURE_COUNT][TEXTURE_LENGTH];
} Scenery;

/* For the place at (x, y) in the world, which gives it its climate, hour and horizon. Without a
 * world it is noon, and only the view from above can be drawn. */
Scenery *scenery_create(const LocalMap *map, const World *world, float x, float y);
void scenery_destroy(Scenery *scenery);

/* Whether it has too few colours or shapes to show a texture. */
static inline bool look_is_coarse(Look look)
{
    return look.colors <= COLORS_16 || look.glyphs == GLYPHS_ASCII;
}

/* A find or a resident at that point; `index` tells residents apart. */
Prop scenery_thing(Tile kind, int index, float x, float y);

/* The glow at any point. */
Light scenery_glow(const Scenery *scenery, float x, float y);

/* How a solid tile is faced, or roofed. */
typedef struct {
    Texture texture;
    Light light;
} Facing;

Facing scenery_wall(const Scenery *scenery, Tile tile);
Facing scenery_roof(const Scenery *scenery, TilePoint at, bool sunny);

static inline Light light_scaled(Light light, float factor)
{
    return (Light){light.red * factor, light.green * factor, light.blue * factor};
}

static inline Light light_times(Light a, Light b)
{
    return (Light){a.red * b.red, a.green * b.green, a.blue * b.blue};
}

/* What turns mid grey into that colour. */
static inline Light light_of(Color color)
{
    Light bytes = {(float)color_red(color), (float)color_green(color), (float)color_blue(color)};
    return light_scaled(bytes, 1.0f / 128);
}
