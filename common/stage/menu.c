#include "common/stage/menu.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/canvas/label.h"
#include "common/scenes/table.h"
#include "common/stage/address.h"
#include "common/stage/panel.h"
#include "common/stage/test_card.h"

/* The rows after the scenes. */
enum { ROW_SEED, ROW_COLORS, ROW_GLYPHS, SETTING_ROWS };

enum {
    NAME_COLS = 2 + SCENE_NAME_MAX + 1, /* with the cursor's mark, and a gap */
    LIST_COLS = NAME_COLS + SCENE_TITLE_MAX,
    NARROW_COLS = 46,
    MARGINS_COLS = 6,
    HEADINGS_ROWS = 4,
    DETAIL_ROWS = 3, /* a gap, the line about a scene, and its command */
    /* The pane is beside the list. With no room there, the test picture alone goes below it. */
    GUTTER_COLS = 2,
    PANE_LEAST_COLS = 28,
    PANE_MOST_COLS = 54,
    PANE_LEAST_ROWS = 8,
    PANE_MOST_ROWS = 18,
    CARD_LEAST_ROWS = 2,
    CARD_MOST_ROWS = 6,
    HIGHLIGHT = 0x2C3A5C,
    COMMAND_INK = 0x7CE8A0,
};

void menu_open(Menu *menu, const SceneType *current, Seed seed)
{
    menu->current = current;
    menu->current_seed = seed;
    menu->cursor = scene_index(current);
    menu->typing = false;
    menu->typed[0] = '\0';
}

static bool keeps_seed(const Menu *menu, const SceneType *type)
{
    return type == menu->current || (type->needs_world && menu->current->needs_world);
}

static MenuChoice choose(const Menu *menu, const SceneType *type)
{
    MenuChoice choice = {.close = true, .open = type};
    Error blank;
    if (seed_parse(&choice.seed, menu->typed, &blank)) return choice;
    choice.seed = keeps_seed(menu, type) ? menu->current_seed : (Seed){};
    if (type == menu->current) choice.open = nullptr;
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
    return (MenuChoice){};
}

static int cycle(int value, int step, int count)
{
    return (value + step + count) % count;
}

static int rows_moved_by(uint32_t key)
{
    return (input_arrow(key) == KEY_DOWN) - (input_arrow(key) == KEY_UP);
}

/* Whoever steers by W and S must be able to pass the seed's row. */
bool menu_takes_as_text(const Menu *menu, uint32_t key)
{
    if (key <= ' ' || !text_is_printable(key)) return key == ' ' && menu->typing;
    if (menu->typing || (key >= '0' && key <= '9')) return true;
    return menu->cursor == SCENE_COUNT + ROW_SEED && !(menu->moved_by_letter && rows_moved_by(key));
}

MenuChoice menu_press(Menu *menu, uint32_t key)
{
    if (key == KEY_TAB) return (MenuChoice){.close = true};
    if (menu_takes_as_text(menu, key)) {
        menu->cursor = SCENE_COUNT + ROW_SEED;
        menu->typing = true;
    }
    if (key == KEY_UP || key == KEY_DOWN) menu->typing = false;
    if (menu->typing) return type_seed(menu, key);
    if (key == KEY_ESCAPE) return (MenuChoice){.close = true};

    int down = rows_moved_by(key);
    if (down) menu->moved_by_letter = key != input_arrow(key);
    key = input_arrow(key);
    bool confirm = key == KEY_ENTER || key == ' ';
    int across = (confirm || key == KEY_RIGHT) - (key == KEY_LEFT);
    int setting = menu->cursor - SCENE_COUNT;
    if (setting < 0 && confirm) return choose(menu, SCENES[menu->cursor]);
    if (setting == ROW_SEED) menu->typing = confirm;
    if (setting == ROW_COLORS) menu->colors = cycle(menu->colors, across, COLORS_COUNT + 1);
    if (setting == ROW_GLYPHS) menu->glyphs = cycle(menu->glyphs, across, GLYPHS_COUNT + 1);
    menu->cursor = cycle(menu->cursor, down, SCENE_COUNT + SETTING_ROWS);
    return (MenuChoice){};
}

Look menu_look(const Menu *menu, Look detected)
{
    return (Look){.colors = menu->colors ? (ColorDepth)(menu->colors - 1) : detected.colors,
                  .glyphs = menu->glyphs ? (GlyphSet)(menu->glyphs - 1) : detected.glyphs};
}

typedef struct {
    const char *name;
    char value[NARROW_COLS];
} Item;

/* What Enter would open on. */
static const char *seed_to_show(const Menu *menu)
{
    if (menu->typing || menu->typed[0]) return menu->typed;
    const SceneType *type = menu_scene(menu);
    return !type || keeps_seed(menu, type) ? menu->current_seed.text : "automatic";
}

