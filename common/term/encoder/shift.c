#include "common/term/encoder/shift.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

/* Rough sizes: a cell like the one before it and one that is not, a letter of text, and a DCH or
 * ICH with the move to it. */
enum { PLAIN_CELL_BYTES = 1, EDGE_CELL_BYTES = 9, LETTER_BYTES = 4, CONTROL_BYTES = 9 };

/* Columns from `first` up to `end`, whose cells move within them. */
typedef struct {
    int first, end;
} Span;

typedef struct {
    const Frame *frame;
    Writer *writer;
    int row, cells; /* to the right */
} Motion;

/* The bytes saved on a column if it is given the cell at `from`. */
static int saving_at(const Frame *frame, int index, int from)
{
    const uint32_t *now = frame->fingerprints, *past = frame->model->history;
    if (frame->model->paper[index] >> TAG_SHIFT == KIND_TEXT) return -LETTER_BYTES;
    int cost = now[index] == now[index - 1] ? PLAIN_CELL_BYTES : EDGE_CELL_BYTES;
    bool arrives = same_pixels(now[index], past[from]);
    return cost * (arrives - same_pixels(now[index], past[index]));
}

/* The span  whose move saves most, or an empty one. */
static Span best_span(const Motion *motion)
{
    const Model *model = motion->frame->model;
    int start = motion->row * model->stride, distance = abs(motion->cells);
    int lead = motion->cells > 0 ? distance : 0; /* uncovered cells before those that arrive */
    int most = 2 * CONTROL_BYTES + EDGE_CELL_BYTES + distance, sum = 0, first = 0;
    Span best = {0};
    for (int col = 0; col + distance < model->cols; col++) {
        if (sum < 0) sum = 0, first = col;
        int index = start + col + lead;
        sum += saving_at(motion->frame, index, index - motion->cells);
        int end = col + 1 + distance, saving = sum + (end == model->cols ? CONTROL_BYTES : 0);
        if (saving > most) most = saving, best = (Span){first, end};
    }
    return best;
}

static void move_words(uint32_t *words, Span span, int cells)
{
    int distance = abs(cells), kept = span.end - span.first - distance;
    words += span.first;
    memmove(words + MAX(cells, 0), words + MAX(-cells, 0), (size_t)kept * sizeof *words);
    memset(words + (cells > 0 ? 0 : kept), 0, (size_t)distance * sizeof *words);
}

/* A deletion and an insertion of one size leave the rest of the row where it was. The row's end
 * does the work of one of them. */
static void move_span(const Motion *motion, Span span)
{
    Model *model = motion->frame->model;
    int distance = abs(motion->cells);
    Place first = {.col = (uint16_t)span.first, .row = (uint16_t)motion->row};
    Place last = {.col = (uint16_t)(span.end - distance), .row = first.row};
    bool inside = span.end < model->cols;
    if (inside && motion->cells > 0) writer_shift(motion->writer, last, -distance);
    writer_shift(motion->writer, first, motion->cells);
    if (inside && motion->cells < 0) writer_shift(motion->writer, last, distance);

    int start = motion->row * model->stride;
    move_words(model->ink + start, span, motion->cells);
    move_words(model->paper + start, span, motion->cells);
    move_words(model->history + start, span, motion->cells);
    /* Dither is tied to the screen, so a moved cell may be wrong though its pixels are not. */
    for (int col = span.first; col < span.end; col++)
        model->history[start + col] &= ~(uint32_t)HISTORY_FINISHED;
}

bool shift_rows(const Frame *frame, Writer *writer, Isa isa)
{
    bool paid = false;
    for (int row = 0; row < frame->model->rows; row++) {
        Motion motion = {frame, writer, row, KERNEL_SELECT(encoder_find_motion, isa)(frame, row)};
        if (!motion.cells) continue;
        Span span = best_span(&motion);
        if (span.end == span.first) continue;
        move_span(&motion, span);
        paid = true;
    }
    return paid;
}
