/* For kernels: the best way to cut a cell in two when both pens are free. */
#pragma once

#include "common/term/encoder/fit.h"

typedef struct {
    Floats gain;     /* the error that it removes from a blank's */
    Share inside;    /* what the foreground paints */
    Ints reversible; /* another glyph draws the same with the pens swapped */
    Ints upper;      /* that other glyph would ink the whole bottom edge */
} Split;

/* Some dots' sum less their share of the whole cell's. The longer it is, the better their cut. */
typedef struct {
    Floats square;
    Tints excess;
} Cut;

SPECIALIZED Cut cut_make(Tints excess)
{
    return (Cut){tints_square(excess), excess};
}

SPECIALIZED Cut better_cut(Cut best, Tints excess)
{
    Cut cut = cut_make(excess);
    return (Cut){floats_max(cut.square, best.square),
                 tints_select(cut.square > best.square, excess, best.excess)};
}

/* Until the end of `best_cut`, a split's inside holds an excess in place of a sum. */
SPECIALIZED Split split_make(Cut cut, float area, bool reversible)
{
    return (Split){cut.square * (0.5f * CELL_DOTS / (area * (CELL_DOTS - area))),
                   {cut.excess, floats_all(area)},
                   ints_all(-reversible),
                   ints_all(0)};
}

SPECIALIZED Split better_split(Split best, Split other)
{
    Ints better = other.gain > best.gain;
    return (Split){floats_max(other.gain, best.gain),
                   share_select(better, other.inside, best.inside),
                   ints_select(better, other.reversible, best.reversible),
                   ints_select(better, other.upper, best.upper)};
}

/* Tries every cut that the halves or the blocks can draw. */
SPECIALIZED Split best_cut(const Patch *patch, GlyphSet glyphs)
{
    Tints mean = share_mean(patch_whole(patch)), pairs[PAIR_COUNT];
    UNROLLED for (int i = 0; i < PAIR_COUNT; i++) pairs[i] =
        tints_mul_add(mean, floats_all(-2), patch_pair(patch, i, glyphs));

    Cut half = cut_make(tints_add(pairs[TOP_LEFT], pairs[TOP_RIGHT]));
    Split best = split_make(half, 4, true);
    if (glyphs == GLYPHS_ASCII) best = split_make(cut_make(pairs[TOP_ROW]), 2, false);
    if (glyphs >= GLYPHS_BLOCKS) {
        Cut any_half = better_cut(half, tints_add(pairs[TOP_LEFT], pairs[BOTTOM_LEFT]));
        any_half = better_cut(any_half, tints_add(pairs[TOP_LEFT], pairs[BOTTOM_RIGHT]));
        Cut corner = better_cut(cut_make(pairs[TOP_LEFT]), pairs[TOP_RIGHT]);
        Cut any_corner = better_cut(better_cut(corner, pairs[BOTTOM_LEFT]), pairs[BOTTOM_RIGHT]);
        Split halves = split_make(any_half, 4, true), corners = split_make(any_corner, 2, true);
        halves.upper = any_half.square == half.square;
        corners.upper = any_corner.square == corner.square;
        Cut under_top = cut_make(tints_subtract((Tints){}, pairs[TOP_ROW]));
        bool any_shape = glyphs == GLYPHS_OCTANTS;
        best = better_split(better_split(halves, corners),
                            better_split(split_make(cut_make(pairs[BOTTOM_ROW]), 2, any_shape),
                                         split_make(under_top, 6, any_shape)));
    }
    /* A chequer looks flat to all of those. */
    if (glyphs == GLYPHS_OCTANTS)
        best = better_split(best,
                            split_make(cut_make(tints_subtract(patch->parts[0], mean)), 1, true));
    best.inside.sum = tints_mul_add(mean, best.inside.area, best.inside.sum);
    return best;
}

/* The finer sets have too many cuts to try, so the blocks' best gets a round of k-means, which
 * leaves its gain as it was. */
SPECIALIZED Split patch_split(const Patch *patch, GlyphSet glyphs)
{
    Split split = best_cut(patch, glyphs);
    if (!parts_are_dots(glyphs)) return split;

    Tints fg = share_mean(split.inside), bg = share_mean(patch_beside(patch, split.inside));
    Errors errors = patch_errors(patch, fg, bg, glyphs);
    Choice finer = glyphs == GLYPHS_SEXTANTS ? best_sextant(errors.ink) : best_octant(errors.ink);
    Share under = patch_under(patch, finer.shape, glyphs);
    Floats by_blocks = tints_square(tints_subtract(fg, bg)) * split.inside.area * -0.5f;
    Ints better = (finer.cost < by_blocks) & (under.area > 0.5f) & (under.area < CELL_DOTS - 0.5f);
    return (Split){split.gain, share_select(better, under, split.inside), split.reversible | better,
                   split.upper};
}

/* The error that the reversed glyph removes from its own background's. */
SPECIALIZED Floats reversed_gain(Split split)
{
    return split.gain * (float)CELL_DOTS * (1 / split.inside.area);
}

/* What a hairline adds to the error of the reversed glyph, as best_glyph() reckons it. */
SPECIALIZED Floats hairline_error(Split split, Floats hairline, GlyphSet glyphs)
{
    if (glyphs != GLYPHS_BLOCKS) return floats_all(0);
    return floats_select(split.upper, reversed_gain(split) * hairline, floats_all(0));
}

/* The palette's best pen for some dots, and its error there. */
typedef struct {
    Ints pen;
    Floats error;
} Coat;

SPECIALIZED Coat coat_of(Share share, ColorDepth depth, PenRole role)
{
    Ints pen = nearest_pen(share_mean(share), depth, role);
    return (Coat){pen, pen_error(tints_unpack(pen), share)};
}
