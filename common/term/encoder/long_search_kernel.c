/* The search for a frame with so few pens that two more for each stretch would count for much. The
 * list is searched in one long stretch, and the lanes hold the states of its beam. */
#include "common/base/numbers.h"
#include "common/term/encoder/offers.h"

enum { STRETCH_MAX = 2560 };

/* All that the beam asks of a cell. It is nothing but vectors, with one cell in each lane. */
typedef struct {
    Listed cell;
    Changes changes;
    Floats skip;
} Prospect;

/* The trace at one cell, as in search_kernel.c. */
typedef struct {
    Pens pens;
    Ints drew_before;
    int born, parent;
} Link;

/* LANES cells in a row of the list. */
typedef struct {
    Prospect prospect;
    Link links[LANES];

    /* The best path: its pens, and the dots that each paints, weighted by their worth. */
    Ints drawn;
    Pens chosen;
    Share painted[2];
} Batch;

static_assert(sizeof(Batch) * (STRETCH_MAX / LANES) <= SEARCH_MEMORY_BYTES, "the batches must fit");

/* For each state, the least cost of getting here having drawn the last cell, and having not. */
typedef struct {
    Floats drew, skipped;
    Cursor previous, cursor; /* where each of those leaves it */
    Pens pens;
} Beam;

/* One cell's, in every lane. The compiler loads only what is used. */
SPECIALIZED void spread_lane(Prospect *to, const Prospect *from, int lane)
{
    enum { VECTORS = sizeof(Prospect) / sizeof(Ints) };
    _Pragma("GCC unroll 64") for (int i = 0; i < VECTORS; i++)((Ints *)to)[i] =
        ints_all(((const Ints *)from)[i][lane]);
}

/* The lane of the least cost, in every lane. A cost gives up its lowest bits to name its lane. */
SPECIALIZED Ints cheapest_lane(Floats costs)
{
    Floats marked = (Floats)(((Ints)costs & -LANES) | lanes_index());
    UNROLLED for (int apart = 1; apart < LANES; apart *= 2) marked =
        floats_min(marked, lanes_pick(marked, lanes_index() ^ apart));
    return (Ints)marked & (LANES - 1);
}

SPECIALIZED Pens pens_of_lane(Pens pens, Ints lane)
{
    return (Pens){(Ints)lanes_pick((Floats)pens.fg, lane), (Ints)lanes_pick((Floats)pens.bg, lane)};
}

/* Takes every state past one cell, and lets the best change of any state's pens replace the worst.
 */
SPECIALIZED void advance(const Terms *terms, Beam *beam, const Prospect *next, Link *link,
                         GlyphSet glyphs)
{
    const Listed *cell = &next->cell;
    Ints drew = beam->drew < beam->skipped;
    Floats onward = beam->drew + move_to(cell, beam->previous);
    Floats back = beam->skipped + move_to(cell, beam->cursor), ready = floats_min(onward, back);
    Floats skipped = floats_min(beam->drew, beam->skipped) + next->skip;
    Floats drawn = ready + draw_with(terms, cell, beam->pens, glyphs).cost;
    Offer change = best_change(terms, cell, &next->changes, beam->pens, glyphs);

    Ints parent = cheapest_lane(ready + change.cost);
    Ints born = cheapest_lane(-floats_min(drawn, skipped));
    /* Costs are kept relative to the parent's, so that they stay small and precise. */
    Floats base = lanes_pick(ready, parent), cost = lanes_pick(change.cost, parent);
    Ints here = born == lanes_index();
    *beam = (Beam){.drew = floats_select(here, cost, drawn - base),
                   .skipped = floats_select(here, floats_all(NEVER), skipped - base),
                   .previous = {cell->col + 1, cell->row},
                   .cursor = cursor_select(drew, beam->previous, beam->cursor),
                   .pens = pens_select(here, pens_of_lane(change.pens, parent), beam->pens)};
    *link = (Link){beam->pens, ((onward < back) & 1) | (drew & 2), born[0], parent[0]};
}

static void trace_back(Batch *batches, int count, Floats drew, Floats skipped)
{
    int state = cheapest_lane(floats_min(drew, skipped))[0];
    int drawn = -(drew[state] < skipped[state]);
    for (unsigned i = (unsigned)count; i--;) {
        Batch *batch = &batches[i / LANES];
        const Link *link = &batch->links[i % LANES];
        batch->drawn[i % LANES] = drawn;
        batch->chosen.fg[i % LANES] = link->pens.fg[state];
        batch->chosen.bg[i % LANES] = link->pens.bg[state];
        if (state == link->born) state = link->parent;
        drawn = -(link->drew_before[state] >> (1 + drawn) & 1);
    }
}

