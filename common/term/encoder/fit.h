/* For kernels: how well pens and shapes fit a cell, with one cell in each lane.
 *
 * A pen p on a dot x has the error |p - x|^2 / 2. Only differences between errors matter, so the
 * term |x|^2 / 2 is left out, and what remains is linear in x. With whole-numbered pens these sums
 * are exact in a float, which lets a still picture come to rest. */
#pragma once

#include "common/term/encoder/glyphs.h"
#include "common/term/encoder/pens.h"

typedef struct {
    Tints dots[CELL_DOTS], sum;
} Patch;

/* What two pens can do for a patch. */
typedef struct {
    Floats blank;          /* the error with the background pen everywhere */
    Floats ink[CELL_DOTS]; /* what the foreground pen adds to that on each dot */
} Errors;

/* A glyph, and its error above the blank's times the cell's worth, plus its bytes. */
typedef struct {
    Floats cost;
    Ints shape; /* with SHAPE_IN_SEXTANTS where its bits are sextants */
} Choice;

enum { SHAPE_IN_SEXTANTS = 1 << 8 };

static const float BLOCK_BYTES = 3, MOSAIC_BYTES = 4;

SPECIALIZED void patch_unpack(Patch *patch, const Ints pixels[CELL_DOTS])
{
    Tints sum = patch->dots[0] = tints_unpack(pixels[0]);
    UNROLLED for (int i = 1; i < CELL_DOTS; i++) sum =
        tints_add(sum, patch->dots[i] = tints_unpack(pixels[i]));
    patch->sum = sum;
}

SPECIALIZED Errors patch_errors(const Patch *patch, Tints fg, Tints bg)
{
    Floats bg_square = tints_square(bg), base = (tints_square(fg) - bg_square) * 0.5f;
    Tints toward_bg = tints_subtract(bg, fg);
    Errors errors;
    errors.blank = -tints_dot_add(bg, patch->sum, bg_square * (-0.5f * CELL_DOTS));
    UNROLLED for (int i = 0; i < CELL_DOTS; i++) errors.ink[i] =
        tints_dot_add(toward_bg, patch->dots[i], base);
    return errors;
}

SPECIALIZED Floats bit_as_float(Ints bits, int bit)
{
    return (Floats)((Ints)((Words)bits << (31 - bit)) >> 31 & (Ints)floats_all(1));
}

/* How much of a dot a shape covers, from 0 to 1. A sextant is a dot and a third high. */
SPECIALIZED Floats shape_cover(Ints shape, int dot, GlyphSet glyphs)
{
    Floats cover = bit_as_float(shape, dot);
    if (glyphs != GLYPHS_SEXTANTS) return cover;
    int side = dot % CELL_WIDTH, row = dot / CELL_WIDTH;
    Floats thirds = bit_as_float(shape, side + (row < 2 ? 0 : 4));
    if (row == 1 || row == 2) thirds = (thirds + 2 * bit_as_float(shape, side + 2)) * (1.0f / 3);
    return floats_select((shape & SHAPE_IN_SEXTANTS) != 0, thirds, cover);
}

SPECIALIZED Floats shape_error(const Errors *errors, Ints shape, GlyphSet glyphs)
{
    Floats error = errors->blank;
    UNROLLED for (int i = 0; i < CELL_DOTS; i++) error =
        floats_mul_add(errors->ink[i], shape_cover(shape, i, glyphs), error);
    return error;
}

/* Callers that only want the cost leave the compiler to drop the work on the shape. */
SPECIALIZED Choice cheaper(Choice a, Choice b)
{
    return (Choice){floats_min(b.cost, a.cost), ints_select(b.cost < a.cost, b.shape, a.shape)};
}

/* Adds a part of the cell to a shape if the foreground suits it better. */
SPECIALIZED Choice with_part(Choice choice, Floats ink, int bits)
{
    return (Choice){choice.cost + floats_min(ink, floats_all(0)),
                    choice.shape | ((ink < 0) & bits)};
}

SPECIALIZED Choice first_part(Floats ink, int bits)
{
    return (Choice){floats_min(ink, floats_all(0)), (ink < 0) & bits};
}

SPECIALIZED Choice priced(Choice choice, Floats worth, float bytes)
{
    return (Choice){floats_mul_add(choice.cost, worth, floats_all(bytes)), choice.shape};
}

SPECIALIZED Choice best_half(const Floats *ink)
{
    return cheaper((Choice){(ink[0] + ink[1]) + (ink[2] + ink[3]), ints_all(SHAPE_TOP)},
                   (Choice){(ink[4] + ink[5]) + (ink[6] + ink[7]), ints_all(SHAPE_BOTTOM)});
}

