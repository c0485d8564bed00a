#include "common/scenes/run/building.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/scenes/run/furniture.h"

enum {
    TOWER_HEIGHT = 36, /* units above a corridor, as are the other sizes here */
    PILLAR_PITCH = 52,
    CRACK_PITCH = 34,
    MAST_HEIGHT = 28,
    UPPER_FLOORS_FROM = 100, /* numbers that no floor below a corridor has */
};

/* A building's place in pixels. */
typedef struct {
    const View *view;
    const Site *site;
    int left, right, top;
    Color wall;
} Block;

typedef enum { GLAZING_RIBBONS, GLAZING_SILLS, GLAZING_PANES } Glazing;

/* A building's windows, in pixels. */
typedef struct {
    Glazing glazing;
    int width, height;
    int pitch, storey; /* from one to the next, across and down */
    int start, count;
    uint32_t lit_share; /* of 256 */
} Facade;

// clang-format off
static const Sprite TRUSS = SPRITE(8,
    "########",
    "##....##",
    "..####..",
    "########");
static const Sprite MAST = SPRITE(8,
    "###....#",
    "#..##..#",
    "#....###",
    "#..##..#");
static const Sprite CAB = SPRITE(12,
    "##########..",
    "####++++++#.",
    "####+++++++#",
    "############");
static const Sprite HOOK = SPRITE(14,
    "......#.......",
    "......#.......",
    "......#.......",
    "......#.......",
    ".....###......",
    "...##...##....",
    "++++++++++++++");
static const Sprite CRACK = SPRITE(10,
    "...####...",
    "....##....",
    ".....##...",
    "....##.##.",
    "..##.....#",
    ".##.......",
    "..##......",
    "....#.....",
    "...#......");
// clang-format on

/* The first of `start`, `start + pitch` and so on that may reach the screen. */
static int first_visible(int start, int pitch)
{
    return start < 0 ? start % pitch : start;
}

/* Scrolling windows are most of the runner's bytes. A band that runs the length of a floor costs
 * nothing to scroll and does not strobe at speed, so few buildings show each dark pane. */
static Facade facade_of(const Block *block)
{
    const View *view = block->view;
    const Roof *roof = &block->site->roof;
    static const Glazing GLAZINGS[] = {GLAZING_RIBBONS, GLAZING_SILLS, GLAZING_RIBBONS,
                                       GLAZING_PANES};
    Facade facade = {.glazing =
                         GLAZINGS[roof->style >> 28 & (roof->kind == ROOF_CORRIDOR ? 1 : 3)]};
    facade.height = view->zoom < ZOOM_SMALL
                        ? DOT_HEIGHT
                        : MAX((view_pixels(view, 4) + 1) & -CELL_HEIGHT, CELL_HEIGHT);
    /* A band or a sill would be a third colour in the cell of a small window. */
    if (facade.height == DOT_HEIGHT) facade.glazing = GLAZING_PANES;
    facade.width = facade.height * (facade.glazing == GLAZING_PANES && view->zoom >= ZOOM_ONE
                                        ? 2
                                        : 1 + (int)(roof->style >> 2 & 1));
    facade.pitch = facade.width + MAX(view_cells(view, 3) - CELL_WIDTH, CELL_WIDTH) *
                                      (1 + (facade.glazing != GLAZING_RIBBONS));
    facade.storey =
        facade.height * (facade.glazing == GLAZING_RIBBONS || view->zoom < ZOOM_MEDIUM ? 2 : 3);
    int space = facade.pitch - facade.width, length = block->right - block->left;
    facade.count = (length - 2 * CELL_WIDTH - space) / facade.pitch;
    facade.start = block->left + ((length - facade.count * facade.pitch + space) / 2 & -CELL_WIDTH);
    facade.lit_share =
        (facade.glazing == GLAZING_SILLS ? 90 : 44) + (uint32_t)view->palette.night / 8;
    if (roof->kind == ROOF_CORRIDOR) facade.lit_share /= 2; /* it has twice the floors */
    if (roof->kind == ROOF_CRUMBLING) facade.lit_share = 0;
    return facade;
}

