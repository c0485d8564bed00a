#include "common/scenes/hop/scenery.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/canvas/pen.h"
#include "common/canvas/typeset.h"

enum { COLS_IN_SIGHT = 16, COIN_TURN_TICKS = 18, BLINK_TICKS = 8 };

typedef struct {
    Color zenith, horizon, cloud, far, near, grass, soil, stone, hero;
} Season;

typedef struct {
    Color ledge, coin, spikes, spring, beetle, flag, pole, eye;
} Props;

/* Day, dusk and a winter night, level by level. */
static const Season SEASONS[] = {
    {0x3D8BE8, 0xC4ECFF, 0xFFFFFF, 0x93C4EA, 0x6DB8A8, 0x5FD04A, 0x8A5A3C, 0x74482F, 0xFF5A3C},
    {0x45307F, 0xFFB070, 0xFFD0B8, 0xC9768A, 0x84497D, 0xE8A03C, 0x4F2F45, 0x3F2438, 0x40F0E0},
    {0x070B24, 0x2C4580, 0x46588C, 0x22346A, 0x182650, 0x7CD4F0, 0x4C5C88, 0x3C4A72, 0xFF7A5C},
};
static const Props PROPS = {.ledge = 0xD9A066,
                            .coin = 0xFFD21F,
                            .spikes = 0xF0F0F8,
                            .spring = 0xFF4FA0,
                            .beetle = 0x9C2FD0,
                            .flag = 0x3CF06E,
                            .pole = 0xF0F0F8,
                            .eye = 0x101018};

/* A colour of 0 in the distance leaves that out. */
static const Season PLAIN_SEASON = {
    .near = 0x0000CD, .grass = 0x00CD00, .soil = 0xCDCD00, .hero = 0x00FFFF};
static const Props PLAIN_PROPS = {.ledge = 0x00CDCD,
                                  .coin = 0xFFFF00,
                                  .spikes = 0xFFFFFF,
                                  .spring = 0xFF0000,
                                  .beetle = 0xFF00FF,
                                  .flag = 0x00FF00,
                                  .pole = 0x00CDCD};
static const Season LETTER_SEASON = {.grass = TYPESET_INK(0x40FF00, '#'),
                                     .soil = TYPESET_INK(0xA06000, '.'),
                                     .hero = TYPESET_INK(0x00FFFF, '@')};
static const Props LETTER_PROPS = {.ledge = TYPESET_INK(0xC0C0C0, '='),
                                   .coin = TYPESET_INK(0xFFFF00, '$'),
                                   .spikes = TYPESET_INK(0xFFFFFF, '^'),
                                   .spring = TYPESET_INK(0xFF4000, 'Z'),
                                   .beetle = TYPESET_INK(0xFF00FF, 'M'),
                                   .flag = TYPESET_INK(0x40FF00, '>'),
                                   .pole = TYPESET_INK(0xC0C0C0, '|')};

typedef struct {
    Pen pen; /* its unit is a tile, and y points up */
    const Level *level;
    const Hero *hero;
    const Season *season;
    const Props *props;
    int tile, camera; /* in pixels */
    bool blocky;      /* too coarse for shapes: each thing is a box */
} View;

static void box(View *view, Color color, float x, float y, float width, float height)
{
    view->pen.style.fill = color;
    pen_fill_rect(&view->pen, x, y, width, height);
}

static void triangle(Pen *pen, Color color, const float corners[6])
{
    pen->style.fill = color;
    pen_begin_path(pen);
    for (int i = 0; i < 6; i += 2) pen_line_to(pen, corners[i], corners[i + 1]);
    pen_fill(pen);
}

/* The upper half of an ellipse, or all of it. */
static void blob(View *view, Color color, float x, float y, float width, float height, bool whole)
{
    Pen *pen = &view->pen;
    pen_save(pen);
    pen_translate(pen, x, whole ? y + height / 2 : y);
    pen_scale(pen, width / 2, whole ? height / 2 : height);
    pen->style.fill = color;
    pen_begin_path(pen);
    pen_arc(pen, 0, 0, 1, 0, (whole ? 2 : 1) * (float)M_PI, false);
    pen_fill(pen);
    pen_restore(pen);
}

