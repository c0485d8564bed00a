/* The colours that a terminal has at each depth. Inside the encoder a pen is always a Color: one
 * of the palette's, which becomes an index only on the wire. Without colour the pens are black
 * and white. */
#pragma once

#include "common/canvas/color.h"
#include "common/canvas/look.h"

enum {
    BLACK = 0x000000,
    WHITE = 0xFFFFFF,

    /* The Linux console has no bright backgrounds, so only the first eight serve as such. */
    ANSI_COLORS = 16,
    ANSI_BACKGROUNDS = 8,

    /* 256 colours: a cube whose sides are 0, 95, 135 ... 255, then greys 8, 18 ... 238. The
     * sixteen before them differ from terminal to terminal, and are not used. */
    CUBE_SIDE = 6,
    CUBE_BASE = 55,
    CUBE_STEP = 40,
    GREY_COUNT = 24,
    GREY_BASE = 8,
    GREY_STEP = 10,
    FIRST_CUBE_INDEX = ANSI_COLORS,
    FIRST_GREY_INDEX = FIRST_CUBE_INDEX + CUBE_SIDE * CUBE_SIDE * CUBE_SIDE,
};

/* What the sixteen are taken to look like: as on VGA, but with a dark yellow in place of brown. */
static inline Color palette_ansi(int index)
{
    Color hue = color_rgb(index & 1, index >> 1 & 1, index >> 2 & 1);
    return hue * 0xAA + (index >= ANSI_BACKGROUNDS ? 0x555555 : 0);
}

/* The index of one of the sixteen. */
static inline int palette_index_16(Color pen)
{
    int blue = color_blue(pen);
    return color_red(pen) >> 7 | color_green(pen) >> 7 << 1 | blue >> 7 << 2 | (blue & 1) << 3;
}

/* The index of one of the cube's colours or of the greys. Only the greys have even levels above 0,
 * and the top three bits of the cube's levels all differ. */
static inline int palette_index_256(Color pen)
{
    static const uint8_t RANKS[8] = {0, 0, 1, 0, 2, 3, 4, 5};
    int red = color_red(pen), is_grey = (red != 0) & ~red;
    int cube = FIRST_CUBE_INDEX +
               (RANKS[red >> 5] * CUBE_SIDE + RANKS[color_green(pen) >> 5]) * CUBE_SIDE +
               RANKS[color_blue(pen) >> 5];
    return cube + is_grey * (FIRST_GREY_INDEX + red / GREY_STEP - cube);
}

/* The pens for text: the background first, then a foreground that can be read on it. */
Color palette_text_background(ColorDepth depth, Color color);
Color palette_text_foreground(ColorDepth depth, Color color, Color background_pen);

/* The sum of the squared differences of the channels. */
static inline int color_distance(Color a, Color b)
{
    int red = color_red(a) - color_red(b), green = color_green(a) - color_green(b);
    int blue = color_blue(a) - color_blue(b);
    return red * red + green * green + blue * blue;
}
