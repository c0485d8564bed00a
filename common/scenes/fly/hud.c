#include "common/scenes/fly/hud.h"

#include "common/base/numbers.h"
#include "common/canvas/label.h"

enum {
    FADE_TICKS = TICKS_PER_SECOND,
    FULL_COLS = 60, /* below this there is room for the left part alone */
};

void hud_draw(Canvas *canvas, int ticks_left, const char *pilot, const char *state,
              const char *aside)
{
    LabelStyle style = {.fg = LABEL_ACCENT,
                        .bg = LABEL_PANEL,
                        .fade = 256 - 256 * MIN(ticks_left, FADE_TICKS) / FADE_TICKS};
    int col = 1 + label_print(canvas, 1, 0, style, " %s ", pilot);
    style.fg = LABEL_INK;
    label_print(canvas, col, 0, style, " %s ", state);
    style.align = ALIGN_RIGHT;
    if (canvas->cols >= FULL_COLS) label_print(canvas, canvas->cols - 1, 0, style, " %s ", aside);
}
