#include "common/scenes/run/view.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/pen.h"

enum {
    SIGHT_LENGTH = SIGHT_BEHIND + SIGHT_AHEAD,
    SKY_UNITS = 160, /* a screen that shows more gives a third of the rest to the walls */
    SHAKE_TICKS = 36,
    SHAKE_STEP_TICKS = 4,
};

static bool is_recent(const Game *game, int tick, int ticks)
{
    return tick && game->tick >= tick && game->tick - tick < ticks;
}

static bool is_shaking(const Game *game)
{
    const Site *site = game_site(game);
    if (game->fate != FATE_RUNNING)
        return game->fate != FATE_FINISHED && is_recent(game, game->ended, SHAKE_TICKS);
    for (const Site *near = site; near <= site + 1; near++)
        if (near->bombed && is_recent(game, near->bombed + BOMB_FALL_TICKS, SHAKE_TICKS / 2))
            return true;
    return site->roof.kind == ROOF_CRUMBLING && is_recent(game, site->touched, SHAKE_TICKS / 2);
}

View view_make(Canvas *canvas, const Game *game)
{
    int zoom = canvas->width * ZOOM_ONE / (SIGHT_LENGTH / UNIT);
    /* A tiny screen stretches heights, or a jump would hardly show. */
    zoom = MAX(zoom, MIN(zoom * 3 / 2, ZOOM_ONE / 2));
    zoom = MAX(MIN(zoom, canvas->height * ZOOM_ONE / (SIGHT_HEIGHT / UNIT)), 1);
    int spare = MAX(canvas->height - SKY_UNITS * zoom / ZOOM_ONE, 0);
    View view = {.canvas = canvas,
                 .game = game,
                 .palette = palette_at(game->x, canvas->look),
                 .zoom = zoom,
                 .cell_length = SIGHT_LENGTH / canvas->cols,
                 .ground = canvas->height - (spare / 3 & -CELL_HEIGHT),
                 .dot_width = sprite_dot_width(canvas->look)};
    if (zoom < ZOOM_TINY) view.palette.rich = false;
    view.first_cell = game->x / view.cell_length - SIGHT_BEHIND / view.cell_length;
    if (is_shaking(game)) {
        int step = game->tick / SHAKE_STEP_TICKS;
        view.shake_x = (step % 3 - 1) * CELL_WIDTH;
        view.shake_y = step % 2 * DOT_HEIGHT;
    }
    return view;
}

int view_x(const View *view, int x)
{
    return (x / view->cell_length - view->first_cell) * CELL_WIDTH + view->shake_x;
}

static int snapped(const View *view, int length, int step)
{
    return ((int)((int64_t)length * view->zoom / (ZOOM_ONE * UNIT)) + step / 2) & -step;
}

int view_y(const View *view, int top, int y)
{
    int step = view->zoom < ZOOM_TINY ? DOT_HEIGHT : CELL_HEIGHT;
    return view->ground - snapped(view, top, step) - snapped(view, y - top, DOT_HEIGHT) +
           view->shake_y;
}

int view_pixels(const View *view, int units)
{
    return MAX((units * view->zoom + ZOOM_ONE / 2) / ZOOM_ONE, 1);
}

int view_dots(const View *view, int units)
{
    return MAX(snapped(view, units * UNIT, DOT_HEIGHT), DOT_HEIGHT);
}

int view_cells(const View *view, int units)
{
    return MAX(snapped(view, units * UNIT, CELL_WIDTH), CELL_WIDTH);
}

int view_sprite_size(const View *view, int length)
{
    return view->zoom < ZOOM_SMALL ? length / 2
                                   : length * ((view->zoom + ZOOM_ONE * 3 / 8) / ZOOM_ONE);
}

void view_sprite(const View *view, const Sprite *sprite, SpritePlace place)
{
    place.width = view_sprite_size(view, sprite->width);
    place.height = view_sprite_size(view, sprite->height * DOT_HEIGHT) & -DOT_HEIGHT;
    place.x -= place.width / 2 & -CELL_WIDTH;
    place.y -= place.height;
    sprite_draw(view->canvas, sprite, &place);
}

void view_letters(const View *view, int col, int row, const char *letters, Color color)
{
    for (; *letters; letters++, col++)
        if (*letters != ' ')
            label_fill(view->canvas, col, row, 1, 1, (TextCell){*letters, color, COLOR_CLEAR});
}

void view_dot(const View *view, int x, int y, Color color)
{
    draw_fill_rect(view->canvas, x & -view->dot_width, y & -DOT_HEIGHT, view->dot_width, DOT_HEIGHT,
                   color);
}

int view_half_chord(const View *view, int radius, int down)
{
    int square = radius * radius - (down + 1) * (down + 1);
    return square > 0 ? (int)(sqrtf((float)square) + 0.5f * view->dot_width) & -view->dot_width : 0;
}

static void start_pen(const View *view, Pen *pen, Color color)
{
    pen_start(pen, view->canvas);
    pen->style.dotted = true;
    pen->style.fill = pen->style.stroke = color;
}

void view_disc(const View *view, int x, int y, int radius, Color color)
{
    Pen pen;
    start_pen(view, &pen, color);
    pen_fill_circle(&pen, x & -view->dot_width, y, radius);
}

void view_line(const View *view, int left, int left_y, int right, int right_y, Color color)
{
    Pen pen;
    start_pen(view, &pen, color);
    pen_translate(&pen, 0, DOT_HEIGHT / 2.0f);
    pen_stroke_line(&pen, left, left_y, right, right_y);
}
