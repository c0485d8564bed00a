/* Judges what cells would cost if the terminal moved them. */
#include "common/term/encoder/glyphs.h"
#include "common/term/encoder/likeness.h"
#include "common/term/encoder/motion.h"

/* Rough sizes: a cell like the one before it, one that is not, and a letter of text. A tour finds
 * an edge's pens already set, but less often if it is vivid and so shuns some glyphs. */
enum {
    PLAIN_CELL_COST = COST_OF_BYTE,
    EDGE_CELL_COST = 9 * COST_OF_BYTE,
    VIVID_TOURED_CELL_COST = 4 * COST_OF_BYTE,
    LETTER_COST = 4 * COST_OF_BYTE,
};

static const int SAMPLED_SEXTANTS[SAMPLES] = {0, 3, 2, 5};

SPECIALIZED Ints shown_likeness(Ints ink, Ints paper)
{
    Ints kind = paper >> TAG_SHIFT, shape = ink >> TAG_SHIFT, mask = {};
    shape = ints_select(kind == KIND_ART, (shape != 0) & SHAPE_ART, shape);
    UNROLLED for (int i = 0; i < SAMPLES; i++)
    {
        Ints bit = ints_select(kind == KIND_SEXTANTS, ints_all(1 << SAMPLED_SEXTANTS[i]),
                               ints_all(1 << SAMPLED_DOTS[i]));
        mask |= ((shape & bit) != 0) & (int32_t)(0xFFu << 8 * i);
    }
    Ints likeness = ints_select(mask, (Ints)(brightness(ink) * 0x01010101),
                                (Ints)(brightness(paper) * 0x01010101));
    return likeness & (kind != KIND_UNKNOWN) & (kind != KIND_TEXT);
}

void KERNEL(encoder_liken)(const Likenesses *all, int row)
{
    const Frame *frame = all->frame;
    const Model *model = frame->model;
    int toured = frame->vivid ? VIVID_TOURED_CELL_COST : PLAIN_CELL_COST;
    Ints edge = ints_all(frame->route == ROUTE_TOUR ? toured : EDGE_CELL_COST);
    for (int col = 0; col < model->cols; col += LANES) {
        int index = row * model->stride + col;
        Ints pixels[CELL_DOTS], paper = *(Ints *)(model->paper + index);
        load_cells(pixels, frame->pixels, model->cols, col, row);
        *(Ints *)(all->wanted + index) = likeness_of(pixels);
        *(Ints *)(all->shown + index) = shown_likeness(*(Ints *)(model->ink + index), paper);

        const uint32_t *now = frame->fingerprints + index;
        Ints plain = *(const Ints *)now == *(const Ints *)(now - 1);
        *(Ints *)(all->redraw + index) =
            ints_select(plain, ints_all(PLAIN_CELL_COST), edge) & (paper >> TAG_SHIFT != KIND_TEXT);
    }
}

SPECIALIZED Ints same_hashes(const uint32_t *a, const uint32_t *b)
{
    return (*(const Ints *)a ^ *(const Ints *)b) >> HISTORY_HASH_SHIFT == 0;
}

/* What cells cost if they show those at `from`: their error, or the bytes that would mend it.
 * Pixels that arrive unchanged cost nothing, however well the glyphs could draw them. */
SPECIALIZED Ints cell_costs(const Likenesses *all, int index, int from, Ints inside)
{
    Ints shown = *(Ints *)(all->shown + from), redraw = *(Ints *)(all->redraw + index);
    Ints distance = likeness_distance(*(Ints *)(all->wanted + index), shown) + 1;
    Ints error =
        ints_from_floats(floats_from_ints(distance) * (all->worth * ERROR_OF_STEP * COST_OF_BYTE));
    error &= ~same_hashes(all->frame->fingerprints + index, all->frame->model->history + from);
    return ints_select(inside & (shown != 0) & (error < redraw), error, redraw);
}

int KERNEL(encoder_row_costs)(const Likenesses *all, int row, int32_t *costs)
{
    const Likenesses local = *all;
    int cols = all->frame->model->cols, start = row * all->frame->model->stride;
    Ints sum = {};
    for (int col = 0; col < cols; col += LANES) {
        Ints real = lanes_index() + col < cols;
        Ints cost = real & cell_costs(&local, start + col, start + col, real);
        sum += cost;
        /* Text that stays is a credit, which any move loses. */
        *(Ints *)(costs + col) =
            cost - ((*(Ints *)(local.redraw + start + col) == 0) & LETTER_COST);
    }
    return sum_of_lanes(sum);
}

Saving KERNEL(encoder_row_savings)(const Likenesses *all, int row, Offset offset,
                                   const int32_t *costs, int32_t *savings)
{
    const Likenesses local = *all;
    int cols = all->frame->model->cols, stride = all->frame->model->stride;
    int start = row * stride, behind = offset.down * stride + offset.across;
    Ints sum = {}, gains = {};
    for (int col = 0; col < cols; col += LANES) {
        Ints at = lanes_index() + col, inside = (at >= offset.across) & (at < cols + offset.across);
        Ints saving = (at < cols) & (*(const Ints *)(costs + col) -
                                     cell_costs(&local, start + col, start + col - behind, inside));
        *(Ints *)(savings + col) = saving;
        sum += saving;
        gains += saving & (saving > 0);
    }
    return (Saving){sum_of_lanes(sum), sum_of_lanes(gains)};
}
