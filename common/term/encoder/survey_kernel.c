/* Measures each cell against what the terminal shows, and shortlists the cells for the search. */
#include "common/term/encoder/fit.h"
#include "common/term/encoder/frame.h"
#include "common/term/encoder/rows.h"

#include <math.h>

/* A cell that has lasted will probably last again, so its error counts for more, per frame. */
static const float WEIGHT_PER_AGE = 0.2f;
static const float WEIGHT_PER_STEADY = 0.2f;
/* Detail hides errors, and a clear sky shows them. A cell with this much detail, as the error of
 * its mean colour, gets half of the extra weight. */
static const float SMOOTH_DETAIL = 150, WEIGHT_OF_SMOOTH = 2;
/* Bytes per unit of error: at this, what is left wrong in a vital cell cannot be seen. */
static const float VITAL_WORTH = 1;
/* What it counts for that an ASCII cell shows another letter than it should. */
static const float WRONG_LETTER_ERROR = 800;
/* A cell is searched if a byte spent on it may bring this many bytes of gain. */
static const float LEAST_PROMISE = 2;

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

SPECIALIZED void measure(Frame *frame, int index, const Ints pixels[CELL_DOTS], Ints open,
                         GlyphSet glyphs)
{
    Ints ink = *(Ints *)(frame->model->ink + index), paper = *(Ints *)(frame->model->paper + index);
    Ints kind = paper >> TAG_SHIFT, shape = ink >> TAG_SHIFT & 0xFF;
    shape |= (kind == KIND_SEXTANTS) & SHAPE_IN_SEXTANTS;

    Patch patch;
    patch_unpack(&patch, pixels);
    Errors errors = patch_errors(&patch, tints_unpack(ink), tints_unpack(paper));
    Floats shown = shape_error(&errors, shape, glyphs);
    if (glyphs == GLYPHS_ASCII)
        shown = shape_error(&errors, (shape != 0) & SHAPE_ART, glyphs) +
                floats_select(shape != pixels[0] >> TAG_SHIFT, floats_all(WRONG_LETTER_ERROR),
                              floats_all(0));

    Floats perfect = {0}, flat = tints_square(patch.sum) * (-0.5f / CELL_DOTS);
    UNROLLED for (int i = 0; i < CELL_DOTS; i++) perfect =
        tints_dot_add(patch.dots[i], patch.dots[i], perfect);
    perfect *= -0.5f;
    Floats by_blank = (shown - flat) * (1 / frame->blank_bytes);
    Floats by_glyph = (shown - perfect) * (1 / BLOCK_BYTES);
    Floats promise = floats_max(by_blank, by_glyph);
    if (glyphs == GLYPHS_ASCII) promise = shown - perfect;

    Floats smooth = SMOOTH_DETAIL / (flat - perfect + SMOOTH_DETAIL);
    *(Floats *)(frame->salience + index) = 1 + smooth * WEIGHT_OF_SMOOTH;

    Ints unknown = kind == KIND_UNKNOWN;
    *(Floats *)(frame->shown_error + index) = floats_select(unknown, floats_all(INFINITY), shown);
    *(Floats *)(frame->promise + index) =
        floats_select(open, floats_select(unknown, floats_all(INFINITY), promise), floats_all(0));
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
                measure(frame, index, pixels, open, glyphs);
                unfinished = true;
            } else {
                *(Floats *)(frame->promise + index) = floats_all(0);
                *(Floats *)(frame->salience + index) = floats_all(1);
            }
        }
    return unfinished;
}

bool KERNEL(encoder_survey)(Frame *frame)
{
    return FOR_GLYPH_SET(frame->look.glyphs, survey, frame);
}

SPECIALIZED Floats cell_worth(Ints history, Floats salience, float price)
{
    Ints steady = history_count(history, HISTORY_STEADY_SHIFT);
    Floats weight = 1 +
                    floats_from_ints(history_count(history, HISTORY_AGE_SHIFT)) * WEIGHT_PER_AGE +
                    floats_from_ints(steady) * WEIGHT_PER_STEADY;
    Floats most = floats_select(steady >= STEADY_FRAMES, floats_all(1 / PRICE_FINAL),
                                floats_all(1 / PRICE_UNSEEN));
    Floats least =
        floats_select((history & HISTORY_URGENT) != 0, floats_all(VITAL_WORTH), floats_all(0));
    return floats_max(floats_min(weight * salience * (1 / price), most), least);
}

void KERNEL(encoder_shortlist)(Frame *frame, float price)
{
    const Model *model = frame->model;
    Place *next = frame->shortlist;
    for (int row = 0; row < model->rows; row++)
        for (int col = 0; col < model->cols; col += LANES) {
            int index = row * model->stride + col;
            Floats worth = cell_worth(*(const Ints *)(model->history + index),
                                      *(Floats *)(frame->salience + index), price);
            Ints listed = *(Floats *)(frame->promise + index) * worth > LEAST_PROMISE;
            if (!lanes_any(listed)) continue;
            *(Floats *)(frame->worth + index) = worth;
            UNROLLED for (int lane = 0; lane < LANES; lane++)
            {
                *next = (Place){.col = (uint16_t)(col + lane), .row = (uint16_t)row};
                next -= listed[lane];
            }
        }
    frame->shortlist_count = (int)(next - frame->shortlist);
}
