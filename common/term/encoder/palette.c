#include "common/term/encoder/palette.h"

#include <stdlib.h>

#include "common/base/numbers.h"

enum {
    MIDDLE_LUMA = 128,
    /* Text needs this much more or less luma than its background. */
    LEGIBLE_LUMA_16 = 80,
    LEGIBLE_LUMA_256 = 24,
    /* A colour whose channels are closer than this is shown as a grey. */
    LEAST_CHROMA = 56,
};

static int cube_rank(int channel)
{
    return channel <= (CUBE_BASE + CUBE_STEP) / 2
               ? 0
               : MAX(1, (channel - CUBE_BASE + CUBE_STEP / 2) / CUBE_STEP);
}

static int cube_level(int channel)
{
    int rank = cube_rank(channel);
    return rank ? CUBE_BASE + CUBE_STEP * rank : 0;
}

static Color nearest_of_256(Color color)
{
    int red = color_red(color), green = color_green(color), blue = color_blue(color);
    int rank = ((red + green + blue) / 3 - GREY_BASE + GREY_STEP / 2) / GREY_STEP;
    Color grey = (Color)(GREY_BASE + GREY_STEP * MIN(rank, GREY_COUNT - 1)) * 0x010101;
    Color cube = color_rgb(cube_level(red), cube_level(green), cube_level(blue));
    return color_distance(color, grey) < color_distance(color, cube) ? grey : cube;
}

/* Keeps the hue, where the nearest colour would turn every soft tint grey. */
static int ansi_by_hue(Color color)
{
    enum { DARK_GREY = 8, LIGHT_GREY = 7, BRIGHT_WHITE = 15, BRIGHT_FROM = 200 };
    int red = color_red(color), green = color_green(color), blue = color_blue(color);
    int high = MAX(red, MAX(green, blue)), low = MIN(red, MIN(green, blue));
    if (high - low < LEAST_CHROMA) {
        static const int GREYS[] = {0, DARK_GREY, LIGHT_GREY, BRIGHT_WHITE};
        return GREYS[(color_luma(color) + 0x55 / 2) / 0x55];
    }
    int middle = (high + low) / 2;
    int hue = (red > middle) | (green > middle) << 1 | (blue > middle) << 2;
    return hue + (high >= BRIGHT_FROM ? ANSI_BACKGROUNDS : 0);
}

Color palette_text_background(ColorDepth depth, Color color)
{
    if (depth == COLORS_TRUE) return color;
    if (depth == COLORS_256) return nearest_of_256(color);
    if (depth == COLORS_16) return palette_ansi(ansi_by_hue(color) % ANSI_BACKGROUNDS);
    return color_luma(color) < MIDDLE_LUMA ? BLACK : WHITE;
}

Color palette_text_foreground(ColorDepth depth, Color color, Color background_pen)
{
    if (depth == COLORS_TRUE) return color;
    int behind = color_luma(background_pen);
    Color opposite = behind < MIDDLE_LUMA ? WHITE : BLACK;
    if (depth == COLORS_NONE) return opposite;
    Color pen = depth == COLORS_16 ? palette_ansi(ansi_by_hue(color)) : nearest_of_256(color);
    int needed = depth == COLORS_16 ? LEGIBLE_LUMA_16 : LEGIBLE_LUMA_256;
    return abs(color_luma(pen) - behind) >= needed ? pen : opposite;
}
