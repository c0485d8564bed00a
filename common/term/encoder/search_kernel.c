/* Decides what to draw. The shortlist is cut into stretches, one for each lane, and a beam search
 * runs along each for the least sum of bytes and error times worth. Its states are pairs of pens,
 * since pens are what costs most and a new one serves the cells after it. A pass back along the
 * best path then moves each pen to the mean of all that it paints. */
#include "common/base/numbers.h"
#include "common/term/encoder/offers.h"

enum {
    BEAM_MAX = 5,
    STRETCH_MAX = 512,
};

static const int BEAM_WIDTHS[EFFORT_COUNT] = {2, 4, BEAM_MAX};
/* A stretch starts with two new pens, so a short list leaves lanes idle instead. */
static const int LEAST_LENGTHS[EFFORT_COUNT] = {32, 32, 96};

/* A move is reckoned at this, unless the search follows the cursor. */
constexpr float MOVE_BYTES = 4;

/* One shortlisted cell in each lane. */
typedef struct {
    Listed cell;

    /* The trace. Of each state: its pens, and two bits that say whether the best way to draw this
     * cell, and to skip it, drew the one before. One state is `born` here of
     * `parent`. */
    Pens pens[BEAM_MAX];
    Ints drew_before, born, parent;

    /* The best path. A pen's colour holds from the step where it is `fresh`. In the end the
     * chosen pens are tagged, as in a Cell. */
    Ints drawn, shape;
    Pens chosen, fresh;
} Step;

static_assert(sizeof(Step) * STRETCH_MAX <= SEARCH_MEMORY_BYTES, "the steps must fit");

/* For each state, the least cost of getting here having drawn the last cell, and having not. */
typedef struct {
    Floats drew[BEAM_MAX], skipped[BEAM_MAX];
    Cursor previous, cursors[BEAM_MAX]; /* where each of those leaves it */
} Beam;

typedef struct {
    const Frame *frame;
    const Place *places;
    int count;
    Step *steps;
    int length;
    int width;  /* of the beam */
    bool roams; /* moves differ so much that each state follows its own cursor */
    Terms terms;
} Stretches;

SPECIALIZED Floats move_from_previous(const Stretches *all, const Beam *beam, const Step *step)
{
    if (all->roams) return move_to(&step->cell, beam->previous);
    Ints adjacent = (step->cell.col == beam->previous.col) & (step->cell.row == beam->previous.row);
    return floats_select(adjacent, floats_all(0), floats_all(MOVE_BYTES));
}

/* The move for a state that skipped the previous cell. Its cursor is then made ready for skipping
 * this one. */
SPECIALIZED Floats move_after_skip(const Stretches *all, Beam *beam, const Step *step, int state)
{
    if (!all->roams) return floats_all(MOVE_BYTES);
    Cursor cursor = beam->cursors[state];
    Ints drew = beam->drew[state] < beam->skipped[state];
    beam->cursors[state] = cursor_select(drew, beam->previous, cursor);
    return move_to(&step->cell, cursor);
}

