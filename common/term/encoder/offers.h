/* For the searches: what it costs to draw a listed cell with some pens, and with the best change of
 * them. Costs are in bytes, beyond those of leaving the cell as it is. */
#pragma once

#include "common/term/encoder/listed.h"
#include "common/term/encoder/split.h"

#include <math.h>

constexpr float NEVER = 1e12f;

typedef struct {
    Ints fg, bg;
} Pens;

typedef struct {
    Floats cost;
    Pens pens;
} Offer;

/* What holds for every cell of a frame. */
typedef struct {
    ColorDepth depth;
    Floats blank_bytes, hairline;
} Terms;

/* The pens that a cell would choose. Only its own best cut is tried, which does as well as a search
 * for each pair of pens. */
typedef struct {
    Share in, out;
    Coat ink, paper;
    Coat paper_in, ink_out; /* with the glyph reversed */
    Floats blank_cost;      /* with a new background */
    Ints blank_pen;
    Offer both;
} Changes;

SPECIALIZED Terms terms_of(const Frame *frame)
{
    return (Terms){frame->look.colors, floats_all(frame->blank_bytes),
                   floats_all(hairline_of(frame))};
}

SPECIALIZED Pens pens_select(Ints mask, Pens yes, Pens no)
{
    return (Pens){ints_select(mask, yes.fg, no.fg), ints_select(mask, yes.bg, no.bg)};
}

SPECIALIZED Floats cost_of(const Listed *cell, Floats error, Floats bytes)
{
    return floats_mul_add(error - cell->shown_error, cell->worth, bytes);
}

/* Returns what skipping costs. An unknown cell cannot be skipped, so any finite error will do. */
SPECIALIZED Floats price_skipping(Listed *cell)
{
    Ints must_draw = cell->shown_error == INFINITY;
    cell->shown_error = floats_select(must_draw, flat_error(&cell->patch), cell->shown_error);
    return floats_select(must_draw, floats_all(NEVER), floats_all(0));
}

/* The pens are unknown at first. So any may be assumed, and refined later. */
SPECIALIZED Pens first_pens(const Terms *terms, const Patch *patch, GlyphSet glyphs)
{
    Share inside = best_cut(patch, glyphs).inside;
    return (Pens){
        nearest_pen(share_mean(inside), terms->depth, PEN_FOREGROUND),
        nearest_pen(share_mean(patch_beside(patch, inside)), terms->depth, PEN_BACKGROUND)};
}

/* The best glyph for two pens. */
SPECIALIZED Choice draw_with(const Terms *terms, const Listed *cell, Pens pens, GlyphSet glyphs)
{
    Errors errors =
        patch_errors(&cell->patch, tints_unpack(pens.fg), tints_unpack(pens.bg), glyphs);
    Choice choice = glyphs == GLYPHS_ASCII ? given_letter(&errors, cell->worth, cell->letter)
                                           : best_glyph(&errors, cell->worth, terms->blank_bytes,
                                                        terms->hairline, glyphs);
    choice.cost = cost_of(cell, errors.blank, choice.cost);
    return choice;
}

SPECIALIZED Offer better_offer(Offer best, Floats cost, Pens pens)
{
    return (Offer){floats_min(cost, best.cost), pens_select(cost < best.cost, pens, best.pens)};
}

SPECIALIZED float glyph_bytes(GlyphSet glyphs)
{
    return glyphs == GLYPHS_ASCII ? 1 : parts_are_dots(glyphs) ? MOSAIC_BYTES : BLOCK_BYTES;
}

SPECIALIZED Changes changes_for(const Terms *terms, const Listed *cell, GlyphSet glyphs)
{
    ColorDepth depth = terms->depth;
    Split split = patch_split(&cell->patch, glyphs);
    Share in = split.inside, out = patch_beside(&cell->patch, in);
    Coat ink = coat_of(in, depth, PEN_FOREGROUND), paper = coat_of(out, depth, PEN_BACKGROUND);
    Coat paper_in = ink, ink_out = paper;
    if (depth <= COLORS_16) {
        paper_in = coat_of(in, depth, PEN_BACKGROUND);
        ink_out = coat_of(out, depth, PEN_FOREGROUND);
    }
    Floats reversal = floats_select(
        split.reversible, hairline_error(split, terms->hairline, glyphs), floats_all(NEVER));

    Offer both = {ink.error + paper.error, {ink.pen, paper.pen}};
    both = better_offer(both, ink_out.error + paper_in.error + reversal,
                        (Pens){ink_out.pen, paper_in.pen});
    both.cost = cost_of(cell, both.cost, floats_all(PEN_BYTES[depth].both + glyph_bytes(glyphs)));
    paper_in.error += reversal;
    ink_out.error += reversal;

    Coat blank = coat_of(patch_whole(&cell->patch), depth, PEN_BACKGROUND);
    if (glyphs == GLYPHS_ASCII)
        blank.error = floats_select(cell->letter != 0, floats_all(NEVER), blank.error);
    Floats blank_cost = cost_of(cell, blank.error, PEN_BYTES[depth].one + terms->blank_bytes);
    return (Changes){in, out, ink, paper, paper_in, ink_out, blank_cost, blank.pen, both};
}

/* The best way to draw a cell after changing one of `held`, or both. */
SPECIALIZED Offer best_change(const Terms *terms, const Listed *cell, const Changes *to, Pens held,
                              GlyphSet glyphs)
{
    Tints fg = tints_unpack(held.fg), bg = tints_unpack(held.bg);
    Offer one = {to->ink.error + pen_error(bg, to->out), {to->ink.pen, held.bg}};
    one =
        better_offer(one, to->paper.error + pen_error(fg, to->in), (Pens){held.fg, to->paper.pen});
    one = better_offer(one, to->paper_in.error + pen_error(fg, to->out),
                       (Pens){held.fg, to->paper_in.pen});
    one = better_offer(one, to->ink_out.error + pen_error(bg, to->in),
                       (Pens){to->ink_out.pen, held.bg});

    Floats bytes = floats_all(PEN_BYTES[terms->depth].one + glyph_bytes(glyphs));
    Offer best = {to->blank_cost, {held.fg, to->blank_pen}};
    best = better_offer(best, cost_of(cell, one.cost, bytes), one.pens);
    return better_offer(best, to->both.cost, to->both.pens);
}

/* Tags the pens, as in a Cell. */
SPECIALIZED Pens pens_tagged(Pens pens, const Listed *cell, Ints shape, GlyphSet glyphs)
{
    Ints kind =
        ints_select((shape & SHAPE_IN_SEXTANTS) != 0, ints_all(KIND_SEXTANTS), ints_all(KIND_DOTS));
    if (glyphs == GLYPHS_ASCII) shape = cell->letter, kind = ints_all(KIND_ART);
    return (Pens){pens.fg | (Ints)((Words)shape << TAG_SHIFT), pens.bg | kind << TAG_SHIFT};
}