/* Windows are lit in pairs, as rooms are. */
static void draw_floor(const Block *block, const Facade *facade, int y, int floor)
{
    Canvas *canvas = block->view->canvas;
    const Paints *paints = block->view->palette.paints;
    uint32_t style = block->site->roof.style;
    int length = (facade->count - 1) * facade->pitch + facade->width;
    if (facade->glazing == GLAZING_RIBBONS)
        draw_fill_rect(canvas, facade->start, y, length, facade->height, paints->window);
    if (facade->glazing == GLAZING_SILLS)
        draw_fill_rect(canvas, block->left, y + facade->height, block->right - block->left,
                       DOT_HEIGHT, paints->window);
    int end = MIN(facade->count, (canvas->width - facade->start) / facade->pitch + 1);
    for (int i = MAX(-facade->start / facade->pitch, 0); i < end; i++) {
        bool lit = view_hash(style, floor * 1024 + (i + floor) / 2) % 256 < facade->lit_share;
        if (lit || facade->glazing == GLAZING_PANES)
            draw_fill_rect(canvas, facade->start + i * facade->pitch, y, facade->width,
                           facade->height,
                           lit ? paints->lamps[(style >> 5) % 4 == 0] : paints->window);
    }
}

static void draw_wall(const Block *block, int top, int bottom)
{
    Canvas *canvas = block->view->canvas;
    Facade facade = facade_of(block);
    draw_fill_rect(canvas, block->left, top, block->right - block->left, bottom - top, block->wall);
    /* On the slowest link, the bare wall above the windows still shows where the gaps are. */
    int parapet = 2 * facade.height & -CELL_HEIGHT;
    draw_fill_rect(canvas, block->left, top, block->right - block->left, parapet,
                   block->wall | COLOR_VITAL);
    int floor = top < block->top ? UPPER_FLOORS_FROM : 0,
        last = bottom - facade.height - (bottom < canvas->height);
    for (int y = top + parapet; y <= last; y += facade.storey)
        draw_floor(block, &facade, y, floor++);
}

static void draw_ledge(const Block *block, int y, Color color)
{
    draw_fill_rect(block->view->canvas, block->left, y, block->right - block->left, DOT_HEIGHT,
                   color | COLOR_VITAL);
}

static void draw_cracks(const Block *block)
{
    const View *view = block->view;
    int pitch = view_cells(view, CRACK_PITCH),
        depth = view_sprite_size(view, CRACK.height * DOT_HEIGHT);
    for (int x = block->left + pitch / 2, i = 0; x < block->right - pitch / 4; x += pitch, i++) {
        int aside = view_cells(view, (int)(view_hash(block->site->roof.style, i) % 8));
        view_sprite(view, &CRACK,
                    (SpritePlace){.x = x - aside,
                                  .y = block->top + DOT_HEIGHT + depth,
                                  .inks = {view->palette.paints->crack}});
    }
}

static void draw_corridor(const Block *block)
{
    const View *view = block->view;
    const Paints *paints = view->palette.paints;
    const Site *site = block->site;
    Canvas *canvas = view->canvas;
    int ceiling = view_y(view, site->roof.top + CORRIDOR_HEIGHT, site->roof.top + CORRIDOR_HEIGHT);
    int width = block->right - block->left, height = block->top - ceiling;
    int band = MAX(height / 5 & -CELL_HEIGHT, DOT_HEIGHT), pitch = view_cells(view, PILLAR_PITCH);
    int summit = (ceiling - view_dots(view, TOWER_HEIGHT)) & -CELL_HEIGHT;

    draw_wall(block, summit, ceiling);
    draw_ledge(block, summit, paints->window);
    draw_fill_rect(canvas, block->left, ceiling, width, band, paints->room);
    draw_fill_rect(canvas, block->left, block->top - band, width, band, paints->room);
    for (int x = first_visible(block->left, pitch); x < MIN(block->right, canvas->width);
         x += pitch) {
        int room = block->right - x, lamp = view_cells(view, 8);
        draw_fill_rect(canvas, x, ceiling, MIN(lamp, room), height, paints->room);
        if (room > pitch)
            draw_fill_rect(canvas, x + (pitch / 2 & -CELL_WIDTH), ceiling, lamp, DOT_HEIGHT,
                           paints->flame);
    }
    Color pane = paints->glass | COLOR_VITAL;
    if (!site->entered) draw_fill_rect(canvas, block->left, ceiling, CELL_WIDTH, height, pane);
    if (!site->passed)
        draw_fill_rect(canvas, block->right - CELL_WIDTH, ceiling, CELL_WIDTH, height, pane);
}

