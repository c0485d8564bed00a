#include "common/render/models.h"

#include "common/base/numbers.h"

const MaterialType MATERIALS[MATERIAL_COUNT] = {
    [MATERIAL_PLASTER] = {.color = 0xFFFAEC, .ink = 0xFFFFFF, .has_twin = true},
    [MATERIAL_OCHRE] = {.color = 0xFAE2B0, .ink = 0xFFFFFF},
    [MATERIAL_TILE] = {.color = 0xB84830, .ink = 0xFF5555, .has_twin = true},
    [MATERIAL_CLAY] = {.color = 0xD47444, .ink = 0xAA0000},
    [MATERIAL_LEAVES] = {.ink = 0x00AA00, .has_twin = true},
    [MATERIAL_YOUNG_LEAVES] = {.ink = 0x00AA00},
    [MATERIAL_ROCK] = {.ink = 0xAAAAAA},
    [MATERIAL_NEEDLES] = {.color = 0x2C5C40, .ink = 0x00AA00},
    [MATERIAL_GOLDEN_LEAVES] = {.color = 0xE8C848, .ink = 0xFFFF55},
    [MATERIAL_COPPER] = {.color = 0x3C8C98, .ink = 0x00AAAA},
    [MATERIAL_MASONRY] = {.color = 0x8C8888, .ink = 0xAAAAAA},
    [MATERIAL_HEDGE] = {.color = 0x204C2C, .ink = 0x000000},
    [MATERIAL_CLIPPED] = {.color = 0x64A84C, .ink = 0x55FF55},
    [MATERIAL_BANNER] = {.color = 0xE82C34, .ink = 0xFF5555},
};

/* clang-format off */
constexpr float FOOTING = -0.7f; /* walls start below the ground, which may slope */
#define POINT {0.04f, 0.04f}

#define BOX(material, x, y, bottom, top, wide, deep, opening, layer) \
    {SHAPE_BLOCK, material, x, y, bottom, top, {wide, deep}, {wide, deep}, opening, layer}
#define TAPER(material, x, y, bottom, top, wide, deep, ...) \
    {SHAPE_BLOCK, material, x, y, bottom, top, {wide, deep}, __VA_ARGS__, OPENING_NONE, 0}
#define ROUND(shape, material, x, y, bottom, top, radius, layer) \
    {shape, material, x, y, bottom, top, {radius, radius}, POINT, OPENING_NONE, layer}
#define LIGHT(shape, x, y, z, radius) ROUND(shape, 0, x, y, z, z, radius, 2)

static const Part GLINT[] = {LIGHT(SHAPE_FIRE, 0, 0, 0.1f, 0.75f)};
static const Part FIR[] = {ROUND(SHAPE_CONE, MATERIAL_NEEDLES, 0, 0, 0, 3.9f, 1.15f, 0)};
static const Part OAK[] = {ROUND(SHAPE_BALL, MATERIAL_LEAVES, 0, 0, 0.1f, 2.7f, 1.3f, 0)};

static const Part HOUSE[] = {
    BOX(MATERIAL_PLASTER, 0, 0, FOOTING, 1.7f, 1.6f, 1.1f, OPENING_WINDOWS, 0),
    TAPER(MATERIAL_TILE, 0, 0, 1.7f, 3, 1.85f, 1.35f, {1.3f, 0.04f}),
    LIGHT(SHAPE_LAMP, 0, 0, 0.7f, 1.1f),
};

static const Part TOWER[] = {
    BOX(MATERIAL_PLASTER, 0, 0, FOOTING, 5.2f, 1.1f, 1.1f, OPENING_NONE, 0),
    BOX(MATERIAL_PLASTER, 0, 0, 5.2f, 7.4f, 1.1f, 1.1f, OPENING_WINDOWS, 0),
    TAPER(MATERIAL_COPPER, 0, 0, 7.4f, 12, 1.45f, 1.45f, POINT),
    LIGHT(SHAPE_LAMP, 0, 0, 6.3f, 2.6f),
};

static const Part CAVE[] = {
    {SHAPE_BLOCK, MATERIAL_ROCK, 0, 0, FOOTING, 4.6f, {4.6f, 3.6f}, {2.7f, 2.4f}, OPENING_MOUTH, 0},
    TAPER(MATERIAL_ROCK, 0, 0, 4.6f, 6.4f, 2.7f, 2.4f, {0.9f, 0.4f}),
    TAPER(MATERIAL_ROCK, -5.4f, 0, FOOTING, 3, 1.7f, 2.2f, {0.5f, 0.8f}),
    TAPER(MATERIAL_ROCK, 5.2f, 0, FOOTING, 2.1f, 1.5f, 1.8f, {0.6f, 0.4f}),
    ROUND(SHAPE_FIRE, 0, -3, 4.2f, 1.2f, 1.2f, 1.1f, 0),
    ROUND(SHAPE_FIRE, 0, 3, 4.2f, 1.2f, 1.2f, 1.1f, 0),
};

