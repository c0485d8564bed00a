/* For kernels: the two colours that suit a cell best when both pens are free. */
#pragma once

#include "common/term/encoder/fit.h"

typedef struct {
    Tints inside, outside, mean;
} Split;

/* A way to cut a cell in two, and the error that it removes. */
typedef struct {
    Floats merit;
    Share inside;
} Cut;

SPECIALIZED Cut cut_make(Tints sum, float area, Tints mean)
{
    Tints excess = tints_mul_add(mean, floats_all(-area), sum);
    return (Cut){tints_square(excess) * (1 / (area * (CELL_DOTS - area))), {sum, floats_all(area)}};
}

SPECIALIZED Cut better_cut(Cut best, Tints sum, float area, Tints mean)
{
    Cut cut = cut_make(sum, area, mean);
    Ints better = cut.merit > best.merit;
    return (Cut){floats_max(cut.merit, best.merit),
                 {tints_select(better, sum, best.inside.sum),
                  floats_select(better, cut.inside.area, best.inside.area)}};
}

/* Tries every cut that the halves or the blocks can draw. */
SPECIALIZED Share best_cut(const Patch *patch, Tints mean, GlyphSet glyphs)
{
    const Tints *dots = patch->dots;
    if (glyphs == GLYPHS_ASCII) return (Share){tints_add(dots[0], dots[1]), floats_all(2)};
    Tints quadrants[] = {tints_add(dots[0], dots[2]), tints_add(dots[1], dots[3]),
                         tints_add(dots[4], dots[6]), tints_add(dots[5], dots[7])};
    Cut best = cut_make(tints_add(quadrants[0], quadrants[1]), 4, mean);
    if (glyphs == GLYPHS_HALF) return best.inside;
    best = better_cut(best, tints_add(quadrants[0], quadrants[2]), 4, mean);
    best = better_cut(best, tints_add(quadrants[0], quadrants[3]), 4, mean);
    UNROLLED for (int i = 0; i < 4; i++) best = better_cut(best, quadrants[i], 2, mean);
    best = better_cut(best, tints_add(dots[0], dots[1]), 2, mean);
    best = better_cut(best, tints_add(dots[6], dots[7]), 2, mean);
    /* A chequer looks flat to all of those. */
    if (glyphs == GLYPHS_OCTANTS) best = better_cut(best, dots[0], 1, mean);
    return best.inside;
}

SPECIALIZED Split split_at(const Patch *patch, Share inside, Tints mean)
{
    Share outside = patch_beside(patch, inside);
    return (Split){tints_scale(inside.sum, 1 / inside.area),
                   tints_scale(outside.sum, 1 / outside.area), mean};
}

SPECIALIZED Split patch_split(const Patch *patch, GlyphSet glyphs)
{
    Tints mean = tints_scale(patch->sum, floats_all(1.0f / CELL_DOTS));
    Share inside = best_cut(patch, mean, glyphs);
    Split split = split_at(patch, inside, mean);
    if (glyphs < GLYPHS_SEXTANTS) return split;

    /* The finer sets have too many cuts to try, so the blocks' best gets a round of k-means. */
    Errors errors = patch_errors(patch, split.inside, split.outside);
    Choice finer = glyphs == GLYPHS_SEXTANTS ? best_sextant(errors.ink) : best_octant(errors.ink);
    Share under = patch_under(patch, finer.shape, glyphs);
    Floats by_blocks =
        tints_square(tints_subtract(split.inside, split.outside)) * inside.area * -0.5f;
    Ints better = (finer.cost < by_blocks) & (under.area > 0.5f) & (under.area < CELL_DOTS - 0.5f);
    inside = (Share){tints_select(better, under.sum, inside.sum),
                     floats_select(better, under.area, inside.area)};
    return split_at(patch, inside, mean);
}