static void draw_crane(const Block *block)
{
    const View *view = block->view;
    const Paints *paints = view->palette.paints;
    Canvas *canvas = view->canvas;
    int tile = MAX(view_cells(view, TRUSS.width), 3 * CELL_WIDTH * view->dot_width),
        length = block->right - block->left;
    int depth = MAX(view_dots(view, CRANE_DEPTH / UNIT), 3 * DOT_HEIGHT),
        under = block->top + depth;
    int mast = block->left + length / 4 / tile * tile,
        apex = block->top - view_dots(view, MAST_HEIGHT);
    SpritePlace place = {
        .width = tile, .height = depth, .inks = {view->palette.furniture, paints->lamps[1]}};

    view_line(view, block->left + tile, block->top - DOT_HEIGHT, mast + tile / 2, apex,
              view->palette.furniture);
    view_line(view, mast + tile / 2, apex, block->right - length / 4, block->top - DOT_HEIGHT,
              view->palette.furniture);
    draw_fill_rect(canvas, (mast + tile / 2 - 1) & -CELL_WIDTH, apex, CELL_WIDTH, block->top - apex,
                   view->palette.furniture);
    view_dot(view, mast + tile / 2 - 1, apex - DOT_HEIGHT, paints->alarm);
    draw_fill_rect(canvas, block->left, under, 2 * tile, depth, view->palette.furniture);
    for (place.x = mast, place.y = under; place.y < canvas->height; place.y += depth)
        sprite_draw(canvas, &MAST, &place);

    place.x = mast + tile + view_sprite_size(view, CAB.width / 2);
    place.y = under + view_sprite_size(view, CAB.height * DOT_HEIGHT);
    view_sprite(view, &CAB, place);
    place.x = block->right - 3 * tile;
    place.y = under + view_sprite_size(view, HOOK.height * DOT_HEIGHT);
    place.inks[1] = paints->crack;
    view_sprite(view, &HOOK, place);

    place.inks[0] = paints->steel;
    place.y = block->top;
    for (place.x = first_visible(block->left, tile); place.x < MIN(block->right, canvas->width);
         place.x += tile) {
        place.width = MIN(tile, block->right - place.x);
        sprite_draw(canvas, &TRUSS, &place);
    }
    draw_ledge(block, block->top, paints->steel);
}

void building_draw(const View *view, const Site *site)
{
    const Roof *roof = &site->roof;
    const Paints *paints = view->palette.paints;
    Block block = {.view = view,
                   .site = site,
                   .left = view_x(view, roof->left),
                   .right = view_x(view, roof->right),
                   .top = view_y(view, roof->top, game_site_top(view->game, site)),
                   .wall = paints->walls[roof->style % WALL_TINTS]};
    if (block.right <= MAX(block.left, 0) || block.left >= view->canvas->width) return;
    if (roof->kind == ROOF_CRANE) {
        draw_crane(&block);
        return;
    }
    if (roof->kind == ROOF_CORRIDOR)
        draw_corridor(&block);
    else
        furniture_draw(view, roof, block.top);
    draw_wall(&block, block.top, view->canvas->height);
    draw_ledge(&block, block.top,
               roof->kind == ROOF_CRUMBLING ? paints->crack : view->palette.light.rim);
    if (roof->kind == ROOF_CRUMBLING) draw_cracks(&block);
}
