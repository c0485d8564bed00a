/* Cloth in the wind, to pull, cut and tear with the mouse or with a cursor on the keys. */
#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/typeset.h"
#include "common/scenes/cloth/weave.h"
#include "common/scenes/hud.h"

enum {
    WALL_TOP = 0x0C1020,
    WALL_BOTTOM = 0x232C48,
    FLOOR = 0x12131C,
    /* Left to itself, it slashes the sheet once in each round. */
    SHOW_ROUND_TICKS = 14 * TICKS_PER_SECOND,
    SHOW_CUT_FROM_TICK = 4 * TICKS_PER_SECOND,
    SHOW_CUT_TICKS = TICKS_PER_SECOND,
};

constexpr float KEY_STEP = 1.25f;
static const struct {
    const char *name;
    float speed;
} WINDS[] = {{"breeze", 7}, {"gale", 17}, {"calm", 0}};

typedef enum { TOOL_NONE, TOOL_HAND, TOOL_BLADE } Tool;

typedef struct {
    SceneSetup setup;
    Fabric fabric;
    Point cursor;
    Tool tool;
    bool shows_cursor;
    int wind;
    float scale, left, top; /* in pixels, as last drawn, which is what the mouse points at */
} Cloth;

static void *cloth_create(const SceneSetup *setup)
{
    Cloth *cloth = calloc(1, sizeof *cloth);
    if (!cloth) return nullptr;
    cloth->setup = *setup;
    cloth->cursor = (Point){ROOM_WIDTH / 2.0f, ROOM_HEIGHT / 2.0f, 0};
    cloth->scale = 1;
    cloth->fabric.wind = WINDS[0].speed;
    fabric_hang(&cloth->fabric);
    return cloth;
}

static void move_cursor(Cloth *cloth, float x, float y)
{
    Point to = {CLAMP(x, -ROOM_WIDTH, 2 * ROOM_WIDTH), CLAMP(y, -ROOM_HEIGHT, ROOM_HEIGHT), 0};
    if (cloth->tool == TOOL_BLADE) fabric_cut(&cloth->fabric, cloth->cursor, to);
    cloth->cursor = cloth->fabric.aim = to;
}

static void take_tool(Cloth *cloth, Tool tool)
{
    cloth->tool = tool;
    fabric_hold(&cloth->fabric, cloth->cursor, tool == TOOL_HAND);
    move_cursor(cloth, cloth->cursor.x, cloth->cursor.y);
}

static void point(Cloth *cloth, const InputEvent *event)
{
    if (event->key >= KEY_WHEEL_UP || (event->key == KEY_MOUSE_NONE && cloth->shows_cursor)) return;
    if (event->action != INPUT_MOVE || event->key == KEY_MOUSE_NONE) take_tool(cloth, TOOL_NONE);
    if (event->key == KEY_MOUSE_NONE) return;
    cloth->shows_cursor = false;
    move_cursor(cloth, ((event->col + 0.5f) * CELL_WIDTH - cloth->left) / cloth->scale,
                ((event->row + 0.5f) * CELL_HEIGHT - cloth->top) / cloth->scale);
    if (event->action == INPUT_PRESS)
        take_tool(cloth, event->key == KEY_MOUSE_LEFT && !event->control ? TOOL_HAND : TOOL_BLADE);
}

static void press(Cloth *cloth, uint32_t key)
{
    int across = (key == KEY_RIGHT) - (key == KEY_LEFT), down = (key == KEY_DOWN) - (key == KEY_UP);
    Tool tool = key == ' ' ? TOOL_HAND : key == 'x' ? TOOL_BLADE : TOOL_NONE;
    if (across || down)
        move_cursor(cloth, CLAMP(cloth->cursor.x + across * KEY_STEP, 0, ROOM_WIDTH),
                    MAX(cloth->cursor.y + down * KEY_STEP, 1));
    if (tool) take_tool(cloth, tool == cloth->tool ? TOOL_NONE : tool);
    cloth->shows_cursor |= across || down || tool;
    if (key == 'f') cloth->wind = (cloth->wind + 1) % (int)COUNT_OF(WINDS);
    cloth->fabric.wind = WINDS[cloth->wind].speed;
    if (key != 'r') return;
    take_tool(cloth, TOOL_NONE);
    fabric_hang(&cloth->fabric);
}

static void cloth_event(void *scene, const InputEvent *event)
{
    if (input_is_mouse(event))
        point(scene, event);
    else if (input_is_plain_key(event))
        press(scene, input_arrow(input_lower(event->key)));
}

