/* The textures of grounds and walls. Positions are texels, and every pattern repeats at the edge.
 */
#include <math.h>
#include <stdlib.h>

#include "common/render/local/textures.h"
#include "common/world/local/mottle.h"

enum {
    GREY = 0x808080,
    WARM = 0x988068,
    COOL = 0x748090,
    MOSS = 0x385838,
    PLASTER = 0xEEE2C8,
    TIMBER = 0x5A3A26,
    FOOTING = 0x8C8884,
    DOOR_PAINT = 0x2C6470,
    PANE = 0x46689C,
    LIT_PANE = 0xFFC858,
    HALF = TEXTURE_SIZE / 2,
};

/* From -1 to 1, with `cells` patches along a side. */
static float patches(int x, int y, int cells, uint64_t key)
{
    float scale = (float)cells / TEXTURE_SIZE;
    return mottle_tiled((float)x * scale, (float)y * scale, cells, key) * 2 - 1;
}

/* A stone of a wall or a pavement, as one texel sees it. */
typedef struct {
    float inside;  /* texels from the nearest joint */
    float facing;  /* 1 at its top left, -1 at its bottom right */
    uint64_t luck; /* the same all over it */
} Stone;

/* In courses, each shifted by half a stone. */
static Stone laid_stone(int x, int y, int width, int height)
{
    int course = y / height, shifted = (x + course * width / 2) % TEXTURE_SIZE;
    int across = shifted % width, down = y % height;
    return (Stone){.inside = (float)MIN(MIN(across, width - across), MIN(down, height - down)),
                   .facing = 1 - 2 * (float)down / (float)height,
                   .luck = mottle_hash(shifted / width, course, 1)};
}

/* Around points that jostle on a grid of `cells` to a side. */
static Stone field_stone(int x, int y, int cells)
{
    float size = (float)TEXTURE_SIZE / (float)cells, nearest = INFINITY, second = INFINITY;
    int col = x * cells / TEXTURE_SIZE, row = y * cells / TEXTURE_SIZE;
    Stone stone = {};
    for (int j = row - 1; j <= row + 1; j++)
        for (int i = col - 1; i <= col + 1; i++) {
            uint64_t luck = mottle_hash((i + cells) % cells, (j + cells) % cells, 2);
            float right = (float)x - ((float)i + 0.15f + (float)(luck >> 24 & 255) / 365) * size;
            float down = (float)y - ((float)j + 0.15f + (float)(luck >> 32 & 255) / 365) * size;
            float square = right * right + down * down;
            second = MIN(second, MAX(square, nearest));
            if (square >= nearest) continue;
            nearest = square;
            stone = (Stone){.facing = -(right * 0.5f + down) * 1.4f / size, .luck = luck};
        }
    stone.inside = (sqrtf(second) - sqrtf(nearest)) / 2;
    return stone;
}

/* `joint` is the brightness between stones, and `variety` how far they differ. */
static Color stone_color(Stone stone, float joint, float variety, float grain)
{
    Color hue = color_mix(GREY, stone.luck & 1 ? WARM : COOL, (int)(stone.luck >> 8 & 127));
    float tone = 1.08f + ((float)(stone.luck >> 16 & 255) / 128 - 1) * variety +
                 stone.facing * 0.13f + grain;
    return color_scaled(hue, lerp(joint, tone, smoothstep(0, 1.7f, stone.inside)));
}

static Color broken_bricks(int x, int y, float grain)
{
    Stone stone = laid_stone(x, y, 16, 8);
    bool is_missing = (stone.luck >> 40) % 5 == 0;
    Color color = is_missing ? color_scaled(WARM, 0.34f - stone.facing * 0.16f + grain)
                             : stone_color(stone, 0.4f, 0.22f, grain * 2);
    float moss = smoothstep(0, 0.7f, patches(x, y, 8, 5) + grain * 6);
    return color_mix(color, color_scaled(MOSS, is_missing ? 0.4f : 1 + grain * 3),
                     (int)(moss * 200));
}

