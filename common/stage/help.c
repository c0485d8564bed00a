#include "common/stage/help.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/canvas/label.h"
#include "common/stage/panel.h"

const KeyHelp COMMON_KEYS[] = {
    {"WASD", "arrows"},    {"p", "pause"}, {"n", "new seed"}, {"Tab", "menu"},
    {"i", "link figures"}, {"?", "keys"},  {"q", "leave"},    {},
};

enum { GAP_COLS = 2, LEAST_COLS = 28, ROWS_MAX = 32 };

bool help_press(Help *help, uint32_t key)
{
    int step = (input_arrow(key) == KEY_DOWN) - (input_arrow(key) == KEY_UP);
    help->first = CLAMP(help->first + step, 0, help->hidden);
    return step && help->hidden;
}

static void draw_row(Canvas *canvas, Panel panel, int row, int key_cols, KeyHelp key)
{
    LabelStyle style = {.fg = LABEL_INK, .bg = LABEL_PANEL};
    label_print(canvas, panel.col, row, style, "%.*s", key_cols - 1, key.keys);
    style.fg = LABEL_DIM;
    int room = panel.cols - key_cols, clauses = text_fit(key.action, room, ",;");
    label_print(canvas, panel.col + key_cols, row, style, "%.*s",
                clauses ? clauses : text_fit(key.action, room, " "), key.action);
}

void help_draw(Help *help, Canvas *canvas, const SceneType *type)
{
    KeyHelp rows[ROWS_MAX] = {};
    int count = 0;
    for (const KeyHelp *key = type->keys; key->keys && count < ROWS_MAX / 2; key++)
        rows[count++] = *key;
    if (canvas->rows > count + (int)COUNT_OF(COMMON_KEYS)) rows[count++] = (KeyHelp){"", ""};
    for (const KeyHelp *key = COMMON_KEYS; key->keys; key++) rows[count++] = *key;

    int key_cols = 0, action_cols = 0;
    for (int i = 0; i < count; i++) {
        key_cols = MAX(key_cols, (int)strlen(rows[i].keys) + GAP_COLS);
        action_cols = MAX(action_cols, (int)strlen(rows[i].action));
    }
    Panel panel = panel_draw(canvas, MAX(key_cols + action_cols, LEAST_COLS), count, type->title,
                             "Esc closes");
    key_cols = MIN(key_cols, panel.cols * 3 / 5);
    int shown = count > panel.rows ? panel.rows - 1 : count;
    help->hidden = count - shown;
    help->first = MIN(help->first, help->hidden);
    for (int i = 0; i < shown; i++)
        draw_row(canvas, panel, panel.row + i, key_cols, rows[help->first + i]);
    if (help->hidden)
        label_print(canvas, panel.col, panel.row + shown,
                    (LabelStyle){.fg = LABEL_ACCENT, .bg = LABEL_PANEL}, "Up, Down scroll");
}