/* Takes every state past one cell, and lets a change of pens replace the worst. */
SPECIALIZED void advance(const Stretches *all, Beam *beam, Step *step, const Pens *before,
                         GlyphSet glyphs)
{
    Floats skip = price_skipping(&step->cell);
    Floats jump = move_from_previous(all, beam, step);

    Offer parent = {floats_all(INFINITY), before[0]};
    Floats worst = floats_all(-INFINITY);
    Ints drew_before = {}, parent_state = {}, worst_state = {};
    for (int state = 0; state < all->width; state++) {
        Ints drew = beam->drew[state] < beam->skipped[state];
        Floats leap = move_after_skip(all, beam, step, state);
        Floats onward = beam->drew[state] + jump, back = beam->skipped[state] + leap;
        drew_before |= ((onward < back) & 1 << 2 * state) | (drew & 2 << 2 * state);
        Floats ready = floats_min(onward, back);
        beam->skipped[state] = floats_min(beam->drew[state], beam->skipped[state]) + skip;
        beam->drew[state] = ready + draw_with(&all->terms, &step->cell, before[state], glyphs).cost;

        Ints leads = ready < parent.cost;
        parent =
            (Offer){floats_min(ready, parent.cost), pens_select(leads, before[state], parent.pens)};
        parent_state = ints_select(leads, ints_all(state), parent_state);
        Floats standing = floats_min(beam->drew[state], beam->skipped[state]);
        worst_state = ints_select(standing >= worst, ints_all(state), worst_state);
        worst = floats_max(standing, worst);
    }

    Changes changes = changes_for(&all->terms, &step->cell, glyphs);
    Offer change = best_change(&all->terms, &step->cell, &changes, parent.pens, glyphs);
    /* Costs are kept relative to the leader's, so that they stay small and precise. */
    for (int state = 0; state < all->width; state++) {
        Ints here = worst_state == state;
        step->pens[state] = pens_select(here, change.pens, before[state]);
        beam->drew[state] = floats_select(here, change.cost, beam->drew[state] - parent.cost);
        beam->skipped[state] =
            floats_select(here, floats_all(NEVER), beam->skipped[state] - parent.cost);
    }
    step->drew_before = drew_before;
    step->born = worst_state;
    step->parent = parent_state;
    beam->previous = (Cursor){step->cell.col + 1, step->cell.row};
}

SPECIALIZED Pens pens_of_state(const Stretches *all, const Pens *pens, Ints state)
{
    Pens found = pens[0];
    for (int i = 1; i < all->width; i++) found = pens_select(state == i, pens[i], found);
    return found;
}

/* Adds what a pen paints in one cell to what it paints after it. Returns the best colour for all of
 * that, and starts afresh where the pen does. */
SPECIALIZED Ints refine_pen(Share *total, Share painted, Floats worth, Ints pen, Ints fresh,
                            ColorDepth depth, PenRole role)
{
    painted = share_weighted(painted, worth);
    Share sum = {tints_add(painted.sum, total->sum), painted.area + total->area};
    const Share none = {};
    *total =
        (Share){tints_select(fresh, none.sum, sum.sum), floats_select(fresh, none.area, sum.area)};
    Ints used = sum.area > 0;
    Tints mean = tints_scale(sum.sum, 1 / floats_select(used, sum.area, floats_all(1)));
    return ints_select(used, nearest_pen(mean, depth, role), pen);
}

SPECIALIZED void trace_back(const Stretches *all, const Beam *beam, GlyphSet glyphs)
{
    Floats least = floats_all(INFINITY);
    Ints state = {}, drawn = {};
    for (int i = 0; i < all->width; i++) {
        Floats cost = floats_min(beam->drew[i], beam->skipped[i]);
        state = ints_select(cost < least, ints_all(i), state);
        drawn = ints_select(cost < least, beam->drew[i] < beam->skipped[i], drawn);
        least = floats_min(cost, least);
    }

    Share ink = {}, paper = {};
    Pens pens = pens_of_state(all, all->steps[all->length - 1].pens, state);
    for (Step *step = all->steps + all->length; step-- != all->steps;) {
        state = ints_select(state == step->born, step->parent, state);
        Pens before = step == all->steps ? (Pens){~pens.fg, ~pens.bg}
                                         : pens_of_state(all, step[-1].pens, state);
        step->drawn = drawn;
        step->fresh = (Pens){pens.fg != before.fg, pens.bg != before.bg};

        step->shape = draw_with(&all->terms, &step->cell, pens, glyphs).shape;
        Share under = patch_under(&step->cell.patch, step->shape, glyphs);
        Floats worth = floats_select(drawn, step->cell.worth, floats_all(0));
        step->chosen.fg = refine_pen(&ink, under, worth, pens.fg, step->fresh.fg, all->terms.depth,
                                     PEN_FOREGROUND);
        step->chosen.bg = refine_pen(&paper, patch_beside(&step->cell.patch, under), worth, pens.bg,
                                     step->fresh.bg, all->terms.depth, PEN_BACKGROUND);

        drawn = (step->drew_before >> (2 * state + 1 + drawn) & 1) != 0;
        pens = before;
    }
}