/* Half-timbered, with a window or a door in each tile's width. */
static uint32_t house(int x, int y, bool has_door, bool lamps_lit, float grain)
{
    enum { EAVES_ROW = 33, WINDOW_TOP = 39, WINDOW_BOTTOM = 52, FOOTING_ROW = 57 };
    int off = abs(2 * (x % HALF) + 1 - HALF) / 2;
    if (has_door && off < 11 && y >= WINDOW_TOP - 1 + off * off / 40)
        return off > 8 ? TIMBER : color_scaled(DOOR_PAINT, x % 5 ? 1 + grain : 0.7f);
    if (y >= FOOTING_ROW)
        return color_scaled(FOOTING, laid_stone(x, y, 8, 4).inside < 1 ? 0.7f : 1 + grain);
    bool in_attic = y > 19 && y < 28 && x >= HALF;
    if (off < 8 && (in_attic || (y >= WINDOW_TOP && y <= WINDOW_BOTTOM && x < HALF))) {
        if (off == 7 || off == 0 || y == WINDOW_TOP || y == WINDOW_BOTTOM) return TIMBER;
        return lamps_lit ? 0xFF000000u | LIT_PANE : color_scaled(PANE, 1.3f - (float)y / 100);
    }
    bool is_brace = !has_door && x >= HALF && abs((x - HALF) * 3 / 4 - (y - EAVES_ROW)) < 2;
    if (off >= HALF / 2 - 2 || abs(y - EAVES_ROW) < 2 || is_brace) return TIMBER;
    bool under_eaves = y > EAVES_ROW && y < WINDOW_TOP;
    return color_scaled(PLASTER, (under_eaves ? 0.84f : 1) + grain / 2);
}

static uint32_t texel(Texture texture, int x, int y, bool lamps_lit)
{
    float grain = patches(x, y, 32, texture) * 0.07f;
    switch (texture) {
    case TEXTURE_GRASS:
        return color_scaled(GREY, 1 + grain * 2.4f + patches(x, y, 8, 1) * 0.1f);
    case TEXTURE_LEAVES:
        return color_scaled(color_mix(0x708860, 0xA07C60, (int)(128 + patches(x, y, 16, 3) * 127)),
                            1 + grain * 3 + patches(x, y, 8, 4) * 0.14f);
    case TEXTURE_SOIL:
        return color_scaled(GREY, 1 + grain * 1.4f + patches(x, y, 8, 2) * 0.1f);
    case TEXTURE_RIPPLES:
        return color_mix(0x707880, 0xFFD8B0,
                         (int)(smoothstep(0.1f, 1, patches(x, y * 2, 8, 3)) * 130));
    case TEXTURE_PLANKS:
        return stone_color(laid_stone(y, x, TEXTURE_SIZE, 8), 0.5f, 0.14f, grain);
    case TEXTURE_COBBLES:
        return stone_color(field_stone(x, y, 6), 0.66f, 0.12f, grain / 2);
    case TEXTURE_FLAGS:
        return stone_color(laid_stone(x, y, 16, 16), 0.5f, 0.16f, grain);
    case TEXTURE_ROCK:
        return stone_color(field_stone(x, y, 4), 0.55f, 0.16f, grain + patches(x, y, 8, 6) * 0.14f);
    case TEXTURE_BRICKS:
        return stone_color(laid_stone(x, y, 16, 8), 0.45f, 0.2f, grain);
    case TEXTURE_BROKEN_BRICKS:
        return broken_bricks(x, y, grain);
    case TEXTURE_SHINGLES:
        return stone_color(laid_stone(x, y, 16, 16), 0.72f, 0.1f, grain);
    default:
        return house(x, y, texture == TEXTURE_DOOR, lamps_lit, grain);
    }
}

void surface_paint(Texture texture, bool lamps_lit, uint32_t *texels, int stride)
{
    for (int y = 0; y < TEXTURE_SIZE; y++)
        for (int x = 0; x < TEXTURE_SIZE; x++)
            texels[y * stride + x] = texel(texture, x, y, lamps_lit);
}