/* Mounds that pass `slowness` times slower than the ground, by whole cells. */
static void draw_layer(View *view, Color color, int slowness, int spacing, float base, float rise)
{
    if (!color) return;
    int moved = view->camera / slowness & -CELL_WIDTH, apart = spacing * view->tile;
    for (int i = moved / apart - 1; (i - 1) * apart < moved + view->pen.canvas->width; i++) {
        Random random = random_start((uint64_t)slowness, (uint64_t)i);
        float x = (float)(i * apart - moved) / view->tile + random_between(&random, 0, spacing / 2);
        float size = 0.6f + 0.4f * random_unit(&random);
        if (base > 0) {
            float y = base + random_between(&random, 0, 2);
            for (int puff = -1; puff <= 1; puff++)
                blob(view, color, x + puff * size, y, 1.8f * size,
                     (puff ? 0.7f : 1.1f) * rise * size, true);
        } else {
            blob(view, color, x, 0, 1.7f * spacing * size, rise * size, false);
        }
    }
}

static void draw_ground(View *view, Column column, int col)
{
    float turf = view->props == &LETTER_PROPS ? (float)CELL_HEIGHT / view->tile
                                              : MAX(0.3f, (float)DOT_HEIGHT / view->tile);
    if (column.ledge) box(view, view->props->ledge | COLOR_VITAL, col, column.ledge, 1, -turf);
    if (!column.ground) return;
    box(view, view->season->soil, col, 0, 1, column.ground);
    bool subtle = view->pen.canvas->look.colors == COLORS_TRUE;
    for (int row = col % 2; subtle && row < column.ground; row += 2)
        box(view, view->season->stone, col, row, 1, 1);
    box(view, view->season->grass | COLOR_VITAL, col, column.ground, 1, -turf);
}

/* A creature with eyes that look the way that it goes. */
static void draw_creature(View *view, Color color, float x, float y, float width, float height,
                          int way, bool round)
{
    x = roundf(x * view->tile) / view->tile;
    if (view->blocky) {
        box(view, color | COLOR_VITAL, x - 0.5f, y, 1, 1);
        if (view->props != &LETTER_PROPS) return;
        view->pen.style.align = ALIGN_CENTER;
        pen_text(&view->pen, x + 0.5f / view->tile, y + 0.75f, "%s",
                 !round    ? "><"
                 : way > 0 ? "o)"
                           : "(o");
        return;
    }
    blob(view, color | COLOR_VITAL, x, y, width, height, round);
    if (round) box(view, color | COLOR_VITAL, x - 0.3f * width, y, 0.6f * width, height);
    float dot = (float)DOT_HEIGHT / view->tile,
          eye = MAX(0.12f, dot / 2 * sprite_dot_width(view->pen.canvas->look));
    for (int side = -1; side <= 1; side += 2)
        box(view, (round ? view->props->eye : view->props->pole) | COLOR_VITAL,
            x + 0.14f * way + 0.17f * side - eye / 2, y + height * (round ? 0.5f : 0.3f), eye,
            MAX(0.2f, dot));
}

static void draw_thing(View *view, Column column, int col)
{
    const Props *props = view->props;
    const Hero *hero = view->hero;
    float x = col, y = column.ground, line = (float)CELL_WIDTH / view->tile;
    Color spikes = props->spikes | COLOR_VITAL, spring = props->spring | COLOR_VITAL;
    if (column.thing == THING_SPIKES && view->blocky) {
        box(view, spikes, x, y, 1, 0.5f);
    } else if (column.thing == THING_SPIKES) {
        triangle(&view->pen, spikes, (float[]){x, y, x + 0.2f, y + 1.1f, x + 0.55f, y});
        triangle(&view->pen, spikes, (float[]){x + 0.45f, y, x + 0.8f, y + 1.1f, x + 1, y});
    } else if (column.thing == THING_SPRING) {
        box(view, props->pole | COLOR_VITAL, x + 0.3f, y, 0.4f, 0.4f);
        blob(view, spring, x + 0.5f, y + 0.3f, 1.3f, 0.5f, false);
    } else if (column.thing == THING_BEETLE && !column_set_has(&hero->stomped, col)) {
        int at = beetle_x(col, hero->tick), way = beetle_x(col, hero->tick + 1) > at ? 1 : -1;
        draw_creature(view, props->beetle, (float)at / TILE, y, 1.2f, 0.75f, way, false);
    } else if (column.thing == THING_FLAG || column.thing == THING_GOAL) {
        bool goal = column.thing == THING_GOAL;
        float top = y + (goal ? 4 : 2), size = goal ? 1.6f : 1;
        Color color = goal ? props->coin : hero->flag >= col ? props->flag : props->ledge;
        triangle(&view->pen, color,
                 (float[]){x + 0.5f, top, x + 0.7f + size, top - size / 2, x + 0.5f, top - size});
        box(view, props->pole, x + 0.5f - line, y, line, top - y);
    }
}