#define TURRET(x, y, top) \
    TAPER(MATERIAL_MASONRY, x, y, FOOTING, top, 1.3f, 1.3f, {1, 1}), \
    BOX(MATERIAL_MASONRY, x, y, top, (top) + 0.9f, 1.35f, 1.35f, OPENING_NONE, 0)

static const Part KEEP[] = {
    {SHAPE_BLOCK, MATERIAL_MASONRY, 0, 0, FOOTING, 4.4f, {3.4f, 3.4f}, {3.2f, 3.2f},
     OPENING_MOUTH, 0},
    BOX(MATERIAL_MASONRY, 0, 0, 4.4f, 9, 1.6f, 1.6f, OPENING_WINDOWS, 0),
    BOX(MATERIAL_BANNER, 0, 0, 9.8f, 11.2f, 1.1f, 0.15f, OPENING_NONE, 0),
    BOX(MATERIAL_MASONRY, 0, 0, 9, 9.8f, 0.15f, 0.15f, OPENING_NONE, 0),
    TURRET(-4, 4, 5.6f), TURRET(4, 4, 5.6f), TURRET(-4, -4, 5.6f), TURRET(4, -4, 3.4f),
    LIGHT(SHAPE_LAMP, 0, 0, 7, 2.4f),
};

/* Every top goes over every side, which is right for hedges of one height from any direction. */
#define HEDGE(x, y, wide, deep) \
    BOX(MATERIAL_HEDGE, x, y, -0.2f, 1.1f, wide, deep, OPENING_NONE, 0), \
    BOX(MATERIAL_CLIPPED, x, y, 1.1f, 1.1f, wide, deep, OPENING_NONE, 1)

static const Part MAZE[] = {
    HEDGE(-5.2f, 8.5f, 3.8f, 0.5f), HEDGE(5.2f, 8.5f, 3.8f, 0.5f), HEDGE(0, -8.5f, 9, 0.5f),
    HEDGE(-8.5f, 0, 0.5f, 8), HEDGE(8.5f, 0, 0.5f, 8),
    HEDGE(1.5f, 5.2f, 6.5f, 0.5f), HEDGE(-5.2f, 0, 0.5f, 5.7f), HEDGE(5.2f, -1.8f, 0.5f, 3.9f),
    HEDGE(-1.2f, -5.2f, 3.5f, 0.5f), HEDGE(1.4f, 2, 3.4f, 0.5f), HEDGE(-2, 0, 0.5f, 2.5f),
    HEDGE(0.4f, -2, 1.9f, 0.5f),
    {SHAPE_BLOCK, MATERIAL_PLASTER, 0.6f, 0, 0.8f, 5.5f, {0.6f, 0.6f}, {0.2f, 0.2f},
     OPENING_NONE, 2},
    LIGHT(SHAPE_LAMP, 0.6f, 0, 5.5f, 2.2f),
};

/* A forest is marked by its one giant golden tree, with a camp fire beneath. */
static const Part CAMP[] = {
    BOX(MATERIAL_HEDGE, 0, 0, FOOTING, 3.5f, 0.5f, 0.5f, OPENING_NONE, 0),
    ROUND(SHAPE_BALL, MATERIAL_GOLDEN_LEAVES, -2, 0.8f, 2.4f, 6.2f, 2.2f, 1),
    ROUND(SHAPE_BALL, MATERIAL_GOLDEN_LEAVES, 2, 0.8f, 2.6f, 6.4f, 2.2f, 1),
    ROUND(SHAPE_BALL, MATERIAL_GOLDEN_LEAVES, 0, -2, 2.5f, 6.3f, 2.2f, 1),
    ROUND(SHAPE_BALL, MATERIAL_GOLDEN_LEAVES, 0, 0, 4.2f, 8.4f, 2.4f, 2),
    ROUND(SHAPE_FIRE, 0, 0, 4.5f, 0.8f, 0.8f, 1.4f, 0),
};

#define MODEL(parts, radius, height) {parts, COUNT_OF(parts), radius, height}

const Model MODELS[PROP_KINDS] = {
    [PROP_GLINT] = MODEL(GLINT, 1.5f, 0.5f),
    [PROP_FIR] = MODEL(FIR, 1.4f, 4.6f),
    [PROP_OAK] = MODEL(OAK, 1.6f, 3.3f),
    [PROP_HOUSE] = MODEL(HOUSE, 2.4f, 3.6f),
    [PROP_TOWER] = MODEL(TOWER, 2.6f, 12),
    [PROP_CAVE] = MODEL(CAVE, 7, 6.4f),
    [PROP_KEEP] = MODEL(KEEP, 7.6f, 11.2f),
    [PROP_MAZE] = MODEL(MAZE, 12.8f, 7),
    [PROP_CAMP] = MODEL(CAMP, 5.5f, 8.4f),
};
/* clang-format on */

static_assert(COUNT_OF(MAZE) <= MODEL_PARTS_MAX, "the largest model fits");
