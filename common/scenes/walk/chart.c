#include "common/scenes/walk/chart.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/canvas/label.h"
#include "common/render/local/overhead.h"

enum {
    TILES_ACROSS = 44,  /* at most, unless tiles are at their smallest */
    LETTERED_SCALE = 4, /* up to it, residents are too small to see without their letter */
    MINIMAP_SHARE = 5,  /* of the canvas's width */
    MINIMAP_LEAST_COLS = 40,
    MINIMAP_SHADE = 200,
    HERO_INK = 0xFFFFFF,
    REMEMBERED_INK = 0x5555FF,
    ROOF_INK = 0xFF5555, /* dark red is too faint on black to be kept */
    BRIGHT_ENOUGH = 170,
};

static const int SCALES[] = {4, 6, 8, 12, 16};

/* A rectangle of cells, and the tile at its top left. */
typedef struct {
    int col, row, cols, rows;
    TilePoint first;
    int tile_cols;
} Window;

/* Where a view `span` long starts along a map `length` long, in any unit. */
static int scroll(float focus, int hero, int span, int length, int margin)
{
    if (length <= span) return (length - span) / 2;
    int start = (int)lroundf(focus) - span / 2, room = MIN(margin, span / 3);
    start = CLAMP(start, hero + room - span, hero - room);
    return CLAMP(start, 0, length - span);
}

static void put_letter(Canvas *canvas, int col, int row, char letter, Color ink, Color paper)
{
    label_fill(canvas, col, row, 1, 1, (TextCell){letter, ink, paper});
}

/* Walls and water fill their tile's columns. All else is one letter. */
static void letter_tile(Canvas *canvas, const Window *window, TilePoint at, Tile tile, int sight)
{
    int col = (at.x - window->first.x) * window->tile_cols, row = at.y - window->first.y;
    if (col < 0 || row < 0 || col >= window->cols || row >= window->rows) return;
    const TileType *type = &TILE_TYPES[tile];
    Color color = type->color;
    int most = MAX(color_red(color), MAX(color_green(color), color_blue(color)));
    Color ink = color_scaled(color, MAX((float)BRIGHT_ENOUGH / (float)most, 1.0f));
    if (tile == TILE_ROOF_SHADED || tile == TILE_ROOF_LIT) ink = ROOF_INK;
    bool stands_out = tile == TILE_FIND || tile == TILE_EXIT;
    if (sight <= SIGHT_REMEMBERED && !stands_out) ink = REMEMBERED_INK;
    bool fills = (tile_is_solid(tile) && tile != TILE_TORCH) || tile == TILE_CROWN ||
                 tile == TILE_WATER || tile == TILE_BRIDGE;
    for (int i = 0; i < window->tile_cols; i++)
        put_letter(canvas, window->col + col + i, window->row + row,
                   fills || i == 0 ? type->letter : ' ', ink, 0);
}

static void draw_letters(Canvas *canvas, const Outing *outing, const Window *window, char hero)
{
    const LocalMap *map = &outing->map;
    label_panel(canvas, window->col, window->row, window->cols, window->rows, 0);
    for (TilePoint at = {}; at.y < map->height; at.y++)
        for (at.x = 0; at.x < map->width; at.x++)
            if (outing_sight(outing, at))
                letter_tile(canvas, window, at, local_map_tile(map, at.x, at.y),
                            outing_sight(outing, at));
    for (const Actor *actor = outing->actors; actor < outing->actors + map->thing_count; actor++)
        if (!actor->taken && outing_sight(outing, actor->at))
            letter_tile(canvas, window, actor->at, actor->kind, SIGHT_FULL);
    put_letter(canvas, window->col + (outing->hero.x - window->first.x) * window->tile_cols,
               window->row + outing->hero.y - window->first.y, hero, 0, HERO_INK);
}

static void mark(Canvas *canvas, const Overhead *view, TilePoint at, char letter, Color paper)
{
    int x = at.x * view->scale + (view->scale - 1) / 2 - view->left;
    int y = at.y * view->scale + (view->scale - 1) / 2 - view->top;
    if (x >= 0 && y >= 0)
        put_letter(canvas, x / CELL_WIDTH, y / CELL_HEIGHT, letter, LABEL_PANEL, paper);
}