static void cloth_step(void *scene)
{
    Cloth *cloth = scene;
    fabric_step(&cloth->fabric);
    if (!cloth->setup.unattended) return;
    int tick = (int)(cloth->fabric.ticks % SHOW_ROUND_TICKS) - SHOW_CUT_FROM_TICK;
    if (tick == -SHOW_CUT_FROM_TICK) fabric_hang(&cloth->fabric);
    if (tick < 0 || tick > SHOW_CUT_TICKS) return;
    cloth->tool = tick ? TOOL_BLADE : TOOL_NONE;
    float share = (float)tick / SHOW_CUT_TICKS;
    move_cursor(cloth, lerp(ROOM_WIDTH, ROOM_WIDTH * 0.45f, share),
                lerp(ROOM_HEIGHT * 0.45f, ROOM_HEIGHT * 0.25f, share));
}

static void draw_room(Pen *pen, float floor_y)
{
    const Canvas *canvas = pen->canvas;
    bool rich = canvas->look.colors == COLORS_TRUE && !typeset_suits(canvas->look);
    for (int y = 0; y < canvas->height; y += CELL_HEIGHT) {
        Color wall = color_mix(WALL_TOP, WALL_BOTTOM, y * 256 / canvas->height);
        pen->style.fill = !rich ? 0x000000 : y + CELL_HEIGHT < floor_y ? wall : FLOOR;
        pen_fill_rect(pen, 0, y, canvas->width, CELL_HEIGHT);
    }
}

static void draw_hud(const Cloth *cloth, Canvas *canvas)
{
    static const KeyHelp MOUSE_HINTS[] = {{"Drag", "pull"}, {"Right-drag", "cut"}, {"r", "mend"},
                                          {"f", "wind"},    {"Arrows", "cursor"},  {}};
    static const KeyHelp KEY_HINTS[] = {
        {"Space", "grab"}, {"x", "cut"}, {"r", "mend"}, {"f", "wind"}, {}};
    hud_draw(canvas, &(Hud){.name = WINDS[cloth->wind].name,
                            .hints = cloth->shows_cursor ? KEY_HINTS : MOUSE_HINTS});
}

static void cloth_draw(void *scene, Canvas *canvas)
{
    static const char *const CURSORS[] = {"(+)", "(O)", "8<"};
    Cloth *cloth = scene;
    cloth->scale = fminf((float)canvas->width / ROOM_WIDTH,
                         (canvas->height - 1.0f * CELL_HEIGHT) / ROOM_HEIGHT);
    cloth->left = (canvas->width - ROOM_WIDTH * cloth->scale) / 2;
    cloth->top = (canvas->height - CELL_HEIGHT - ROOM_HEIGHT * cloth->scale) / 2;

    Pen pen;
    pen_start(&pen, canvas);
    pen.style.dotted = true;
    draw_room(&pen, cloth->top + (ROOM_HEIGHT - 1) * cloth->scale);
    pen_translate(&pen, cloth->left, cloth->top);
    pen_scale(&pen, cloth->scale, cloth->scale);
    weave_draw(&pen, &cloth->fabric, cloth->setup.seed.value);
    if (typeset_suits(canvas->look)) typeset_picture(canvas);
    if (cloth->setup.unattended) return;

    draw_hud(cloth, canvas);
    LabelStyle style = {.fg = LABEL_PANEL, .bg = LABEL_INK, .align = ALIGN_CENTER};
    if (cloth->shows_cursor)
        label_print(canvas, (int)(cloth->left + cloth->cursor.x * cloth->scale) / CELL_WIDTH,
                    (int)(cloth->top + cloth->cursor.y * cloth->scale) / CELL_HEIGHT, style, "%s",
                    CURSORS[cloth->tool]);
}

static const KeyHelp KEYS[] = {
    {"Drag", "pull, until it tears"},
    {"Right-drag", "cut; so does Ctrl-drag"},
    {"Arrows", "move the cursor"},
    {"Space, x", "grab, cut; again to stop"},
    {"f", "breeze, gale or calm"},
    {"r", "mend"},
    {},
};

const SceneType CLOTH_SCENE = {
    .name = "cloth",
    .title = "Cloth to pull, cut and tear",
    .about = "A banner in the wind. Take the mouse to it, or the arrow keys.",
    .keys = KEYS,
    .previews = true,
    .wants_mouse = true,
    .create = cloth_create,
    .event = cloth_event,
    .step = cloth_step,
    .draw = cloth_draw,
    .destroy = free,
};
