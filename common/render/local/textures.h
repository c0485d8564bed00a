/* The generated pictures that local maps are drawn with. Each is a pyramid (world/maps.h), so that
 * it can be read at any distance without shimmer. Any thread. */
#pragma once

#include "common/world/maps.h"

enum {
    TEXTURE_SIZE = 64,
    TEXTURE_LEVELS = 7,
    TEXTURE_LENGTH = PYRAMID_LENGTH(TEXTURE_SIZE),
    TEXTURE_TILES = 2, /* that a surface's texture spans */
};

constexpr float HOUSE_EAVES = 1.55f; /* in tiles; a house's texture is HOUSE_RIDGE high */
constexpr float HOUSE_RIDGE = 3.2f;

typedef enum {
    /* Surfaces repeat. These vary around mid grey, and take their colour from where they lie. */
    TEXTURE_GRASS,
    TEXTURE_LEAVES,
    TEXTURE_SOIL,
    TEXTURE_RIPPLES,
    TEXTURE_PLANKS,
    TEXTURE_COBBLES,
    TEXTURE_FLAGS,
    GROUND_TEXTURES, /* those above are laid on the ground */
    TEXTURE_ROCK = GROUND_TEXTURES,
    TEXTURE_BRICKS,
    TEXTURE_BROKEN_BRICKS,
    TEXTURE_SHINGLES,
    /* These have their own colours. The top byte is how far they shine by themselves. */
    TEXTURE_HOUSE,
    TEXTURE_DOOR,

    /* Figures stand on the bottom edge. The top byte is their cover, by which the colour is
     * already multiplied. */
    FIGURE_FIRST,
    FIGURE_OAK = FIGURE_FIRST,
    FIGURE_BIRCH,
    FIGURE_PINE,
    FIGURE_BUSH,
    FIGURE_BOULDER,
    FIGURE_FLOWERS,
    FIGURE_WELL,
    FIGURE_LAMP,
    FIGURE_MUSHROOMS,
    FIGURE_CRYSTAL,
    FIGURE_RUBBLE,
    FIGURE_PILLAR,
    FIGURE_TORCH,
    FIGURE_EXIT,
    FIGURE_FIND,
    FIGURE_HERO,
    FIGURE_RESIDENT,
    FIGURE_LAST_RESIDENT = FIGURE_RESIDENT + 2,
    TEXTURE_COUNT,
} Texture;

/* These two paint the finest level, which starts at `texels`, with `stride` to a row. */
void surface_paint(Texture texture, bool lamps_lit, uint32_t *texels, int stride);
void figure_paint(Texture texture, const Color foliage[2], uint32_t *texels, int stride);

/* Brighter or darker, as far as each channel goes. */
static inline Color color_scaled(Color color, float factor)
{
    int red = (int)((float)color_red(color) * factor);
    int green = (int)((float)color_green(color) * factor);
    int blue = (int)((float)color_blue(color) * factor);
    return color_rgb(red > 255 ? 255 : red, green > 255 ? 255 : green, blue > 255 ? 255 : blue);
}
