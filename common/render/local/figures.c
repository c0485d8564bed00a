/* The textures of things that stand: each is a few shaded shapes, painted back to front. */
#include <math.h>

#include "common/render/local/textures.h"
#include "common/world/local/mottle.h"

typedef enum {
    END,
    BALL,
    POST,   /* an upright cylinder */
    CONE,   /* with its tip up */
    HALO,   /* light, which adds to what is behind it */
    LEAVES, /* a ball made of small ragged ones */
    BOUGHS, /* a ragged cone */
} Form;

/* In texels: the middle, and half of the width and height. */
typedef struct {
    Form form;
    float x, y, across, down;
    Color color;
} Shape;

enum {
    /* In place of a colour. */
    DARK_FOLIAGE = 1,
    LIGHT_FOLIAGE,
    COAT,

    BARK = 0x6A4A32,
    STONE = 0x9C9A9C,
    IRON = 0x34343C,
    SKIN = 0xF4C8A0,
    GOLD = 0xFFD040,
    HERO_COAT = 0xFFFFFF,
    SHAPES_MAX = 12,
    TEXELS_PER_CLUMP = 9,
};

static const Color COATS[] = {0xD84850, 0x4878E0, 0xB060D0};

/* clang-format off */
static const Shape FIGURES[TEXTURE_COUNT][SHAPES_MAX] = {
    [FIGURE_OAK] = {{POST, 32, 50, 3, 13, BARK}, {CONE, 32, 58, 5.5f, 5, BARK},
                    {LEAVES, 32, 27, 25, 14, DARK_FOLIAGE}, {LEAVES, 30, 18, 18, 11, LIGHT_FOLIAGE}},
    [FIGURE_BIRCH] = {{POST, 32, 48, 1.8f, 15, 0xE0DCD0}, {POST, 32, 52, 1.8f, 0.6f, IRON},
                      {POST, 31.5f, 57, 1.3f, 0.6f, IRON}, {LEAVES, 32, 24, 16, 18, LIGHT_FOLIAGE}},
    [FIGURE_PINE] = {{POST, 32, 54, 2.2f, 9, BARK}, {BOUGHS, 32, 35, 22, 14, DARK_FOLIAGE},
                     {BOUGHS, 32, 25, 17, 12, DARK_FOLIAGE}, {BOUGHS, 32, 13, 11, 11, DARK_FOLIAGE}},
    [FIGURE_BUSH] = {{LEAVES, 32, 42, 25, 17, DARK_FOLIAGE}, {LEAVES, 29, 32, 17, 12, LIGHT_FOLIAGE}},
    [FIGURE_BOULDER] = {{BALL, 28, 38, 23, 24, STONE}, {BALL, 46, 49, 15, 14, 0x8C8A90},
                        {BALL, 16, 54, 13, 9, 0xA8A4A0}},
    [FIGURE_FLOWERS] = {{CONE, 16, 48, 4, 15, 0x4C8C38}, {CONE, 32, 42, 4, 21, 0x5CA040},
                        {CONE, 48, 50, 4, 13, 0x4C8C38}, {BALL, 15, 32, 9, 8, 0xFFF0F0},
                        {BALL, 33, 20, 9, 8, 0xFFD848}, {BALL, 49, 37, 9, 8, 0xF87898}},
    [FIGURE_WELL] = {{POST, 16, 32, 1.8f, 14, BARK}, {POST, 48, 32, 1.8f, 14, BARK},
                     {POST, 32, 53, 19, 9, STONE}, {BALL, 32, 44, 19, 5, 0xC8C4C0},
                     {BALL, 32, 44, 14, 3, 0x2868B0}, {POST, 32, 26, 0.6f, 6, 0xD8C8A0},
                     {POST, 32, 34, 3, 3, 0x987048}, {CONE, 32, 12, 26, 9, 0xC05838}},
    [FIGURE_LAMP] = {{HALO, 32, 12, 26, 11, 0x906820}, {POST, 32, 40, 2.4f, 23, IRON},
                     {CONE, 32, 58, 7, 5, IRON}, {BALL, 32, 12, 8, 5, 0xFFF0B0},
                     {CONE, 32, 5, 11, 3, IRON}},
    [FIGURE_MUSHROOMS] = {{HALO, 32, 36, 30, 27, 0x146038}, {POST, 24, 48, 3, 15, 0xC8F0D8},
                          {BALL, 24, 31, 15, 8, 0x50F0A0}, {POST, 46, 55, 2.4f, 8, 0xC8F0D8},
                          {BALL, 46, 46, 10, 6, 0x60E8D0}},
    [FIGURE_CRYSTAL] = {{HALO, 32, 36, 30, 27, 0x402070}, {CONE, 19, 45, 9, 18, 0x9060F0},
                        {CONE, 44, 41, 9, 22, 0x78A0FF}, {CONE, 31, 33, 10, 30, 0xD0A0FF}},
    [FIGURE_RUBBLE] = {{POST, 30, 38, 11, 13, 0x8C8478}, {POST, 15, 52, 11, 10, STONE},
                       {BALL, 48, 52, 13, 11, 0x948878}, {BALL, 31, 56, 8, 7, 0x6C8458}},
    [FIGURE_PILLAR] = {{POST, 32, 32, 17, 31, 0xC0B8A8}, {POST, 32, 4, 26, 3, 0xB0A898},
                       {POST, 32, 60, 26, 3, 0xB0A898}},
    [FIGURE_TORCH] = {{HALO, 32, 27, 30, 25, 0xB05818}, {POST, 32, 49, 2.4f, 13, BARK},
                      {POST, 32, 38, 5, 2.5f, IRON}, {BALL, 32, 29, 7, 8, 0xFF9830},
                      {CONE, 32, 19, 6, 11, 0xFFB040}, {BALL, 32, 29, 4, 6, 0xFFFFD0}},
    [FIGURE_EXIT] = {{BALL, 32, 25, 25, 23, STONE}, {POST, 32, 44, 25, 19, STONE},
                     {BALL, 32, 26, 17, 17, 0x48B8F0}, {POST, 32, 45, 17, 18, 0x48B8F0},
                     {HALO, 32, 38, 28, 25, 0xFFFFFF}},
    [FIGURE_FIND] = {{HALO, 32, 32, 30, 30, 0xA07818}, {CONE, 32, 47, 11, 7, GOLD},
                     {POST, 32, 40, 2.5f, 8, GOLD}, {BALL, 32, 25, 14, 14, GOLD},
                     {BALL, 32, 15, 13, 4, 0xFFF4B0}, {BALL, 32, 28, 4, 4, 0xF03050}},
    [FIGURE_RESIDENT] = {{POST, 27, 55, 4, 8, IRON}, {POST, 37, 55, 4, 8, IRON},
                         {BALL, 18, 37, 4, 10, COAT}, {BALL, 46, 37, 4, 10, COAT},
                         {BALL, 32, 38, 13, 16, COAT}, {BALL, 32, 12, 11, 10, 0x684020},
                         {BALL, 32, 16, 9, 8, SKIN}, {BALL, 28, 15, 1.3f, 1.3f, IRON},
                         {BALL, 36, 15, 1.3f, 1.3f, IRON}},
};
/* clang-format on */

