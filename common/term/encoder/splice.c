#include "common/term/encoder/splice.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/wipe.h"

static void move_words(uint32_t *words, Move move, int unit)
{
    size_t size = (size_t)abs(move.distance) * (size_t)unit;
    size_t kept = (size_t)(move.end - move.first) * (size_t)unit - size;
    words += move.first * unit;
    memmove(words + (move.distance > 0 ? size : 0), words + (move.distance > 0 ? 0 : size),
            kept * sizeof *words);
    memset(words + (move.distance > 0 ? 0 : kept), 0, size * sizeof *words);
}

/* `unit` is the words in a column or a row, and `start` is where the first of them is. */
static void move_in_model(const Likenesses *likenesses, Move move, int start, int unit)
{
    Model *model = likenesses->frame->model;
    move_words(model->ink + start, move, unit);
    move_words(model->paper + start, move, unit);
    move_words(model->history + start, move, unit);
    move_words(likenesses->shown + start, move, unit);
    /* Dither is tied to the screen, so a moved cell may be wrong though its pixels are not. And one
     * that is moved about right is as if just drawn. */
    uint32_t *end = model->history + start + move.end * unit;
    bool dithered = likenesses->frame->look.colors <= COLORS_16;
    uint32_t mask =
        ~(uint32_t)((dithered ? HISTORY_FINISHED : 0) | HISTORY_COUNT_MAX << HISTORY_AGE_SHIFT);
    for (uint32_t *history = model->history + start + move.first * unit; history < end; history++)
        *history &= mask;
}

/* Many terminals show a frame as it arrives, and would show holes until its strokes fill them. */
static void patch(Writer *writer, const Frame *frame, Place start, int count, Cell former)
{
    if (!frame->vivid || cell_kind(former) == KIND_UNKNOWN) return;
    Cell blank = cell_make(KIND_DOTS, 0, 0, former.paper & COLOR_BITS);
    for (int i = 0; i < count; i++, start.col++) {
        frame->strokes[i] = (Stroke){start, blank};
        model_draw(frame->model, start.col, start.row, blank);
    }
    writer_draw(writer, frame->strokes, count);
}

/* Where the columns or rows start that a move overwrites. */
static uint16_t covered_by(Move move)
{
    return (uint16_t)(move.distance < 0 ? move.first : move.end - move.distance);
}

/* A move uncovers what the move back would cover. */
static uint16_t uncovered_by(Move move)
{
    move.distance = -move.distance;
    return covered_by(move);
}

/* A deletion and an insertion of one size leave the rest of the row where it was. A deletion at the
 * picture's edge needs no partner, since it brings in blanks. */
void splice_cells(Writer *writer, const Likenesses *likenesses, int row, Move move)
{
    int size = abs(move.distance);
    Place covered = {covered_by(move), (uint16_t)row},
          uncovered = {uncovered_by(move), (uint16_t)row};
    const Model *model = likenesses->frame->model;
    Cell former = model_cell(model, uncovered.col + size / 2, row);
    /* The row is cut at both ends of what is deleted, and where the blanks come in. */
    int seams[] = {covered.col, covered.col + size, move.distance < 0 ? move.end : move.first};
    for (size_t i = 0; i < COUNT_OF(seams); i++)
        wipe_seam(likenesses->frame, (Place){(uint16_t)seams[i], covered.row}, likenesses->worth);
    writer_splice(writer, covered, DELETE_CELLS, size);
    if (move.distance > 0 || move.end < model->cols)
        writer_splice(writer, uncovered, INSERT_CELLS, size);
    move_in_model(likenesses, move, row * model->stride, 1);
    patch(writer, likenesses->frame, uncovered, size, former);
}

void splice_rows(Writer *writer, const Likenesses *likenesses, Move move)
{
    int size = abs(move.distance);
    Place covered = {.row = covered_by(move)}, uncovered = {.row = uncovered_by(move)};
    const Model *model = likenesses->frame->model;
    Cell former = model_cell(model, model->cols / 2, uncovered.row + size / 2);
    writer_splice(writer, covered, DELETE_ROWS, size);
    writer_splice(writer, uncovered, INSERT_ROWS, size);
    move_in_model(likenesses, move, 0, model->stride);
    for (int i = 0; i < size; i++, uncovered.row++)
        patch(writer, likenesses->frame, uncovered, model->cols, former);
}
