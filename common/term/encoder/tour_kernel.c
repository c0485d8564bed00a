/* Puts the shortlist in an order that needs fewer changes of pen. Flat-coloured art uses the same
 * few pens all over the screen, and a jump to another cell that wants them is cheaper than a new
 * pen. The list is cut into runs of neighbours that one pair of pens can draw, and a greedy tour
 * always takes the run that is cheapest to start. */
#include "common/base/numbers.h"
#include "common/term/encoder/listed.h"
#include "common/term/encoder/split.h"

enum {
    /* A tour's time goes as the square of its runs, so a long list is toured piece by piece. */
    PIECE_CELLS = 4096,
    PIECE_RUNS = 512,
    RUNS_ROOM = PIECE_RUNS + LANES, /* vectors read past the last */
    /* True colours that agree in these bits count as one. */
    ROUGH_BITS = 0xF8F8F8,
    /* A run's rank holds, from the top: the bytes that start it, its place in reading order, its
     * index, and whether the pens are swapped. */
    RANK_OF_INDEX = 2,
    RANK_OF_CELL = RANK_OF_INDEX * PIECE_RUNS,
    RANK_OF_BYTE = RANK_OF_CELL * PIECE_CELLS,
    NO_INK = -1,
    FULL_BLOCK_EXTRA_BYTES = 2,
};

/* The pens that each cell would like, roughly. A blank has NO_INK. */
typedef struct {
    int32_t ink[PIECE_CELLS], paper[PIECE_CELLS], reversible[PIECE_CELLS];
} Wishes;

typedef struct {
    int32_t ink, paper;
    int32_t reversible; /* -1 if the pens may be swapped, or 0 */
    int32_t col, row, length;
    int32_t first; /* its cell's index in the piece */
    int32_t rank;
} Run;

/* Field by field, for vectors. */
typedef struct {
    int32_t ink[RUNS_ROOM], paper[RUNS_ROOM], reversible[RUNS_ROOM];
    int32_t col[RUNS_ROOM], row[RUNS_ROOM], length[RUNS_ROOM], first[RUNS_ROOM];
    int32_t rank[RUNS_ROOM]; /* with the pens in hand, before the move to it */
    int count;
    int near; /* from here on, they need no new pen */
} Runs;

/* The pens and the cursor. */
typedef struct {
    int32_t ink, paper, col, row;
    int pen_bytes;
    int full_bytes; /* what a full block costs more than a blank */
} Painter;

typedef struct {
    Wishes wishes;
    Runs runs;
    Place order[PIECE_CELLS];
} Workspace;

static_assert(sizeof(Workspace) <= SEARCH_MEMORY_BYTES, "the workspace must fit");

SPECIALIZED Ints rough_pen(Share share, ColorDepth depth, PenRole role)
{
    return nearest_pen(share_mean(share), depth, role) &
           (depth == COLORS_TRUE ? ROUGH_BITS : WHITE);
}

SPECIALIZED void find_wishes(Wishes *wishes, const Frame *frame, const Place *places, int count,
                             GlyphSet glyphs)
{
    ColorDepth depth = frame->look.colors;
    for (int at = 0; at < count; at += LANES) {
        Listed cell;
        listed_load(&cell, frame, places, count, lanes_index() + at, glyphs);
        Split split = patch_split(&cell.patch, glyphs);
        Ints blank = split.gain * cell.worth < (float)FULL_BLOCK_EXTRA_BYTES;
        Share beside =
            share_select(blank, patch_whole(&cell.patch), patch_beside(&cell.patch, split.inside));
        Ints ink = rough_pen(split.inside, depth, PEN_FOREGROUND);
        Ints paper = rough_pen(beside, depth, PEN_BACKGROUND);
        blank |= ink == paper;
        *(Ints *)(wishes->ink + at) = ints_select(blank, ints_all(NO_INK), ink);
        *(Ints *)(wishes->paper + at) = paper;
        *(Ints *)(wishes->reversible + at) =
            blank | (split.reversible &
                     (hairline_error(split, floats_all(hairline_of(frame)), glyphs) * cell.worth <
                      PEN_BYTES[depth].one));
    }
}

static bool run_has(Run run, int32_t pen)
{
    return pen == NO_INK || pen == run.ink || pen == run.paper;
}

/* Adds the next cell to a run, if two pens will still do. The more particular of the two decides
 * which pen is which. */
static bool run_takes(Run *run, Run cell, bool full_blocks)
{
    if (cell.row != run->row || cell.col != run->col + run->length) return false;
    if (full_blocks && run->ink == NO_INK && cell.ink == NO_INK && cell.paper != run->paper)
        run->ink = cell.paper;
    bool cell_leads =
        cell.ink != NO_INK && (run->ink == NO_INK || (run->reversible && !cell.reversible));
    Run leader = cell_leads ? cell : *run, other = cell_leads ? *run : cell;
    if (!run_has(leader, other.ink) || !run_has(leader, other.paper) ||
        (!other.reversible && other.ink != leader.ink))
        return false;
    *run = (Run){leader.ink, leader.paper,    leader.reversible, run->col,
                 run->row,   run->length + 1, run->first,        0};
    return true;
}

static void runs_set(Runs *runs, int i, Run run)
{
    runs->ink[i] = run.ink;
    runs->paper[i] = run.paper;
    runs->reversible[i] = run.reversible;
    runs->col[i] = run.col;
    runs->row[i] = run.row;
    runs->length[i] = run.length;
    runs->first[i] = run.first;
    runs->rank[i] = run.rank;
}

