#include "common/term/encoder/wipe.h"

#include <string.h>

/* Where more than one cell in so many is drawn, a spill is soon drawn over anyway. */
enum { CELLS_A_STROKE_LEAST = 4 };

static void wipe(Frame *frame, bool *drawn, Stroke beside, int side)
{
    const Model *model = frame->model;
    int col = beside.place.col + side, row = beside.place.row;
    if (col < 0 || col >= model->cols || drawn[row * model->cols + col]) return;
    Cell cell = model_cell(model, col, row);
    if (cell_kind(cell) == KIND_UNKNOWN || cell_kind(cell) == KIND_TEXT || cell_shape(cell) ||
        (cell.paper ^ beside.cell.paper) & COLOR_BITS)
        return;
    drawn[row * model->cols + col] = true;
    frame->strokes[frame->stroke_count++] = (Stroke){{(uint16_t)col, (uint16_t)row}, cell};
}

void wipe_spills(Frame *frame)
{
    const Model *model = frame->model;
    int cells = model->cols * model->rows, count = frame->stroke_count;
    if (count * CELLS_A_STROKE_LEAST > cells) return;

    /* No cell is drawn twice, so the new list never catches up with the old one. */
    const Stroke *old = memcpy(frame->strokes + cells - count, frame->strokes, count * sizeof *old);
    bool *drawn = memset(frame->search_memory, 0, (size_t)cells);
    for (int i = 0; i < count; i++) drawn[old[i].place.row * model->cols + old[i].place.col] = true;
    frame->stroke_count = 0;
    for (int i = 0; i < count; i++) {
        Stroke stroke = old[i];
        Cell replaced = model_cell(model, stroke.place.col, stroke.place.row);
        bool spilt = cell_kind(replaced) == KIND_DOTS && cell_shape(replaced);
        if (spilt) wipe(frame, drawn, stroke, -1);
        frame->strokes[frame->stroke_count++] = stroke;
        if (spilt) wipe(frame, drawn, stroke, +1);
    }
}
