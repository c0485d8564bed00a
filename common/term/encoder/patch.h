/* For kernels: a cell's pixels, summed over the parts that its glyphs are made of, with one cell in
 * each lane. Sextants and octants need all eight dots. The coarser sets need only six pairs of
 * dots: the quadrants, the top row and the bottom row. */
#pragma once

#include "common/term/encoder/glyphs.h"
#include "common/term/encoder/pens.h"

enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_ROW, BOTTOM_ROW, PAIR_COUNT };
static const int PAIR_DOTS[PAIR_COUNT][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 1}, {6, 7}};

enum { SHAPE_IN_SEXTANTS = 1 << 8 };

typedef struct {
    Tints sum, parts[CELL_DOTS];
} Patch;

/* The colours of some of a cell's dots, added up. */
typedef struct {
    Tints sum;
    Floats area;
} Share;

SPECIALIZED bool parts_are_dots(GlyphSet glyphs)
{
    return glyphs >= GLYPHS_SEXTANTS;
}

SPECIALIZED int part_count(GlyphSet glyphs)
{
    return parts_are_dots(glyphs) ? CELL_DOTS : PAIR_COUNT;
}

SPECIALIZED float part_area(GlyphSet glyphs)
{
    return parts_are_dots(glyphs) ? 1 : 2;
}

SPECIALIZED Tints patch_pair(const Patch *patch, int pair, GlyphSet glyphs)
{
    if (!parts_are_dots(glyphs)) return patch->parts[pair];
    return tints_add(patch->parts[PAIR_DOTS[pair][0]], patch->parts[PAIR_DOTS[pair][1]]);
}

SPECIALIZED Tints tints_unpack_sum(Ints a, Ints b)
{
    Ints red_and_blue = (a & 0xFF00FF) + (b & 0xFF00FF), green = (a & 0xFF00) + (b & 0xFF00);
    return (Tints){floats_from_ints(red_and_blue >> 16), floats_from_ints(green >> 8),
                   floats_from_ints(red_and_blue & 0xFFFF)};
}

SPECIALIZED void patch_unpack(Patch *patch, const Ints pixels[CELL_DOTS], GlyphSet glyphs)
{
    UNROLLED for (int i = 0; i < part_count(glyphs); i++) patch->parts[i] =
        parts_are_dots(glyphs) ? tints_unpack(pixels[i])
                               : tints_unpack_sum(pixels[PAIR_DOTS[i][0]], pixels[PAIR_DOTS[i][1]]);
    Tints top =
        tints_add(patch_pair(patch, TOP_LEFT, glyphs), patch_pair(patch, TOP_RIGHT, glyphs));
    patch->sum = tints_add(top, tints_add(patch_pair(patch, BOTTOM_LEFT, glyphs),
                                          patch_pair(patch, BOTTOM_RIGHT, glyphs)));
}

SPECIALIZED Floats bit_as_float(Ints bits, int bit)
{
    return (Floats)((Ints)((Words)bits << (31 - bit)) >> 31 & (Ints)floats_all(1));
}

/* How many times a shape counts a part. The inner dots speak for the quadrants, and the two rows
 * put right what that gets wrong. A sextant is a dot and a third high. */
SPECIALIZED Floats shape_cover(Ints shape, int part, GlyphSet glyphs)
{
    if (!parts_are_dots(glyphs)) {
        if (part == TOP_ROW) return bit_as_float(shape, 0) - bit_as_float(shape, 2);
        if (part == BOTTOM_ROW) return bit_as_float(shape, 6) - bit_as_float(shape, 4);
        return bit_as_float(shape, part + CELL_WIDTH);
    }
    Floats cover = bit_as_float(shape, part);
    if (glyphs != GLYPHS_SEXTANTS) return cover;
    int side = part % CELL_WIDTH, row = part / CELL_WIDTH;
    Floats thirds = bit_as_float(shape, side + (row < 2 ? 0 : 4));
    if (row == 1 || row == 2) thirds = (thirds + 2 * bit_as_float(shape, side + 2)) * (1.0f / 3);
    return floats_select((shape & SHAPE_IN_SEXTANTS) != 0, thirds, cover);
}

SPECIALIZED Share patch_under(const Patch *patch, Ints shape, GlyphSet glyphs)
{
    Share under = {};
    UNROLLED for (int i = 0; i < part_count(glyphs); i++)
    {
        Floats cover = shape_cover(shape, i, glyphs);
        under = (Share){tints_mul_add(patch->parts[i], cover, under.sum), under.area + cover};
    }
    return (Share){under.sum, under.area * part_area(glyphs)};
}

SPECIALIZED Share patch_beside(const Patch *patch, Share under)
{
    return (Share){tints_subtract(patch->sum, under.sum), (float)CELL_DOTS - under.area};
}

SPECIALIZED Share patch_whole(const Patch *patch)
{
    return (Share){patch->sum, floats_all(CELL_DOTS)};
}

SPECIALIZED Tints share_mean(Share share)
{
    return tints_scale(share.sum, 1 / share.area);
}

SPECIALIZED Share share_select(Ints mask, Share yes, Share no)
{
    return (Share){tints_select(mask, yes.sum, no.sum), floats_select(mask, yes.area, no.area)};
}

/* A share that is empty but for rounding weighs nothing. */
SPECIALIZED Share share_weighted(Share share, Floats weight)
{
    weight = floats_select(share.area > 0.5f, weight, floats_all(0));
    return (Share){tints_scale(share.sum, weight), share.area * weight};
}