SPECIALIZED void choose_glyphs(const Terms *terms, Batch *batch, GlyphSet glyphs)
{
    const Listed *cell = &batch->prospect.cell;
    Ints shape = draw_with(terms, cell, batch->chosen, glyphs).shape;
    Share under = patch_under(&cell->patch, shape, glyphs);
    Floats worth = floats_select(batch->drawn, cell->worth, floats_all(0));
    batch->painted[PEN_FOREGROUND] = share_weighted(under, worth);
    batch->painted[PEN_BACKGROUND] = share_weighted(patch_beside(&cell->patch, under), worth);
    batch->chosen = pens_tagged(batch->chosen, cell, shape, glyphs);
}

SPECIALIZED void search(const Frame *frame, Batch *batches, const Place *places, int count,
                        GlyphSet glyphs)
{
    Terms terms = terms_of(frame);
    Beam beam = {.drew = floats_all(NEVER)};
    for (int at = 0; at < count; at += LANES) {
        Batch *batch = &batches[at / LANES];
        Prospect *all = &batch->prospect;
        listed_load(&all->cell, frame, places, count, lanes_index() + at, glyphs);
        all->skip = price_skipping(&all->cell);
        all->changes = changes_for(&terms, &all->cell, glyphs);
        batch->drawn = ints_all(0);
        batch->chosen = (Pens){};
        if (at == 0)
            beam.pens = pens_of_lane(first_pens(&terms, &all->cell.patch, glyphs), ints_all(0));
        for (int lane = 0; lane < MIN(LANES, count - at); lane++) {
            Prospect next;
            spread_lane(&next, all, lane);
            advance(&terms, &beam, &next, &batch->links[lane], glyphs);
        }
    }
    trace_back(batches, count, beam.drew, beam.skipped);
    for (int at = 0; at < count; at += LANES) choose_glyphs(&terms, &batches[at / LANES], glyphs);
}

static uint32_t *pen_at(Batch *batches, unsigned i, PenRole role)
{
    Pens *pens = &batches[i / LANES].chosen;
    return (uint32_t *)(role == PEN_FOREGROUND ? &pens->fg : &pens->bg) + i % LANES;
}

/* Moves each pen to the mean of all that it paints until it changes. */
SPECIALIZED void refine_pens(Batch *batches, unsigned count, ColorDepth depth, PenRole role)
{
    for (unsigned first = 0, end = 0; first < count; first = end) {
        Color pen = *pen_at(batches, first, role) & COLOR_BITS;
        Share total = {};
        for (; end < count && (*pen_at(batches, end, role) & COLOR_BITS) == pen; end++) {
            const Share *painted = &batches[end / LANES].painted[role];
            unsigned lane = end % LANES;
            total.sum.red += painted->sum.red[lane];
            total.sum.green += painted->sum.green[lane];
            total.sum.blue += painted->sum.blue[lane];
            total.area += painted->area[lane];
        }
        if (total.area[0] <= 0) continue;
        Color change = pen ^ (Color)nearest_pen(share_mean(total), depth, role)[0];
        for (unsigned i = first; change && i < end; i++) *pen_at(batches, i, role) ^= change;
    }
}

static void collect(Frame *frame, Batch *batches, const Place *places, unsigned count)
{
    Stroke *next = frame->strokes + frame->stroke_count;
    for (unsigned i = 0; i < count; i++) {
        Cell cell = {*pen_at(batches, i, PEN_FOREGROUND), *pen_at(batches, i, PEN_BACKGROUND)};
        *next = (Stroke){places[i], cell};
        next -= batches[i / LANES].drawn[i % LANES];
    }
    frame->stroke_count = (int)(next - frame->strokes);
}

void KERNEL(encoder_long_search)(Frame *frame)
{
    Batch *batches = frame->search_memory;
    frame->stroke_count = 0;
    for (int done = 0; done < frame->shortlist_count; done += STRETCH_MAX) {
        const Place *places = frame->shortlist + done;
        int count = MIN(frame->shortlist_count - done, STRETCH_MAX);
        FOR_GLYPH_SET(frame->look.glyphs, search, frame, batches, places, count);
        refine_pens(batches, (unsigned)count, frame->look.colors, PEN_FOREGROUND);
        refine_pens(batches, (unsigned)count, frame->look.colors, PEN_BACKGROUND);
        collect(frame, batches, places, (unsigned)count);
    }
}