static void draw_picture(Canvas *canvas, const Outing *outing, float x, float y, int zoom, Isa isa)
{
    const LocalMap *map = &outing->map;
    int size = 0, last = COUNT_OF(SCALES) - 1;
    while (size < last && canvas->width > SCALES[size] * TILES_ACROSS) size++;
    int scale = SCALES[CLAMP(size + local_map_is_underground(map) + zoom, 0, last)];
    TilePoint hero = outing->hero;
    /* Underground the map's edge is only more darkness, so the view may run past it. */
    int spare = local_map_is_underground(map) ? canvas->height / 3 : 0;
    Overhead view = {.scale = scale,
                     .left = scroll(x * (float)scale + (float)spare, hero.x * scale + spare,
                                    canvas->width, map->width * scale + 2 * spare, 5 * scale) -
                             spare,
                     .top = scroll(y * (float)scale + (float)spare, hero.y * scale + spare,
                                   canvas->height, map->height * scale + 2 * spare, 5 * scale) -
                            spare,
                     .sight = outing->sight,
                     .actors = outing->props,
                     .actor_count = outing_list_props(outing, true)};
    /* Whole cells, so that the terminal can keep the same glyphs as the picture scrolls. */
    view.left &= -CELL_WIDTH;
    view.top &= -CELL_HEIGHT;
    Prop *figure = &outing->props[view.actor_count++];
    *figure = scenery_thing(TILE_RESIDENT, 0, (float)hero.x + 0.5f, (float)hero.y + 0.5f);
    figure->figure = FIGURE_HERO;
    overhead_draw(canvas, outing->scenery, &view, isa);

    for (const Actor *actor = outing->actors; actor < outing->actors + map->thing_count; actor++)
        if (!actor->taken && outing_sight(outing, actor->at) &&
            (actor->kind == TILE_FIND || scale <= LETTERED_SCALE))
            mark(canvas, &view, actor->at, TILE_TYPES[actor->kind].letter,
                 TILE_TYPES[actor->kind].color);
    if (outing_sight(outing, map->exit))
        mark(canvas, &view, map->exit, TILE_TYPES[TILE_EXIT].letter, TILE_TYPES[TILE_EXIT].color);
    mark(canvas, &view, hero, '@', HERO_INK);
}

void chart_draw(Canvas *canvas, const Outing *outing, float x, float y, int zoom, Isa isa)
{
    if (!look_is_coarse(canvas->look)) {
        draw_picture(canvas, outing, x, y, zoom, isa);
        return;
    }
    /* The first two rows and the last are for words. */
    Window window = {.row = 2, .cols = canvas->cols, .rows = canvas->rows - 3};
    window.tile_cols = zoom < 0 ? 1 : 2;
    window.first =
        (TilePoint){scroll(x, outing->hero.x, window.cols / window.tile_cols, outing->map.width, 5),
                    scroll(y, outing->hero.y, window.rows, outing->map.height, 4)};
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0);
    draw_letters(canvas, outing, &window, '@');
}

/* A tile of the minimap is a column wide and half a row high. */
static void dot(Canvas *canvas, const Window *window, TilePoint at, Color color)
{
    int x = at.x - window->first.x, y = at.y - window->first.y;
    if (x >= 0 && y >= 0 && x < window->cols && y < 2 * window->rows)
        draw_fill_rect(canvas, (window->col + x) * CELL_WIDTH,
                       window->row * CELL_HEIGHT + y * CELL_WIDTH, CELL_WIDTH, CELL_WIDTH, color);
}

void chart_draw_minimap(Canvas *canvas, const Outing *outing, int way)
{
    if (canvas->cols < MINIMAP_LEAST_COLS) return;
    const LocalMap *map = &outing->map;
    int cols = MIN(MIN(canvas->cols / MINIMAP_SHARE, canvas->rows), map->width);
    Window window = {.col = canvas->cols - cols - 1, .row = 1, .cols = cols, .rows = cols * 3 / 8};
    window.tile_cols = 1;
    bool lettered = look_is_coarse(canvas->look);
    TilePoint hero = outing->hero;
    window.first = (TilePoint){
        scroll((float)hero.x, hero.x, cols, map->width, 0),
        scroll((float)hero.y, hero.y, window.rows * (lettered ? 1 : 2), map->height, 0)};
    if (lettered) {
        label_panel(canvas, window.col - 1, window.row, cols + 2, window.rows + 1, 0);
        draw_letters(canvas, outing, &window, ">\\v/<\\^/"[way & 7]);
        return;
    }
    draw_fill_rect(canvas, window.col * CELL_WIDTH, CELL_HEIGHT, cols * CELL_WIDTH,
                   window.rows * CELL_HEIGHT, LABEL_PANEL);
    for (int y = MAX(window.first.y, 0); y < MIN(window.first.y + 2 * window.rows, map->height);
         y++)
        for (int x = window.first.x; x < window.first.x + cols; x++) {
            Tile tile = local_map_tile(map, x, y);
            if (tile == TILE_TORCH || tile == TILE_BROKEN_WALL) tile = TILE_WALL;
            if (tile == TILE_FLOWERS) tile = TILE_GRASS;
            if (outing_sight(outing, (TilePoint){x, y}))
                dot(canvas, &window, (TilePoint){x, y},
                    color_mix(LABEL_PANEL, TILE_TYPES[tile].color, MINIMAP_SHADE));
        }
    for (const Actor *actor = outing->actors; actor < outing->actors + map->thing_count; actor++)
        if (!actor->taken && outing_sight(outing, actor->at))
            dot(canvas, &window, actor->at, TILE_TYPES[actor->kind].color);
    TilePoint step = EIGHT_WAYS[way & 7];
    dot(canvas, &window, (TilePoint){hero.x + step.x, hero.y + step.y}, 0xFF5050 | COLOR_VITAL);
    dot(canvas, &window, hero, HERO_INK | COLOR_VITAL);
}
