#include "common/term/encoder/wipe.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder/glyphs.h"
#include "common/term/encoder/palette.h"

enum {
    /* Where more than one cell in so many is due to be drawn, a spill is soon drawn over anyway. */
    CELLS_A_STROKE_LEAST = 4,
    LEFT_DOTS = SHAPE_TOP_LEFT | SHAPE_BOTTOM_LEFT,
};

/* A sliver is wiped if the color_distance() of its pens is worth so many bytes. However cheap bytes
 * are, error is worth no more than the second, since a fainter sliver cannot be seen. */
constexpr float WIPING_BYTES = 10;
constexpr float WORTH_MAX = 0.05f;

typedef enum { SIDE_LEFT = -1, SIDE_RIGHT = 1 } Side;

/* The finer sets go to terminals that draw them without a font. */
static bool spills(const Frame *frame)
{
    return frame->vivid && frame->look.glyphs <= GLYPHS_BLOCKS;
}

/* The inked dots along one side, as if it were the left. */
static unsigned edge_of(Cell cell, Side side)
{
    return cell_kind(cell) <= KIND_DOTS ? cell_shape(cell) >> (side == SIDE_RIGHT) & LEFT_DOTS : 0;
}

static bool same_color(uint32_t a, uint32_t b)
{
    return !((a ^ b) & COLOR_BITS);
}

/* The dots of a glyph's edge that may show as a sliver in the cell on that side of it. */
static unsigned spill_of(Cell glyph, Side side, Cell beside, float worth)
{
    unsigned dots = edge_of(glyph, side) & ~edge_of(beside, -side);
    bool one_run = cell_kind(beside) == KIND_DOTS && same_color(glyph.paper, beside.paper) &&
                   (!cell_shape(beside) || same_color(glyph.ink, beside.ink));
    if (!dots || !one_run) return 0;
    float gain = (float)color_distance(glyph.ink, glyph.paper) * MIN(worth, WORTH_MAX);
    return gain > WIPING_BYTES ? dots : 0;
}

static void wipe(Frame *frame, bool *drawn, Stroke stroke, Cell replaced, Side side, float worth)
{
    const Model *model = frame->model;
    int col = stroke.place.col + side, row = stroke.place.row;
    if (col < 0 || col >= model->cols || drawn[row * model->cols + col]) return;
    Cell cell = model_cell(model, col, row);
    /* A sliver may stay where the new glyph would have left the same, and so answers for it. */
    unsigned backed =
        same_color(stroke.cell.ink, replaced.ink) ? spill_of(stroke.cell, side, cell, worth) : 0;
    if (!(spill_of(replaced, side, cell, worth) & ~backed)) return;
    drawn[row * model->cols + col] = true;
    frame->strokes[frame->stroke_count++] = (Stroke){{(uint16_t)col, (uint16_t)row}, cell};
}

void wipe_spills(Frame *frame, float worth)
{
    const Model *model = frame->model;
    int cells = model->cols * model->rows, count = frame->stroke_count;
    if (!spills(frame) || !count ||
        MAX(count, frame->shortlist_count) * CELLS_A_STROKE_LEAST > cells)
        return;

    /* No cell is drawn twice, so the new list never catches up with the old one. */
    const Stroke *old = memcpy(frame->strokes + cells - count, frame->strokes, count * sizeof *old);
    bool *drawn = memset(frame->search_memory, 0, (size_t)cells);
    for (int i = 0; i < count; i++) drawn[old[i].place.row * model->cols + old[i].place.col] = true;
    frame->stroke_count = 0;
    for (int i = 0; i < count; i++) {
        Stroke stroke = old[i];
        Cell replaced = model_cell(model, stroke.place.col, stroke.place.row);
        if (cell_shape(replaced)) wipe(frame, drawn, stroke, replaced, SIDE_LEFT, worth);
        frame->strokes[frame->stroke_count++] = stroke;
        if (cell_shape(replaced)) wipe(frame, drawn, stroke, replaced, SIDE_RIGHT, worth);
    }
}

/* The cell keeps its shape and its pens, since it may have spilt in turn. */
static void doubt(Model *model, int col, int row, Cell cell)
{
    model_draw(model, col, row, (Cell){cell.ink, cell.paper & COLOR_BITS});
}

void wipe_seam(const Frame *frame, Place seam, float worth)
{
    Model *model = frame->model;
    if (!spills(frame) || seam.col == 0 || seam.col >= model->cols) return;
    Cell left = model_cell(model, seam.col - 1, seam.row),
         right = model_cell(model, seam.col, seam.row);
    if (spill_of(left, SIDE_RIGHT, right, worth)) doubt(model, seam.col, seam.row, right);
    if (spill_of(right, SIDE_LEFT, left, worth)) doubt(model, seam.col - 1, seam.row, left);
}
