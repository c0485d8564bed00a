#include "common/stage/figures.h"

#include <stdio.h>

#include "common/canvas/label.h"

enum { LINES = 6, LINE_COLS = 18, TOP_ROW = 1 };

void figures_draw(const Figures *figures, Canvas *canvas)
{
    char lines[LINES][32] = {[2] = "round trip unknown"};
    snprintf(lines[0], sizeof lines[0], "%d frames/s", figures->fps);
    snprintf(lines[1], sizeof lines[1], "%d kbit/s", figures->kbit_per_second);
    if (figures->round_trip_ms >= 0)
        snprintf(lines[2], sizeof lines[2], "%d ms round trip", figures->round_trip_ms);
    snprintf(lines[3], sizeof lines[3], "%s", figures->terminal ? figures->terminal : "unknown");
    snprintf(lines[4], sizeof lines[4], "%dx%d %s", canvas->cols, canvas->rows,
             GLYPH_SET_NAMES[canvas->look.glyphs]);
    snprintf(lines[5], sizeof lines[5], "colours: %s", COLOR_DEPTH_NAMES[canvas->look.colors]);

    LabelStyle style = {.fg = LABEL_INK, .bg = LABEL_PANEL};
    for (int line = 0; line < LINES; line++)
        label_print(canvas, 0, TOP_ROW + line, style, " %-*.*s ", LINE_COLS, LINE_COLS,
                    lines[line]);
}