static void draw_coin(View *view, Column column, int col)
{
    static const float WIDTHS[] = {0.7f, 0.7f, 0.5f, 0.3f, 0.5f};
    if (!column.coin || column_set_has(&view->hero->taken, col)) return;
    float width = WIDTHS[(view->hero->tick / COIN_TURN_TICKS + col) % COUNT_OF(WIDTHS)];
    Color color = view->props->coin | COLOR_VITAL;
    if (view->blocky)
        box(view, color, col + 0.25f, column.coin, 0.5f, 0.5f);
    else
        blob(view, color, col + 0.5f, column.coin + 0.15f, width, 0.7f, true);
}

static void draw_hero(View *view)
{
    const Hero *hero = view->hero;
    if (hero->hurt / BLINK_TICKS % 2) return;
    /* It stretches in the air, and bobs as it runs. */
    float stretch = hero->grounded ? (hero->speed && hero->tick / BLINK_TICKS % 2 ? -0.12f : 0)
                                   : abs(hero->climb) * 0.0004f;
    draw_creature(view, view->season->hero, (float)hero->x / TILE, (float)hero->y / TILE,
                  1.05f - stretch, 1.05f + stretch, hero->facing, true);
}

/* Paints the sky, and puts the origin at the screen's left edge and the level's bottom. */
static void open_view(View *view, Canvas *canvas)
{
    bool letters = typeset_suits(canvas->look), plain = canvas->look.colors == COLORS_16;
    view->season = letters ? &LETTER_SEASON
                   : plain ? &PLAIN_SEASON
                           : &SEASONS[(view->level->number - 1) % COUNT_OF(SEASONS)];
    view->props = letters ? &LETTER_PROPS : plain ? &PLAIN_PROPS : &PROPS;
    int fit = MIN(canvas->height / LEVEL_ROWS, canvas->width / COLS_IN_SIGHT);
    int tile = view->tile = MAX(fit & -CELL_HEIGHT, CELL_HEIGHT);
    view->blocky = letters || tile == CELL_HEIGHT;
    int camera = view->hero->x * tile / TILE - canvas->width * 2 / 5;
    view->camera = MAX(MIN(camera, view->level->cols * tile - canvas->width), 0) & -CELL_WIDTH;

    Pen *pen = &view->pen;
    pen_start(pen, canvas);
    pen->style.dotted = true;
    for (int y = 0; y < canvas->height; y += CELL_HEIGHT)
        box(view,
            color_mix(view->season->zenith, view->season->horizon,
                      canvas->look.colors == COLORS_TRUE ? y * 256 / canvas->height : 64),
            0, y, canvas->width, CELL_HEIGHT);
    int lift = MAX(view->hero->y * tile / TILE + 3 * tile - canvas->height, 0) & -CELL_HEIGHT;
    pen_translate(pen, 0, canvas->height + (canvas->height < LEVEL_ROWS * tile ? lift : 0));
    pen_scale(pen, tile, -tile);
}

void scenery_draw(Canvas *canvas, const Level *level, const Hero *hero)
{
    View view = {.level = level, .hero = hero};
    open_view(&view, canvas);
    draw_layer(&view, view.season->cloud, 12, 7, 8.5f, 1.3f);
    draw_layer(&view, view.season->far, 6, 8, 0, 8);
    draw_layer(&view, view.season->near, 3, 6, 0, 5.5f);

    pen_translate(&view.pen, -(float)view.camera / view.tile, 0);
    int first = view.camera / view.tile - 3, end = (view.camera + canvas->width) / view.tile + 3;
    for (int col = first; col < end; col++) draw_ground(&view, level_column(level, col), col);
    for (int col = MAX(first, 0); col < MIN(end, level->cols); col++) {
        draw_thing(&view, level->columns[col], col);
        draw_coin(&view, level->columns[col], col);
    }
    draw_hero(&view);
    if (typeset_suits(canvas->look)) typeset_picture(canvas);
}
