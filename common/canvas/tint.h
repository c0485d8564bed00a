/* Vectors of colours with channels from 0 to 1, for *_kernel.c files. */
#pragma once

#include "common/base/lanes.h"
#include "common/canvas/color.h"

typedef struct {
    Floats red, green, blue;
} Tint;

LANES_INLINE Tint tint_of(Color color)
{
    return (Tint){floats_all((float)color_red(color) * (1.0f / 255)),
                  floats_all((float)color_green(color) * (1.0f / 255)),
                  floats_all((float)color_blue(color) * (1.0f / 255))};
}

LANES_INLINE Tint tint_mix(Tint from, Tint to, Floats share)
{
    return (Tint){lanes_lerp(from.red, to.red, share), lanes_lerp(from.green, to.green, share),
                  lanes_lerp(from.blue, to.blue, share)};
}

LANES_INLINE Tint tint_between(const Color ends[2], Floats share)
{
    return tint_mix(tint_of(ends[0]), tint_of(ends[1]), share);
}

LANES_INLINE Tint tint_scale(Tint tint, Floats factor)
{
    return (Tint){tint.red * factor, tint.green * factor, tint.blue * factor};
}

LANES_INLINE Tint tint_add(Tint a, Tint b)
{
    return (Tint){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

LANES_INLINE Tint tint_multiply(Tint a, Tint b)
{
    return (Tint){a.red * b.red, a.green * b.green, a.blue * b.blue};
}

/* As amounts of light, which add and multiply. A gamma of 2 is near enough to sRGB. */
LANES_INLINE Tint tint_linear(Tint tint)
{
    return tint_multiply(tint, tint);
}

LANES_INLINE Floats tint_luma(Tint tint)
{
    return tint.red * 0.3f + tint.green * 0.59f + tint.blue * 0.11f;
}

LANES_INLINE Tint tint_unpack(Ints colors)
{
    return tint_scale((Tint){floats_from_ints(colors >> 16 & 255),
                             floats_from_ints(colors >> 8 & 255), floats_from_ints(colors & 255)},
                      floats_all(1.0f / 255));
}

LANES_INLINE Words tint_byte(Floats channel)
{
    return (Words)ints_from_floats(lanes_clamp(channel, 0, 1) * 255 + 0.5f);
}

/* With `extra`, also from 0 to 1, in the top byte. */
LANES_INLINE Words tint_pack(Tint tint, Floats extra)
{
    return tint_byte(extra) << 24 | tint_byte(tint.red) << 16 | tint_byte(tint.green) << 8 |
           tint_byte(tint.blue);
}
