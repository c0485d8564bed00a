#include "common/scenes/overlay/menu.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/canvas/label.h"
#include "common/scenes/overlay/panel.h"
#include "common/scenes/overlay/test_card.h"
#include "common/scenes/table.h"

/* The rows after the scenes. */
enum { ROW_SEED, ROW_COLORS, ROW_GLYPHS, SETTING_ROWS };

enum {
    MENU_COLS = 46,
    NAME_COLS = 10, /* with the cursor's mark */
    CARD_ROWS = 5,
    CARD_LEAST_ROWS = 2,
    HEADINGS_ROWS = 4,
    HIGHLIGHT = 0x2C3A5C,
};

void menu_open(Menu *menu, const SceneType *current, Seed seed)
{
    menu->current = current;
    menu->current_seed = seed;
    menu->cursor = scene_index(current);
    menu->typing = false;
    menu->typed[0] = '\0';
}

static MenuChoice choose(const Menu *menu, const SceneType *type)
{
    MenuChoice choice = {.close = true, .open = type};
    Error blank;
    if (!seed_parse(&choice.seed, menu->typed, &blank) && type == menu->current) choice.open = NULL;
    return choice;
}

static MenuChoice type_seed(Menu *menu, uint32_t key)
{
    size_t length = strlen(menu->typed);
    if (key == KEY_ENTER) return choose(menu, menu->current);
    if (key == KEY_ESCAPE) {
        menu->typing = false;
        menu->typed[0] = '\0';
    } else if (key == KEY_BACKSPACE && length) {
        menu->typed[length - 1] = '\0';
    } else if (text_is_printable(key) && length < SEED_TEXT_MAX) {
        menu->typed[length] = (char)key;
        menu->typed[length + 1] = '\0';
    }
    return (MenuChoice){0};
}

static int cycle(int value, int step, int count)
{
    return (value + step + count) % count;
}

MenuChoice menu_press(Menu *menu, uint32_t key)
{
    if (key == KEY_TAB) return (MenuChoice){.close = true};
    if (key >= '0' && key <= '9') {
        menu->cursor = SCENE_COUNT + ROW_SEED;
        menu->typing = true;
    }
    if (key == KEY_UP || key == KEY_DOWN) menu->typing = false;
    if (menu->typing) return type_seed(menu, key);
    if (key == KEY_ESCAPE) return (MenuChoice){.close = true};

    key = input_arrow(key);
    bool confirm = key == KEY_ENTER || key == ' ';
    int across = (confirm || key == KEY_RIGHT) - (key == KEY_LEFT);
    int setting = menu->cursor - SCENE_COUNT;
    if (setting < 0 && confirm) return choose(menu, SCENES[menu->cursor]);
    if (setting == ROW_SEED) menu->typing = confirm;
    if (setting == ROW_COLORS) menu->colors = cycle(menu->colors, across, COLORS_COUNT + 1);
    if (setting == ROW_GLYPHS) menu->glyphs = cycle(menu->glyphs, across, GLYPHS_COUNT + 1);
    menu->cursor =
        cycle(menu->cursor, (key == KEY_DOWN) - (key == KEY_UP), SCENE_COUNT + SETTING_ROWS);
    return (MenuChoice){0};
}

Look menu_look(const Menu *menu, Look detected)
{
    return (Look){.colors = menu->colors ? (ColorDepth)(menu->colors - 1) : detected.colors,
                  .glyphs = menu->glyphs ? (GlyphSet)(menu->glyphs - 1) : detected.glyphs};
}

typedef struct {
    const char *name;
    char value[MENU_COLS];
} Item;

static Item describe(const Menu *menu, int index, Look look)
{
    Item item = {0};
    int setting = index - SCENE_COUNT;
    if (setting < 0) {
        item.name = SCENES[index]->name;
        snprintf(item.value, sizeof item.value, "%s", SCENES[index]->title);
    } else if (setting == ROW_SEED) {
        item.name = "seed";
        snprintf(item.value, sizeof item.value, "%s%s",
                 menu->typing || menu->typed[0] ? menu->typed : menu->current_seed.text,
                 menu->typing ? "_" : "");
    } else {
        bool colors = setting == ROW_COLORS;
        item.name = colors ? "colours" : "glyphs";
        snprintf(item.value, sizeof item.value, "%s%s",
                 colors ? COLOR_DEPTH_NAMES[look.colors] : GLYPH_SET_NAMES[look.glyphs],
                 (colors ? menu->colors : menu->glyphs) ? "" : " (detected)");
    }
    return item;
}

static void draw_item(const Menu *menu, Canvas *canvas, Panel panel, int row, int index)
{
    Item item = describe(menu, index, canvas->look);
    bool selected = index == menu->cursor;
    LabelStyle style = {.fg = LABEL_INK, .bg = selected ? HIGHLIGHT : LABEL_PANEL};
    label_print(canvas, panel.col, row, style, "%c %-*s", selected ? '>' : ' ', panel.cols - 2,
                item.name);

    int name_cols = MIN(NAME_COLS + 1, panel.cols / 2), room = panel.cols - name_cols;
    int hidden = selected && menu->typing ? MAX((int)strlen(item.value) - room, 0) : 0;
    style.fg = selected ? LABEL_ACCENT : LABEL_DIM;
    label_print(canvas, panel.col + name_cols, row, style, "%.*s", room, item.value + hidden);
}

static const char *footer(const Menu *menu)
{
    int setting = menu->cursor - SCENE_COUNT;
    if (menu->typing) return "Any word or number. Enter goes there";
    if (setting < 0) return "Enter opens   Esc closes";
    if (setting == ROW_SEED) return "Enter types a seed   Esc closes";
    return setting == ROW_COLORS ? "Left, Right: pick the smoothest rainbow"
                                 : "Left, Right: pick the roundest ring";
}

void menu_draw(const Menu *menu, Canvas *canvas)
{
    int items = SCENE_COUNT + SETTING_ROWS;
    int gap = canvas->rows > items + HEADINGS_ROWS;
    int card_rows = MIN(CARD_ROWS, canvas->rows - items - 2 * gap - HEADINGS_ROWS);
    if (card_rows < CARD_LEAST_ROWS) card_rows = 0;
    Panel panel = panel_draw(canvas, MENU_COLS, items + gap + (card_rows ? card_rows + gap : 0),
                             "t t y s c a p e", footer(menu));

    int first = MAX(menu->cursor + 1 - panel.rows, 0);
    for (int index = first; index < MIN(items, first + panel.rows); index++)
        draw_item(menu, canvas, panel, panel.row + index - first + (index >= SCENE_COUNT) * gap,
                  index);
    if (card_rows)
        test_card_draw(canvas, panel.col, panel.row + panel.rows - card_rows, panel.cols,
                       card_rows);
}
