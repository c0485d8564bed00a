#include "common/stage/panel.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/label.h"

enum { MARGIN_COLS = 3, HEADING_ROWS = 3 };

Panel panel_draw(Canvas *canvas, int cols, int rows, const char *title, const char *footer)
{
    cols = MIN(cols, canvas->cols);
    rows = MIN(rows, canvas->rows);
    int margin = MIN(MARGIN_COLS, (canvas->cols - cols) / 2);
    int heading = MIN(HEADING_ROWS, (canvas->rows - rows) / 2);
    Panel panel = {.col = (canvas->cols - cols) / 2,
                   .row = (canvas->rows - rows) / 2,
                   .cols = cols,
                   .rows = rows};

    Panel outer = {panel.col - margin, panel.row - heading, cols + 2 * margin, rows + 2 * heading};
    label_panel(canvas, outer.col, outer.row, outer.cols, outer.rows, LABEL_PANEL);
    /* Or the encoder would follow motion that nobody can see. */
    draw_fill_rect(canvas, outer.col * CELL_WIDTH, outer.row * CELL_HEIGHT, outer.cols * CELL_WIDTH,
                   outer.rows * CELL_HEIGHT, LABEL_PANEL);
    if (heading > 0) {
        int gap = MIN(heading, 2);
        LabelStyle style = {.fg = LABEL_ACCENT, .bg = LABEL_PANEL};
        label_print(canvas, panel.col, panel.row - gap, style, "%.*s", cols, title);
        style.fg = LABEL_DIM;
        label_print(canvas, panel.col, panel.row + rows - 1 + gap, style, "%.*s", cols, footer);
    }
    return panel;
}
