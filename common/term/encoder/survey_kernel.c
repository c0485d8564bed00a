/* Measures each cell against what the terminal shows, and shortlists the cells for the search. */
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"
#include "common/term/encoder/split.h"

#include <math.h>

/* A cell that has lasted will probably last again, so its error counts for more, per frame. */
constexpr float WEIGHT_PER_AGE = 0.2f;
constexpr float WEIGHT_PER_STEADY = 0.2f;
/* Detail hides errors, and a clear sky shows them. A cell with this much detail, as the error
 * that a second pen removes, gets half of the extra weight. */
constexpr float SMOOTH_DETAIL = 110;
constexpr float WEIGHT_OF_SMOOTH = 2;
/* Bytes per unit of error: at this, what is left wrong in a vital cell cannot be seen. */
constexpr float VITAL_WORTH = 1;
/* What it counts for that an ASCII cell shows another letter than it should. */
constexpr float WRONG_LETTER_ERROR = 800;
/* A cell is searched if a byte spent on it may bring this many bytes of gain. */
static const float LEAST_PROMISES[EFFORT_COUNT] = {8, 2.6f, 2.25f};

SPECIALIZED Ints history_count(Ints history, int shift)
{
    return history >> shift & HISTORY_COUNT_MAX;
}

SPECIALIZED Ints counted_up(Ints history, int shift)
{
    Ints count = history_count(history, shift);
    return (count - (count < HISTORY_COUNT_MAX)) << shift;
}

/* The history after one more frame. A cell stays vital for the frame in which the vital pixels
 * leave it, or they would leave a trail. */
SPECIALIZED Ints next_history(Ints history, Ints fingerprint)
{
    Ints same = (fingerprint ^ history) >> HISTORY_HASH_SHIFT == 0;
    Ints kept = counted_up(history, HISTORY_STEADY_SHIFT) | (history & HISTORY_FINISHED);
    return fingerprint | (same & kept) | counted_up(history, HISTORY_AGE_SHIFT) |
           ((((fingerprint | history) & HISTORY_VITAL) != 0) & HISTORY_URGENT);
}

/* With every dot in its own colour. */
SPECIALIZED Floats perfect_error(const Patch *patch)
{
    Floats sum = {};
    UNROLLED for (int i = 0; i < CELL_DOTS; i++) sum =
        tints_dot_add(patch->parts[i], patch->parts[i], sum);
    return sum * -0.5f;
}

/* What 256 colours add to the error of a pen. */
SPECIALIZED Floats palette_error(Share share)
{
    Tints mean = share_mean(share);
    Floats to_grey = tints_square(tints_subtract(mean, nearest_grey(mean)));
    Floats to_cube = tints_square(tints_subtract(mean, nearest_in_cube(mean)));
    return floats_min(to_grey, to_cube) * share.area * 0.5f;
}

/* The least errors that new pens could leave. Sextants and octants are taken to be perfect. */
typedef struct {
    Floats blank, glyph;
} Reach;

SPECIALIZED Reach reachable(const Patch *patch, Split split, ColorDepth depth, GlyphSet glyphs)
{
    Floats flat = flat_error(patch);
    Reach reach = {flat, flat - split.gain};
    if (parts_are_dots(glyphs)) reach.glyph = perfect_error(patch);
    if (depth == COLORS_256) {
        reach.blank += palette_error(patch_whole(patch));
        reach.glyph +=
            palette_error(split.inside) + palette_error(patch_beside(patch, split.inside));
    }
    return reach;
}

/* Half of what the search charges for a new hairline, so that one is never drawn to replace
 * another. The search goes by the glyph's `gain` with the pens in hand, and by the split for new
 * ones. With few colours the two are far apart. */
SPECIALIZED Floats shown_hairline(const Frame *frame, Ints shape, Floats gain, Split split)
{
    gain = floats_min(gain, reversed_gain(split));
    Ints grounded =
        ((shape & SHAPE_BOTTOM) == SHAPE_BOTTOM) & (shape != SHAPE_LOWER_THREE_QUARTERS);
    return floats_select(grounded, gain * (hairline_of(frame) / 2), floats_all(0));
}

/* Returns the cells that no price would shortlist. */
SPECIALIZED Ints measure(Frame *frame, int index, const Ints pixels[CELL_DOTS], Ints open,
                         GlyphSet glyphs)
{
    Ints ink = *(Ints *)(frame->model->ink + index), paper = *(Ints *)(frame->model->paper + index);
    Ints kind = paper >> TAG_SHIFT, shape = ink >> TAG_SHIFT & 0xFF;
    shape |= (kind == KIND_SEXTANTS) & SHAPE_IN_SEXTANTS;

    Patch patch;
    patch_unpack(&patch, pixels, glyphs);
    Errors errors = patch_errors(&patch, tints_unpack(ink), tints_unpack(paper), glyphs);
    Floats shown = shape_error(&errors, shape, glyphs);
    Split split = best_cut(&patch, glyphs);
    if (hairline_of(frame)) shown += shown_hairline(frame, shape, errors.blank - shown, split);
    if (glyphs == GLYPHS_ASCII)
        shown = shape_error(&errors, (shape != 0) & SHAPE_ART, glyphs) +
                floats_select(shape != pixels[0] >> TAG_SHIFT, floats_all(WRONG_LETTER_ERROR),
                              floats_all(0));

    Reach reach = reachable(&patch, split, frame->look.colors, glyphs);
    float glyph_bytes = glyphs == GLYPHS_ASCII ? 1 : BLOCK_BYTES;
    Floats promise = floats_max((shown - reach.blank) * (1 / frame->blank_bytes),
                                (shown - reach.glyph) * (1 / glyph_bytes));
    Floats smooth = SMOOTH_DETAIL / (split.gain + SMOOTH_DETAIL);
    *(Floats *)(frame->salience + index) = 1 + smooth * WEIGHT_OF_SMOOTH;

    Ints unknown = kind == KIND_UNKNOWN;
    *(Floats *)(frame->shown_error + index) = floats_select(unknown, floats_all(INFINITY), shown);
    promise =
        floats_select(open, floats_select(unknown, floats_all(INFINITY), promise), floats_all(0));
    *(Floats *)(frame->promise + index) = promise;
    return open & (promise <= LEAST_PROMISES[EFFORT_HIGH] * PRICE_FINAL);
}

