/* For kernels: a colour as the eye reads it, and its place among the sixteen. */
#pragma once

#include "common/term/encoder/pens.h"

/* Lightness from one of the four steps of a hue (black, dark, bright, white) to the next. */
constexpr float RAMP_STEP = 85;
/* With so few steps a picture needs more contrast. In lightness: where the ramp starts and ends,
 * how much lighter most terminals show a dark colour than VGA did, and from there to bright. */
constexpr float SHADOW = 24;
constexpr float HIGHLIGHT = 235;
constexpr float DARK_GLARE = 20;
constexpr float BRIGHT_RISE = 32;
/* How far up from the lowest channel to the highest the third must be to make a mixed hue. */
constexpr float SECONDARY_FROM = 0.64f;
/* A colour is a grey unless its channels differ by this, plus this share of the highest. */
constexpr float GREY_CHROMA = 10;
constexpr float GREY_CHROMA_SHARE = 0.1f;
/* The luma that shows as black and as white without colour. */
constexpr float DARKEST_LUMA = 24;
constexpr float LIGHTEST_LUMA = 225;

SPECIALIZED Floats unit_clamp(Floats value)
{
    return lanes_clamp(value, 0, 1);
}

SPECIALIZED Floats channel_clamp(Floats value)
{
    return lanes_clamp(value, 0, 255);
}

SPECIALIZED Floats highest(Tints color)
{
    return floats_max(color.red, floats_max(color.green, color.blue));
}

SPECIALIZED Floats lowest(Tints color)
{
    return floats_min(color.red, floats_min(color.green, color.blue));
}

SPECIALIZED Tints grey(Floats level)
{
    return (Tints){level, level, level};
}

SPECIALIZED Floats luma(Tints color)
{
    return color.red * 0.3f + color.green * 0.59f + color.blue * 0.11f;
}

SPECIALIZED Floats whiteness(Tints color)
{
    return unit_clamp((luma(color) - DARKEST_LUMA) * (1 / (LIGHTEST_LUMA - DARKEST_LUMA)));
}

/* Half luma and half the middle of the channels' range. By luma alone no blue would be dark. */
SPECIALIZED Floats lightness_of(Tints color, Floats middle)
{
    return (luma(color) + middle) * 0.5f;
}

/* A colour as one of the six hues or a grey, and a step on that hue's ramp, from 0 to 3. */
typedef struct {
    Tints dark, bright;
    Ints is_grey;
    Floats step;
} Hue;

/* From 0 to 3 as `value` passes four marks. */
SPECIALIZED Floats ramp_step(Floats value, float start, Floats first, Floats second, float end)
{
    return unit_clamp((value - start) / (first - start)) +
           unit_clamp((value - first) / (second - first)) +
           unit_clamp((value - second) / (end - second));
}

/* Pure hues and greys are read as xterm's, so that art made in those colours comes through plain.
 */
SPECIALIZED Floats xterm_step(Floats high, Ints is_grey)
{
    Floats of_hue = unit_clamp(high * (1.0f / 0xCD)) + unit_clamp((high - 0xEE) * (1.0f / 0x11));
    return floats_select(is_grey, ramp_step(high, 0, floats_all(0x7F), floats_all(0xE5), 0xFF),
                         of_hue);
}

SPECIALIZED Hue hue_of(Tints color)
{
    Floats high = highest(color), low = lowest(color);
    Floats lit_from = low + (high - low) * SECONDARY_FROM;
    Floats lit = floats_all(2 * RAMP_STEP), unlit = floats_all(0);
    Tints dark = {floats_select(color.red > lit_from, lit, unlit),
                  floats_select(color.green > lit_from, lit, unlit),
                  floats_select(color.blue > lit_from, lit, unlit)};
    Ints is_grey = high - low < GREY_CHROMA + GREY_CHROMA_SHARE * high;
    dark = tints_select(is_grey, grey(floats_all(RAMP_STEP)), dark);

    Floats first = lightness_of(dark, floats_all(RAMP_STEP)) + DARK_GLARE;
    Floats rise = floats_select(is_grey, floats_all(RAMP_STEP), floats_all(BRIGHT_RISE));
    Floats step =
        ramp_step(lightness_of(color, (high + low) * 0.5f), SHADOW, first, first + rise, HIGHLIGHT);
    step = floats_select((low == 0) | (low == high), xterm_step(high, is_grey), step);
    return (Hue){dark, tints_add(dark, grey(floats_all(RAMP_STEP))), is_grey, step};
}