SPECIALIZED Choice best_block(const Floats *ink)
{
    Floats bottom_left = ink[4] + ink[6], bottom_right = ink[5] + ink[7];
    Choice best = first_part(ink[0] + ink[2], SHAPE_TOP_LEFT);
    best = with_part(best, ink[1] + ink[3], SHAPE_TOP_RIGHT);
    best = with_part(best, bottom_left, SHAPE_BOTTOM_LEFT);
    best = with_part(best, bottom_right, SHAPE_BOTTOM_RIGHT);
    Choice low = {ink[6] + ink[7], ints_all(SHAPE_LOWEST_QUARTER)};
    Choice high = {(bottom_left + bottom_right) + (ink[2] + ink[3]),
                   ints_all(SHAPE_LOWER_THREE_QUARTERS)};
    return cheaper(best, cheaper(low, high));
}

SPECIALIZED Choice best_sextant(const Floats *ink)
{
    Choice best = {.shape = ints_all(SHAPE_IN_SEXTANTS)};
    Floats third = floats_all(1.0f / 3);
    UNROLLED for (int side = 0; side < CELL_WIDTH; side++)
    {
        best = with_part(best, floats_mul_add(ink[side + 2], third, ink[side]), 1 << side);
        best = with_part(best, (ink[side + 2] + ink[side + 4]) * (2.0f / 3), 4 << side);
        best = with_part(best, floats_mul_add(ink[side + 4], third, ink[side + 6]), 16 << side);
    }
    return best;
}

SPECIALIZED Choice best_octant(const Floats *ink)
{
    Choice best = first_part(ink[0], 1);
    UNROLLED for (int i = 1; i < CELL_DOTS; i++) best = with_part(best, ink[i], 1 << i);
    return best;
}

/* In ASCII the letter is given. */
SPECIALIZED Choice given_letter(const Errors *errors, Floats worth, Ints letter)
{
    Floats ink = floats_select(letter != 0, errors->ink[0] + errors->ink[1], floats_all(0));
    return priced((Choice){ink, (letter != 0) & SHAPE_ART}, worth, 1);
}

/* The best glyph for two given pens needs no search: each part of it takes the nearer pen. A full
 * block is taken to let the share `hairline` of the background through. */
SPECIALIZED Choice best_glyph(const Errors *errors, Floats worth, Floats blank_bytes,
                              Floats hairline, GlyphSet glyphs)
{
    const Floats *ink = errors->ink;
    if (glyphs != GLYPHS_HALF) {
        Ints full = (Ints)(ink[0] + ink[2]) & (Ints)(ink[1] + ink[3]) & (Ints)(ink[4] + ink[6]) &
                    (Ints)(ink[5] + ink[7]);
        worth -= (Floats)(full >> 31 & (Ints)(worth * hairline)); /* by the sign bits */
    }
    Choice block = glyphs == GLYPHS_HALF ? best_half(ink) : best_block(ink);
    Choice best = cheaper((Choice){.cost = blank_bytes}, priced(block, worth, BLOCK_BYTES));
    if (glyphs < GLYPHS_SEXTANTS) return best;
    Choice mosaic = glyphs == GLYPHS_SEXTANTS ? best_sextant(ink) : best_octant(ink);
    return cheaper(best, priced(mosaic, worth, MOSAIC_BYTES));
}

/* The colours under a shape and beside it, added up. */
typedef struct {
    Tints sum;
    Floats area;
} Share;

SPECIALIZED Share patch_under(const Patch *patch, Ints shape, GlyphSet glyphs)
{
    Share under = {0};
    UNROLLED for (int i = 0; i < CELL_DOTS; i++)
    {
        Floats cover = shape_cover(shape, i, glyphs);
        under = (Share){tints_mul_add(patch->dots[i], cover, under.sum), under.area + cover};
    }
    return under;
}

SPECIALIZED Share patch_beside(const Patch *patch, Share under)
{
    return (Share){tints_subtract(patch->sum, under.sum), (float)CELL_DOTS - under.area};
}

/* Calls a SPECIALIZED function with the glyph set as a constant last argument. */
#define FOR_GLYPH_SET(glyphs, function, ...)                                                       \
    ((glyphs) == GLYPHS_ASCII      ? function(__VA_ARGS__, GLYPHS_ASCII)                           \
     : (glyphs) == GLYPHS_HALF     ? function(__VA_ARGS__, GLYPHS_HALF)                            \
     : (glyphs) == GLYPHS_BLOCKS   ? function(__VA_ARGS__, GLYPHS_BLOCKS)                          \
     : (glyphs) == GLYPHS_SEXTANTS ? function(__VA_ARGS__, GLYPHS_SEXTANTS)                        \
                                   : function(__VA_ARGS__, GLYPHS_OCTANTS))