/* Hands each pen's colour on to its later cells, and tags the pens. */
SPECIALIZED void spread_pens(const Stretches *all, GlyphSet glyphs)
{
    Pens pens = {};
    for (Step *step = all->steps; step < all->steps + all->length; step++) {
        pens.fg = ints_select(step->fresh.fg, step->chosen.fg, pens.fg);
        pens.bg = ints_select(step->fresh.bg, step->chosen.bg, pens.bg);
        step->chosen = pens_tagged(pens, &step->cell, step->shape, glyphs);
    }
}

SPECIALIZED void gather(const Stretches *all, GlyphSet glyphs)
{
    Ints at = lanes_index() * all->length;
    for (Step *step = all->steps; step < all->steps + all->length; step++, at += 1)
        listed_load(&step->cell, all->frame, all->places, all->count, at, glyphs);
}

SPECIALIZED void search(const Stretches *all, GlyphSet glyphs)
{
    gather(all, glyphs);
    Pens guess = first_pens(&all->terms, &all->steps->cell.patch, glyphs);
    Pens start[BEAM_MAX];
    Beam beam = {};
    for (int state = 0; state < BEAM_MAX; state++) {
        start[state] = guess;
        beam.drew[state] = floats_all(NEVER);
        beam.skipped[state] = floats_all(0);
    }
    for (Step *step = all->steps; step < all->steps + all->length; step++)
        advance(all, &beam, step, step == all->steps ? start : step[-1].pens, glyphs);
    trace_back(all, &beam, glyphs);
    spread_pens(all, glyphs);
}

/* What a busy server runs most gets a copy of its own, in which these are constants. */
static void search_when_busy(Stretches all)
{
    all.width = BEAM_WIDTHS[EFFORT_LOW];
    all.roams = false;
    all.terms.depth = COLORS_TRUE;
    search(&all, GLYPHS_BLOCKS);
}

static void collect(Frame *frame, const Stretches *all)
{
    const Place *places = all->places;
    int count = all->count;
    Stroke *next = frame->strokes + frame->stroke_count;
    for (int lane = 0; lane * all->length < count; lane++)
        for (int i = 0; i < MIN(all->length, count - lane * all->length); i++) {
            const Step *step = all->steps + i;
            *next = (Stroke){*places++, {step->chosen.fg[lane], step->chosen.bg[lane]}};
            next -= step->drawn[lane];
        }
    frame->stroke_count = (int)(next - frame->strokes);
}

void KERNEL(encoder_search)(Frame *frame)
{
    frame->stroke_count = 0;
    int least_length = LEAST_LENGTHS[frame->effort];
    int total = frame->shortlist_count;
    int rounds = (total + LANES * STRETCH_MAX - 1) / (LANES * STRETCH_MAX);
    for (int done = 0; rounds > 0; rounds--) {
        int count = (total - done + rounds - 1) / rounds;
        Stretches all = {.frame = frame,
                         .places = frame->shortlist + done,
                         .count = count,
                         .steps = frame->search_memory,
                         .length = MAX((count + LANES - 1) / LANES, MIN(count, least_length)),
                         .width = BEAM_WIDTHS[frame->effort],
                         .roams = frame->route != ROUTE_ROWS,
                         .terms = terms_of(frame)};
        if (frame->effort == EFFORT_LOW && frame->look.colors == COLORS_TRUE &&
            frame->look.glyphs == GLYPHS_BLOCKS)
            search_when_busy(all);
        else
            FOR_GLYPH_SET(frame->look.glyphs, search, &all);
        collect(frame, &all);
        done += count;
    }
}
