/* Colours: sRGB as 0xRRGGBB. */
#pragma once

#include <stdint.h>

typedef uint32_t Color;

enum {
    COLOR_BITS = 0xFFFFFF,
    /* On a pixel: it matters (a player, an obstacle), so the encoder never leaves it stale. */
    COLOR_VITAL = 1 << 24,
    /* As the background of text: the picture behind the cell. */
    COLOR_CLEAR = 1 << 25,
};

static inline Color color_rgb(int red, int green, int blue)
{
    return (Color)(red << 16 | green << 8 | blue);
}

static inline int color_red(Color color)
{
    return color >> 16 & 0xFF;
}

static inline int color_green(Color color)
{
    return color >> 8 & 0xFF;
}

static inline int color_blue(Color color)
{
    return color & 0xFF;
}

/* Brightness, 0 to 255. */
static inline int color_luma(Color color)
{
    return (77 * color_red(color) + 150 * color_green(color) + 29 * color_blue(color)) >> 8;
}

/* `from` at share 0, `to` at 256. The result has no flags. */
static inline Color color_mix(Color from, Color to, int share)
{
    uint32_t take = (uint32_t)share, keep = 256 - take;
    uint32_t red_blue = (from & 0xFF00FF) * keep + (to & 0xFF00FF) * take;
    uint32_t green = (from & 0xFF00) * keep + (to & 0xFF00) * take;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}