static Run runs_get(const Runs *runs, int i)
{
    return (Run){runs->ink[i], runs->paper[i],  runs->reversible[i], runs->col[i],
                 runs->row[i], runs->length[i], runs->first[i],      runs->rank[i]};
}

/* Returns how many cells the runs hold. */
static int find_runs(Runs *runs, const Wishes *wishes, const Place *places, int count,
                     bool full_blocks)
{
    Run run = {.row = -1};
    runs->count = 0;
    for (int i = 0; i < count; i++) {
        Run cell = {wishes->ink[i],
                    wishes->paper[i],
                    wishes->reversible[i],
                    places[i].col,
                    places[i].row,
                    1,
                    i,
                    0};
        if (!run_takes(&run, cell, full_blocks)) {
            if (runs->count == PIECE_RUNS) return i;
            runs->count++;
            run = cell;
        }
        runs_set(runs, runs->count - 1, run);
    }
    return count;
}

SPECIALIZED void rank_runs(Runs *runs, Painter painter)
{
    for (int i = 0; i < runs->count; i += LANES) {
        Ints ink = *(Ints *)(runs->ink + i), paper = *(Ints *)(runs->paper + i),
             inked = ink != NO_INK;
        Ints straight = ((paper != painter.paper) & painter.pen_bytes) +
                        (inked & (ink != painter.ink) & painter.pen_bytes);
        Ints swapped = ((paper != painter.ink) & painter.pen_bytes) +
                       ints_select(inked, (ink != painter.paper) & painter.pen_bytes,
                                   *(Ints *)(runs->length + i) * painter.full_bytes);
        Ints swaps = *(Ints *)(runs->reversible + i) & (swapped < straight);
        *(Ints *)(runs->rank + i) = ints_select(swaps, swapped, straight) * RANK_OF_BYTE +
                                    *(Ints *)(runs->first + i) * RANK_OF_CELL - swaps;
    }
}

/* Puts last the runs that the pens in hand can draw. No move costs as much as a pen, so the others
 * need no look until these are done. */
static void gather_near(Runs *runs, Painter painter)
{
    rank_runs(runs, painter);
    int limit = painter.pen_bytes / 2 * RANK_OF_BYTE;
    runs->near = runs->count;
    for (int start = (runs->count - 1) & -LANES; start >= 0; start -= LANES) {
        if (!lanes_any(*(Ints *)(runs->rank + start) < limit)) continue;
        for (int i = MIN(start + LANES, runs->count); i-- > start;) {
            if (runs->rank[i] >= limit) continue;
            Run run = runs_get(runs, i);
            runs_set(runs, i, runs_get(runs, --runs->near));
            runs_set(runs, runs->near, run);
        }
    }
}

/* The run from `start` on that is cheapest to start, and of those the first in reading order. It
 * leaves the list, and the painter moves to its end. */
SPECIALIZED Run take_next(Runs *runs, int start, Painter *painter)
{
    Ints best = ints_all(INT32_MAX), index = lanes_index() + start;
    for (int i = start; i < runs->count; i += LANES, index += LANES) {
        Ints move = move_bytes(*(Ints *)(runs->col + i) - painter->col,
                               *(Ints *)(runs->row + i) - painter->row);
        Ints rank = *(Ints *)(runs->rank + i) + move * RANK_OF_BYTE + index * RANK_OF_INDEX;
        best = ints_min(best, ints_select(index < runs->count, rank, best));
    }
    int least = INT32_MAX;
    UNROLLED for (int lane = 0; lane < LANES; lane++) least = MIN(least, best[lane]);

    int chosen = least / RANK_OF_INDEX % PIECE_RUNS;
    Run run = runs_get(runs, chosen), last = runs_get(runs, --runs->count);
    runs_set(runs, chosen, last);
    int32_t ink = least % 2 ? run.paper : run.ink, paper = least % 2 ? run.ink : run.paper;
    if (ink != NO_INK) painter->ink = ink;
    if (paper != NO_INK) painter->paper = paper;
    painter->col = run.col + run.length;
    painter->row = run.row;
    return run;
}

void KERNEL(encoder_tour)(Frame *frame)
{
    Workspace *work = frame->search_memory;
    Runs *runs = &work->runs;
    *runs = (Runs){};
    bool full_blocks = !hairline_of(frame);
    Painter painter = {.ink = INT32_MAX,
                       .paper = INT32_MAX,
                       .pen_bytes = (int)PEN_BYTES[frame->look.colors].one,
                       .full_bytes = full_blocks ? FULL_BLOCK_EXTRA_BYTES
                                                 : (int)PEN_BYTES[frame->look.colors].both};
    for (int done = 0, count; done < frame->shortlist_count; done += count) {
        Place *places = frame->shortlist + done, *next = work->order;
        count = MIN(frame->shortlist_count - done, PIECE_CELLS);
        FOR_GLYPH_SET(frame->look.glyphs, find_wishes, &work->wishes, frame, places, count);
        count = find_runs(runs, &work->wishes, places, count, full_blocks);
        gather_near(runs, painter);
        while (runs->count) {
            bool is_near = runs->near < runs->count;
            Run run = take_next(runs, is_near ? runs->near : 0, &painter);
            if (!is_near) gather_near(runs, painter);
            memcpy(next, places + run.first, (size_t)run.length * sizeof *next);
            next += run.length;
        }
        memcpy(places, work->order, (size_t)count * sizeof *places);
    }
}