static Item describe(const Menu *menu, int index, Look look)
{
    Item item = {};
    int setting = index - SCENE_COUNT;
    if (setting < 0) {
        item.name = SCENES[index]->name;
        snprintf(item.value, sizeof item.value, "%s", SCENES[index]->title);
    } else if (setting == ROW_SEED) {
        item.name = "seed";
        snprintf(item.value, sizeof item.value, "%s%s", seed_to_show(menu),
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

    int name_cols = MIN(NAME_COLS, panel.cols / 2), room = panel.cols - name_cols;
    int hidden = selected && menu->typing ? MAX((int)strlen(item.value) - room, 0) : 0;
    style.fg = selected ? LABEL_ACCENT : LABEL_DIM;
    int length = index < SCENE_COUNT ? text_fit(item.value, room, " ") : room;
    label_print(canvas, panel.col + name_cols, row, style, "%.*s", length, item.value + hidden);
}

static const char *footer(const Menu *menu)
{
    int setting = menu->cursor - SCENE_COUNT;
    if (menu->typing) return "Any word or number. Enter goes there";
    if (setting < 0) return "Up, Down choose   Enter opens   Esc closes";
    if (setting == ROW_SEED) return "Type a seed   Esc closes";
    return setting == ROW_COLORS ? "Left, Right: pick the smoothest rainbow"
                                 : "Left, Right: pick the roundest ring";
}

const SceneType *menu_scene(const Menu *menu)
{
    return menu->cursor < SCENE_COUNT ? SCENES[menu->cursor] : nullptr;
}

static void draw_details(const Menu *menu, const SceneType *type, Canvas *canvas, Panel panel)
{
    int row = panel.row + panel.rows - 2;
    LabelStyle style = {.fg = LABEL_INK, .bg = LABEL_PANEL};
    bool fits = type->about && (int)strlen(type->about) <= panel.cols;
    label_print(canvas, panel.col, row, style, "%.*s", panel.cols,
                fits ? type->about : type->title);
    style.fg = COMMAND_INK;
    label_print(canvas, panel.col, row + 1, style, "$ %.*s", panel.cols - 2,
                address_of(type, menu->ssh_port).text);
}

/* Scrolls to keep the cursor in sight. */
static void draw_list(const Menu *menu, Canvas *canvas, Panel list, int gap)
{
    int first = MAX(menu->cursor + 1 - list.rows, 0);
    for (int index = first; index < MIN(SCENE_COUNT + SETTING_ROWS, first + list.rows); index++)
        draw_item(menu, canvas, list, list.row + index - first + (index >= SCENE_COUNT) * gap,
                  index);
}

/* In the middle of `room`, and wide enough for its sweep. */
static void draw_card(Canvas *canvas, Panel room)
{
    int rows = MIN(MIN(room.rows, CARD_MOST_ROWS), room.cols / 5);
    if (rows >= CARD_LEAST_ROWS)
        test_card_draw(canvas, room.col, room.row + (room.rows - rows + 1) / 2, room.cols, rows);
}

void menu_draw(const Menu *menu, Preview *preview, Canvas *canvas)
{
    int items = SCENE_COUNT + SETTING_ROWS, spare = canvas->rows - items - HEADINGS_ROWS;
    int gap = spare > DETAIL_ROWS, details = spare >= DETAIL_ROWS ? DETAIL_ROWS : 0;
    int pane_cols = MIN(canvas->cols - MARGINS_COLS - LIST_COLS - GUTTER_COLS, PANE_MOST_COLS);
    bool has_pane = pane_cols >= PANE_LEAST_COLS && canvas->rows >= PANE_LEAST_ROWS;
    spare = MAX(spare - gap - details, 0);
    int extra = has_pane ? CLAMP(MIN(PANE_MOST_ROWS, pane_cols / 3) - items - gap, 0, spare)
                         : MIN(spare, CARD_MOST_ROWS - DETAIL_ROWS);
    Panel panel = panel_draw(canvas, has_pane ? LIST_COLS + GUTTER_COLS + pane_cols : NARROW_COLS,
                             items + gap + extra + details, "t t y s c a p e", footer(menu));

    Panel list = {panel.col, panel.row, has_pane ? LIST_COLS : panel.cols, panel.rows - details};
    Panel pane = {panel.col + LIST_COLS + GUTTER_COLS, panel.row, pane_cols, list.rows};
    Panel below = {panel.col, panel.row + items + 2 * gap, panel.cols, extra + details - gap};
    const SceneType *type = menu_scene(menu);
    draw_list(menu, canvas, list, gap);
    if (!type) draw_card(canvas, has_pane ? pane : below);
    if (type && has_pane) preview_draw(preview, canvas, pane);
    if (type && details) draw_details(menu, type, canvas, panel);
}
