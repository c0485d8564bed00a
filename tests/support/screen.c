#include "tests/support/screen.h"

#include <stdlib.h>
#include <string.h>
#include <vterm.h>

struct Screen {
    VTerm *terminal;
    VTermScreen *cells;
    ScreenModes modes;
    char answers[16384]; /* libvterm's own buffer holds only a few */
    size_t answered;
    char begun[4]; /* a character whose end has not come */
    size_t begun_size;
};

static void on_answer(const char *bytes, size_t count, void *owner)
{
    Screen *screen = owner;
    if (count > sizeof screen->answers - screen->answered) return;
    memcpy(screen->answers + screen->answered, bytes, count);
    screen->answered += count;
}

static int on_property(VTermProp property, VTermValue *value, void *owner)
{
    Screen *screen = owner;
    if (property == VTERM_PROP_ALTSCREEN) screen->modes.alternate = value->boolean;
    if (property == VTERM_PROP_CURSORVISIBLE) screen->modes.cursor_visible = value->boolean;
    if (property == VTERM_PROP_MOUSE) screen->modes.mouse = value->number != 0;
    return 1;
}

static int on_scrolled(int, const VTermScreenCell *, void *owner)
{
    ((Screen *)owner)->modes.scrolled_lines++;
    return 1;
}

Screen *screen_create(int cols, int rows)
{
    static const VTermScreenCallbacks CALLBACKS = {.settermprop = on_property,
                                                   .sb_pushline = on_scrolled};
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen) abort();
    screen->terminal = vterm_new(rows, cols);
    vterm_output_set_callback(screen->terminal, on_answer, screen);
    vterm_set_utf8(screen->terminal, 1);
    screen->cells = vterm_obtain_screen(screen->terminal);
    vterm_screen_set_callbacks(screen->cells, &CALLBACKS, screen);
    vterm_screen_enable_altscreen(screen->cells, 1);
    vterm_screen_reset(screen->cells, 1);
    return screen;
}

void screen_destroy(Screen *screen)
{
    vterm_free(screen->terminal);
    free(screen);
}

void screen_resize(Screen *screen, int cols, int rows)
{
    vterm_set_size(screen->terminal, rows, cols);
}

/* How many of the last bytes are the start of a UTF-8 character. */
static size_t unfinished_size(const uint8_t *bytes, size_t count)
{
    for (size_t size = 1; size < 4 && size <= count; size++) {
        uint8_t byte = bytes[count - size];
        size_t whole = byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : byte >= 0xC0 ? 2 : 1;
        if ((byte & 0xC0) != 0x80) return size < whole ? size : 0;
    }
    return 0;
}

/* libvterm garbles a character that comes in two writes. */
void screen_feed(Screen *screen, const void *bytes, size_t count)
{
    size_t total = screen->begun_size + count;
    char *joined = malloc(total + 1);
    if (!joined) abort();
    memcpy(joined, screen->begun, screen->begun_size);
    if (count) memcpy(joined + screen->begun_size, bytes, count);
    screen->begun_size = unfinished_size((const uint8_t *)joined, total);
    total -= screen->begun_size;
    memcpy(screen->begun, joined + total, screen->begun_size);
    vterm_input_write(screen->terminal, joined, total);
    free(joined);
}

size_t screen_answers(Screen *screen, char *bytes, size_t capacity)
{
    size_t count = capacity < screen->answered ? capacity : screen->answered;
    memcpy(bytes, screen->answers, count);
    screen->answered -= count;
    memmove(screen->answers, screen->answers + count, screen->answered);
    return count;
}

static uint32_t pen_of(const VTermColor *color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color)) return SCREEN_DEFAULT;
    if (VTERM_COLOR_IS_INDEXED(color)) return SCREEN_INDEXED | color->indexed.idx;
    return (uint32_t)(color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue);
}

ScreenCell screen_cell(const Screen *screen, int col, int row)
{
    VTermScreenCell cell = {};
    vterm_screen_get_cell(screen->cells, (VTermPos){.row = row, .col = col}, &cell);
    return (ScreenCell){.code = cell.chars[0] ? cell.chars[0] : ' ',
                        .fg = pen_of(&cell.fg),
                        .bg = pen_of(&cell.bg),
                        .bold = cell.attrs.bold,
                        .reverse = cell.attrs.reverse};
}

ScreenModes screen_modes(const Screen *screen)
{
    return screen->modes;
}