typedef struct {
    uint32_t *texels;
    int stride;
} Paper;

static void add_light(uint32_t *texel, Color light)
{
    Color sum = color_rgb(MIN(color_red(*texel) + color_red(light), 255),
                          MIN(color_green(*texel) + color_green(light), 255),
                          MIN(color_blue(*texel) + color_blue(light), 255));
    *texel = (*texel & ~(uint32_t)COLOR_BITS) | sum;
}

/* `right` and `down` are from -1 to 1 across the shape. It is lit from the upper left. */
static void paint_texel(uint32_t *texel, const Shape *shape, float right, float down, float fray)
{
    float out = sqrtf(right * right + down * down), tone = 1 - right * 0.16f - down * 0.24f;
    if (shape->form == HALO) {
        add_light(texel, color_scaled(shape->color, out < 1 ? (1 - out) * (1 - out) * 1.6f : 0));
        return;
    }
    float inside = (1 - out) * MIN(shape->across, shape->down);
    if (shape->form != BALL && shape->form != LEAVES) {
        float half = shape->form == POST ? 1 : (down + 1) / 2;
        inside = MIN((half - fabsf(right)) * shape->across, (1 - fabsf(down)) * shape->down);
        right /= MAX(half, 0.1f);
        tone = 1.02f - right * 0.24f - right * right * 0.16f;
    }
    if (shape->form == BOUGHS) tone += down * 0.26f;
    int cover = (int)(CLAMP(inside + 0.5f + fray * 2.4f, 0.0f, 1.0f) * 256);
    uint32_t opacity = ((*texel >> 24) * (uint32_t)(256 - cover) + 255u * (uint32_t)cover) >> 8;
    Color color = color_scaled(shape->color, MAX(tone + fray * 0.3f, 0.0f));
    *texel = opacity << 24 | color_mix(*texel, color, cover);
}