SPECIALIZED bool survey(Frame *frame, GlyphSet glyphs)
{
    Model *model = frame->model;
    bool unfinished = false;
    for (int row = 0; row < model->rows; row++)
        for (int col = 0; col < model->cols; col += LANES) {
            int index = row * model->stride + col;

            Ints *history = (Ints *)(model->history + index);
            *history = next_history(*history, *(Ints *)(frame->fingerprints + index));

            Ints open = (lanes_index() + col < model->cols) & ((*history & HISTORY_FINISHED) == 0) &
                        (*(Ints *)(model->paper + index) >> TAG_SHIFT != KIND_TEXT);
            if (lanes_any(open)) {
                Ints pixels[CELL_DOTS];
                load_cells(pixels, frame->pixels, model->cols, col, row);
                *history |= measure(frame, index, pixels, open, glyphs) & HISTORY_FINISHED;
                unfinished = true;
            } else {
                *(Floats *)(frame->promise + index) = floats_all(0);
            }
        }
    return unfinished;
}

bool KERNEL(encoder_survey)(Frame *frame)
{
    return FOR_GLYPH_SET(frame->look.glyphs, survey, frame);
}

SPECIALIZED Floats cell_worth(Ints history, Floats salience, float price, float unseen_price)
{
    Ints steady = history_count(history, HISTORY_STEADY_SHIFT);
    Floats weight = 1 +
                    floats_from_ints(history_count(history, HISTORY_AGE_SHIFT)) * WEIGHT_PER_AGE +
                    floats_from_ints(steady) * WEIGHT_PER_STEADY;
    Floats most = floats_select(steady >= STEADY_FRAMES, floats_all(1 / PRICE_FINAL),
                                floats_all(1 / unseen_price));
    Floats least =
        floats_select((history & HISTORY_URGENT) != 0, floats_all(VITAL_WORTH), floats_all(0));
    return floats_max(floats_min(weight * salience * (1 / price), most), least);
}

/* Says which of LANES cells to search, and sets the worth of those. */
SPECIALIZED Ints appraise(const Frame *frame, int col, int row, float price)
{
    int index = row * frame->model->stride + col;
    Floats promise = *(Floats *)(frame->promise + index);
    if (!lanes_any(promise > 0)) return ints_all(0);
    Floats worth = cell_worth(*(const Ints *)(frame->model->history + index),
                              *(Floats *)(frame->salience + index), price, frame->unseen_price);
    *(Floats *)(frame->worth + index) = worth;
    return promise * worth > LEAST_PROMISES[frame->effort];
}

/* `place` has the bits of a Place, and `listed` is -1 or 0. */
SPECIALIZED Place *list_place(Place *next, int32_t place, int32_t listed)
{
    memcpy(next, &place, sizeof *next);
    return next - listed;
}

SPECIALIZED Place *list_row(Place *next, const Frame *frame, int row, float price)
{
    for (int col = 0, cols = frame->model->cols; col < cols; col += LANES) {
        Ints listed = appraise(frame, col, row, price);
        if (!lanes_any(listed)) continue;
        Ints places = lanes_index() + (row << 16 | col);
        LANES_SPILL(listed);
        LANES_SPILL(places);
        UNROLLED for (int lane = 0; lane < LANES; lane++) next =
            list_place(next, places[lane], listed[lane]);
    }
    return next;
}

/* Two cells of one row, two below them, the next two there, two above those, and so on. */
SPECIALIZED Place *weave_rows(Place *next, const Frame *frame, int row, float price)
{
    for (int col = 0, cols = frame->model->cols; col < cols; col += LANES) {
        Ints listed[2] = {appraise(frame, col, row, price), appraise(frame, col, row + 1, price)};
        if (!lanes_any(listed[0] | listed[1])) continue;
        LANES_SPILL(listed);
        UNROLLED for (int i = 0; i < 2 * LANES; i++)
        {
            int lane = i / 4 * 2 + i % 2, down = (i + 2) / 4 % 2;
            next = list_place(next, ((row + down) << 16) + col + lane, listed[down][lane]);
        }
    }
    return next;
}

void KERNEL(encoder_shortlist)(Frame *frame, float price)
{
    const Frame local = *frame; /* so that stores of places cannot alias it */
    Place *next = frame->shortlist;
    int row = 0, rows = frame->model->rows;
    for (; frame->route == ROUTE_WEAVE && row + 1 < rows; row += 2)
        next = weave_rows(next, &local, row, price);
    for (; row < rows; row++) next = list_row(next, &local, row, price);
    frame->shortlist_count = (int)(next - frame->shortlist);
}
