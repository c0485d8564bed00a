/* For kernels: how well pens and shapes fit a cell, with one cell in each lane.
 *
 * A pen p on a dot x has the error |p - x|^2 / 2. Only differences between errors matter, so the
 * term |x|^2 / 2 is left out, and what remains is linear in x. With whole-numbered pens these sums
 * are exact in a float, which lets a still picture come to rest. */
#pragma once

#include "common/term/encoder/patch.h"

/* What two pens can do for a patch. */
typedef struct {
    Floats blank;          /* the error with the background pen everywhere */
    Floats ink[CELL_DOTS]; /* what the foreground pen adds to that on each part */
} Errors;

/* A glyph, and its error above the blank's times the cell's worth, plus its bytes. */
typedef struct {
    Floats cost;
    Ints shape; /* with SHAPE_IN_SEXTANTS where its bits are sextants */
} Choice;

constexpr float BLOCK_BYTES = 3;
constexpr float MOSAIC_BYTES = 4;

SPECIALIZED Floats pen_error(Tints pen, Share share)
{
    return -tints_dot_add(pen, share.sum, tints_square(pen) * (share.area * -0.5f));
}

/* The error of a blank in the cell's mean colour. */
SPECIALIZED Floats flat_error(const Patch *patch)
{
    return tints_square(patch->sum) * (-0.5f / CELL_DOTS);
}

SPECIALIZED Errors patch_errors(const Patch *patch, Tints fg, Tints bg, GlyphSet glyphs)
{
    Floats base = (tints_square(fg) - tints_square(bg)) * (0.5f * part_area(glyphs));
    Tints toward_bg = tints_subtract(bg, fg);
    Errors errors;
    errors.blank = pen_error(bg, patch_whole(patch));
    UNROLLED for (int i = 0; i < part_count(glyphs); i++) errors.ink[i] =
        tints_dot_add(toward_bg, patch->parts[i], base);
    return errors;
}

SPECIALIZED Floats pair_ink(const Errors *errors, int pair, GlyphSet glyphs)
{
    if (!parts_are_dots(glyphs)) return errors->ink[pair];
    return errors->ink[PAIR_DOTS[pair][0]] + errors->ink[PAIR_DOTS[pair][1]];
}

SPECIALIZED Floats shape_error(const Errors *errors, Ints shape, GlyphSet glyphs)
{
    Floats error = errors->blank;
    UNROLLED for (int i = 0; i < part_count(glyphs); i++) error =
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

SPECIALIZED Choice best_half(const Floats ink[PAIR_COUNT])
{
    return cheaper((Choice){ink[TOP_LEFT] + ink[TOP_RIGHT], ints_all(SHAPE_TOP)},
                   (Choice){ink[BOTTOM_LEFT] + ink[BOTTOM_RIGHT], ints_all(SHAPE_BOTTOM)});
}

SPECIALIZED Choice best_block(const Floats ink[PAIR_COUNT], Floats hairline)
{
    Choice best = first_part(ink[TOP_LEFT], SHAPE_TOP_LEFT);
    best = with_part(best, ink[TOP_RIGHT], SHAPE_TOP_RIGHT);
    best = with_part(best, ink[BOTTOM_LEFT], SHAPE_BOTTOM_LEFT);
    best = with_part(best, ink[BOTTOM_RIGHT], SHAPE_BOTTOM_RIGHT);
    Ints grounded = ((Ints)ink[BOTTOM_LEFT] & (Ints)ink[BOTTOM_RIGHT]) >> 31; /* by the signs */
    best.cost -= best.cost * (Floats)(grounded & (Ints)hairline);
    Floats all = (ink[TOP_LEFT] + ink[TOP_RIGHT]) + (ink[BOTTOM_LEFT] + ink[BOTTOM_RIGHT]);
    Choice low = {ink[BOTTOM_ROW], ints_all(SHAPE_LOWEST_QUARTER)};
    Choice high = {all - ink[TOP_ROW], ints_all(SHAPE_LOWER_THREE_QUARTERS)};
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
    Floats ink = floats_select(letter != 0, errors->ink[TOP_ROW], floats_all(0));
    return priced((Choice){ink, (letter != 0) & SHAPE_ART}, worth, 1);
}

/* The best glyph for two given pens needs no search: each part of it takes the nearer pen. */
SPECIALIZED Choice best_glyph(const Errors *errors, Floats worth, Floats blank_bytes,
                              Floats hairline, GlyphSet glyphs)
{
    Floats ink[PAIR_COUNT];
    UNROLLED for (int i = 0; i < PAIR_COUNT; i++) ink[i] = pair_ink(errors, i, glyphs);
    Choice block = glyphs == GLYPHS_HALF ? best_half(ink) : best_block(ink, hairline);
    Choice best = cheaper((Choice){.cost = blank_bytes}, priced(block, worth, BLOCK_BYTES));
    if (glyphs < GLYPHS_SEXTANTS) return best;
    Choice mosaic =
        glyphs == GLYPHS_SEXTANTS ? best_sextant(errors->ink) : best_octant(errors->ink);
    return cheaper(best, priced(mosaic, worth, MOSAIC_BYTES));
}

/* Calls a SPECIALIZED function with the glyph set as a constant last argument. */
#define FOR_GLYPH_SET(glyphs, function, ...)                                                       \
    ((glyphs) == GLYPHS_ASCII      ? function(__VA_ARGS__, GLYPHS_ASCII)                           \
     : (glyphs) == GLYPHS_HALF     ? function(__VA_ARGS__, GLYPHS_HALF)                            \
     : (glyphs) == GLYPHS_BLOCKS   ? function(__VA_ARGS__, GLYPHS_BLOCKS)                          \
     : (glyphs) == GLYPHS_SEXTANTS ? function(__VA_ARGS__, GLYPHS_SEXTANTS)                        \
                                   : function(__VA_ARGS__, GLYPHS_OCTANTS))