/* The outermost texels stay clear, so that a filter finds nothing past the edge. */
static void paint_shape(Paper paper, const Shape *shape)
{
    int left = MAX((int)(shape->x - shape->across) - 1, 1);
    int right = MIN((int)(shape->x + shape->across) + 1, TEXTURE_SIZE - 2);
    int top = MAX((int)(shape->y - shape->down) - 1, 1);
    int bottom = MIN((int)(shape->y + shape->down) + 1, TEXTURE_SIZE - 2);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            paint_texel(&paper.texels[y * paper.stride + x], shape,
                        ((float)x + 0.5f - shape->x) / shape->across,
                        ((float)y + 0.5f - shape->y) / shape->down,
                        shape->form >= LEAVES ? mottle_speck(x, y, 0) - 0.5f : 0);
}

/* Clumps from the bottom up, so that each one's lit top lies under the next one's shade. */
static void paint_leaves(Paper paper, const Shape *crown, Random *random)
{
    int count = (int)(crown->across * crown->down) / TEXELS_PER_CLUMP;
    Shape core = *crown;
    core.color = color_scaled(crown->color, 0.7f);
    paint_shape(paper, &core);
    for (int i = 0; i < count; i++) {
        float down = 0.9f - 1.8f * (float)i / (float)count;
        float right = (random_unit(random) * 2 - 1) * sqrtf(1 - down * down);
        float radius = 3.4f + random_unit(random) * 2.4f;
        float tone = 0.92f - right * 0.16f - down * 0.22f + random_unit(random) * 0.16f;
        paint_shape(paper, &(Shape){LEAVES, crown->x + right * crown->across,
                                    crown->y + down * crown->down, radius, radius * 0.8f,
                                    color_scaled(crown->color, tone)});
    }
}

void figure_paint(Texture texture, const Color foliage[2], uint32_t *texels, int stride)
{
    Paper paper = {texels, stride};
    Random random = random_start(texture, 0);
    Color coat = texture >= FIGURE_RESIDENT ? COATS[texture - FIGURE_RESIDENT] : HERO_COAT;
    for (const Shape *next = FIGURES[texture >= FIGURE_HERO ? FIGURE_RESIDENT : texture];
         next->form != END; next++) {
        Shape shape = *next;
        if (shape.color <= COAT)
            shape.color = shape.color == COAT ? coat : foliage[shape.color - 1];
        if (shape.form == LEAVES)
            paint_leaves(paper, &shape, &random);
        else
            paint_shape(paper, &shape);
    }
}
