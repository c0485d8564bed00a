#include "common/scenes/run/helicopter.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"

enum {
    VISIT_LENGTH = 520 * METRE, /* it comes by once in this much course */
    ARRIVES_AT = 50 * METRE,
    CROSSING_LENGTH = 260 * METRE,
    ROTOR_TICKS = 8,
    TOW_COLS = 26, /* of the rope and the longest advice */
    BIG_FROM_ROWS = 30,
    SMALL_FROM_ROWS = 14,
    ROWS_MAX = 5,
};

typedef struct {
    const char *rotors[2];
    const char *body[ROWS_MAX - 1]; /* '@' is the tail rotor, which the rope is tied to */
} Model;

// clang-format off
static const Model BIG = {
    .rotors = {"  chop-chop-+-chop-chop",
               "       chop-+-chop"},
    .body   = {"          __|___",
               "@>=======/ TTY [_\\",
               "         \\_______/",
               "         __/___\\__,"},
};
static const Model SMALL = {
    .rotors = {" chop-+-chop",
               "    --+--"},
    .body   = {"@==(TTY_D",
               "    -'-'-"},
};
// clang-format on

static const char *const ADVICE[] = {
    "MIND THE GAP", "TRY THE STAIRS", "NO CARRIER",      "DO NOT LOOK DOWN",
    "YOUR AD HERE", "IS IT CARDIO?",  "kill -9 GRAVITY", "THE BUS IS FASTER",
};

void helicopter_draw(const View *view)
{
    const Canvas *canvas = view->canvas;
    int along = view->game->x % VISIT_LENGTH - ARRIVES_AT;
    if (along < 0 || along > CROSSING_LENGTH || canvas->rows < SMALL_FROM_ROWS) return;
    const Model *model = canvas->rows >= BIG_FROM_ROWS ? &BIG : &SMALL;
    int width = (int)strlen(model->rotors[0]), way = canvas->cols + width + TOW_COLS;
    int col = (int)((int64_t)way * along / CROSSING_LENGTH) - width;
    int row = canvas->rows / 12 + (model == &BIG && along / (40 * METRE) % 2);

    view_letters(view, col, row, model->rotors[view->game->tick / ROTOR_TICKS % 2], LABEL_DIM);
    for (int i = 0; i < ROWS_MAX - 1 && model->body[i]; i++) {
        view_letters(view, col, ++row, model->body[i], LABEL_INK);
        if (model->body[i][0] != '@') continue;
        view_letters(view, col, row, view->game->tick / ROTOR_TICKS % 2 ? "x" : "+", LABEL_INK);
        LabelStyle cloth = {.fg = LABEL_PANEL, .bg = LABEL_DIM, .align = ALIGN_RIGHT};
        view_letters(view, col - 4, row, "-..-", LABEL_DIM);
        label_print(view->canvas, col - 4, row, cloth, " %s ",
                    ADVICE[view->game->x / VISIT_LENGTH % COUNT_OF(ADVICE)]);
    }
}
