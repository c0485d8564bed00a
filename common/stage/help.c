#include "common/stage/help.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"
#include "common/stage/panel.h"

const KeyHelp COMMON_KEYS[] = {
    {"WASD", "the same as the arrows"},
    {"p", "pause"},
    {"n", "new seed"},
    {"Tab", "menu"},
    {"i", "link figures"},
    {"?", "keys"},
    {"q", "leave"},
    {0},
};

enum { GAP_COLS = 2, LEAST_COLS = 28, ROWS_MAX = 32 };

void help_draw(Canvas *canvas, const SceneType *type)
{
    KeyHelp rows[ROWS_MAX];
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
    key_cols = MIN(key_cols, panel.cols / 2);
    for (int i = 0; i < MIN(count, panel.rows); i++) {
        LabelStyle style = {.fg = LABEL_INK, .bg = LABEL_PANEL};
        label_print(canvas, panel.col, panel.row + i, style, "%.*s", key_cols - 1, rows[i].keys);
        style.fg = LABEL_DIM;
        label_print(canvas, panel.col + key_cols, panel.row + i, style, "%.*s",
                    panel.cols - key_cols, rows[i].action);
    }
}
