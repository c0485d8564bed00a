/* For kernels: a colour in each lane, and the nearest that a palette has. */
#pragma once

#include "common/base/lanes.h"
#include "common/term/encoder/palette.h"

/* A kernel is compiled for each glyph set by passing the set down as a constant. That takes minutes
 * under a sanitizer or with vectors wider than the CPU's, and those builds are only for tests. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    (KERNEL_BYTES == 64 && !defined(__AVX512F__))
#define SPECIALIZED [[maybe_unused]] static
#define UNROLLED _Pragma("GCC unroll 1")
#else
#define SPECIALIZED [[gnu::always_inline]] static inline
#define UNROLLED _Pragma("GCC unroll 16")
#endif

typedef struct {
    Floats red, green, blue;
} Tints;

SPECIALIZED Tints tints_unpack(Ints colors)
{
    return (Tints){floats_from_ints(colors >> 16 & 0xFF), floats_from_ints(colors >> 8 & 0xFF),
                   floats_from_ints(colors & 0xFF)};
}

/* Rounds. The channels must be within 0 to 255. */
SPECIALIZED Ints tints_pack(Tints tints)
{
    return ints_from_floats(tints.red + 0.5f) << 16 | ints_from_floats(tints.green + 0.5f) << 8 |
           ints_from_floats(tints.blue + 0.5f);
}

SPECIALIZED Tints tints_add(Tints a, Tints b)
{
    return (Tints){a.red + b.red, a.green + b.green, a.blue + b.blue};
}

SPECIALIZED Tints tints_subtract(Tints a, Tints b)
{
    return (Tints){a.red - b.red, a.green - b.green, a.blue - b.blue};
}

SPECIALIZED Tints tints_scale(Tints a, Floats factor)
{
    return (Tints){a.red * factor, a.green * factor, a.blue * factor};
}

/* a * factor + b */
SPECIALIZED Tints tints_mul_add(Tints a, Floats factor, Tints b)
{
    return (Tints){floats_mul_add(a.red, factor, b.red), floats_mul_add(a.green, factor, b.green),
                   floats_mul_add(a.blue, factor, b.blue)};
}

/* The dot product, plus `start`. */
SPECIALIZED Floats tints_dot_add(Tints a, Tints b, Floats start)
{
    return floats_mul_add(a.red, b.red,
                          floats_mul_add(a.green, b.green, floats_mul_add(a.blue, b.blue, start)));
}

SPECIALIZED Floats tints_square(Tints a)
{
    return floats_mul_add(a.red, a.red, floats_mul_add(a.green, a.green, a.blue * a.blue));
}

SPECIALIZED Tints tints_select(Ints mask, Tints yes, Tints no)
{
    return (Tints){floats_select(mask, yes.red, no.red), floats_select(mask, yes.green, no.green),
                   floats_select(mask, yes.blue, no.blue)};
}

/* The nearest of `count` levels that start at `first`. */
SPECIALIZED Floats nearest_level(Floats value, float first, float step, int count)
{
    Floats rank = floats_mul_add(value, floats_all(1 / step), floats_all(0.5f - first / step));
    rank = floats_from_ints(ints_from_floats(lanes_clamp(rank, 0, (float)count - 1)));
    return floats_mul_add(rank, floats_all(step), floats_all(first));
}

SPECIALIZED Floats nearest_cube_level(Floats value)
{
    const float lowest_lit = CUBE_BASE + CUBE_STEP;
    return floats_select(value < lowest_lit / 2, floats_all(0),
                         nearest_level(value, lowest_lit, CUBE_STEP, CUBE_SIDE - 1));
}

SPECIALIZED Tints nearest_in_cube(Tints wanted)
{
    return (Tints){nearest_cube_level(wanted.red), nearest_cube_level(wanted.green),
                   nearest_cube_level(wanted.blue)};
}

SPECIALIZED Tints nearest_grey(Tints wanted)
{
    Floats mean = (wanted.red + wanted.green + wanted.blue) * (1.0f / 3);
    Floats level = nearest_level(mean, GREY_BASE, GREY_STEP, GREY_COUNT);
    return (Tints){level, level, level};
}

SPECIALIZED Tints nearer_of(Tints wanted, Tints a, Tints b)
{
    Floats to_a = tints_square(tints_subtract(wanted, a));
    return tints_select(to_a < tints_square(tints_subtract(wanted, b)), a, b);
}

/* The nearest corner of the cube that the eight dark colours span, or the eight bright ones. */
SPECIALIZED Tints nearest_ansi_corner(Tints wanted, int darkest)
{
    float low = color_red(palette_ansi(darkest)), step = color_red(palette_ansi(1));
    return (Tints){nearest_level(wanted.red, low, step, 2),
                   nearest_level(wanted.green, low, step, 2),
                   nearest_level(wanted.blue, low, step, 2)};
}

typedef enum { PEN_FOREGROUND, PEN_BACKGROUND } PenRole;

SPECIALIZED Ints nearest_pen(Tints wanted, ColorDepth depth, PenRole role)
{
    if (depth == COLORS_TRUE) return tints_pack(wanted);
    if (depth == COLORS_NONE) return ints_all(role == PEN_FOREGROUND ? WHITE : BLACK);
    if (depth == COLORS_16) {
        Tints dark = nearest_ansi_corner(wanted, 0);
        if (role == PEN_BACKGROUND) return tints_pack(dark);
        return tints_pack(nearer_of(wanted, dark, nearest_ansi_corner(wanted, ANSI_BACKGROUNDS)));
    }
    return tints_pack(nearer_of(wanted, nearest_grey(wanted), nearest_in_cube(wanted)));
}
