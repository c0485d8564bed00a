#include "common/scenes/atlas/page.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/render/relief.h"
#include "common/scenes/hud.h"

enum {
    LEGEND_COLS = 23,
    LEGEND_ROWS = GROUND_COUNT,
    LEGEND_ROOM = 70, /* columns of canvas, below which it would hide too much */
    RULER_COLS = 10,
    NAME_SHADE = 165, /* of 256, behind a name */
    SEA_PAPER = 0x0000AA,
    WAVE_SPACING = 5, /* cells, in a sea of letters */
};

/* Such a look has too little to show relief with, so each ground gets its letter. */
static bool is_lettered(Look look)
{
    return look.colors == COLORS_NONE || (look.glyphs == GLYPHS_ASCII && look.colors == COLORS_16);
}

/* Whole cells of the world's own grid, so that panning moves the picture and does not change it. */
static Tiling tiling_for(const Page *page, const Canvas *canvas)
{
    float width = page->scale * CELL_WIDTH, height = page->scale * CELL_HEIGHT;
    int left = (int)(page->x / width) - canvas->cols / 2;
    int top = (int)(page->y / height) + 1 + canvas->rows / 2;
    return (Tiling){(float)left * width, (float)top * height, width, height,
                    canvas->cols,        canvas->rows};
}

static Color paper_of(WorldTile tile, Look look)
{
    return tile == GROUND_WATER && look.colors != COLORS_NONE ? SEA_PAPER : 0;
}

static void draw_tile(const Page *page, Canvas *canvas, TilePoint at, WorldTile tile)
{
    const TileType *type = &WORLD_TILE_TYPES[tile];
    if (tile >= WORLD_TILE_PLACES) {
        label_print(canvas, at.x, at.y, (LabelStyle){.bg = type->color}, "%c", type->letter);
    } else if (is_lettered(canvas->look)) {
        LabelStyle style = {.fg = type->color, .bg = paper_of(tile, canvas->look)};
        label_print(canvas, at.x, at.y, style, "%c", type->letter);
    } else {
        label_erase(canvas, at.x, at.y, 1, 1);
        draw_fill_rect(canvas, at.x * CELL_WIDTH, at.y * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT,
                       relief_color(page->world, tile, canvas->look.colors));
    }
}

static void draw_legend(const Page *page, Canvas *canvas, int top)
{
    LabelStyle style = {.fg = LABEL_INK, .bg = LABEL_PANEL};
    for (WorldTile tile = 0; tile < WORLD_TILE_COUNT; tile++) {
        TilePoint at = {tile < LEGEND_ROWS ? 13 : 1, top + tile % LEGEND_ROWS};
        draw_tile(page, canvas, at, tile);
        label_print(canvas, at.x + 2, at.y, style, "%s", WORLD_TILE_TYPES[tile].name);
    }
    style.fg = LABEL_DIM;
    label_print(canvas, 1, top + LEGEND_ROWS, style, "|--------| %.0f m",
                RULER_COLS * CELL_WIDTH * page->scale * WORLD_UNIT_METRES);
    if (!page->flight.given) return;
    label_print(canvas, 1, top + PLACE_KINDS, (LabelStyle){.bg = LABEL_ACCENT}, "@");
    label_print(canvas, 3, top + PLACE_KINDS, (LabelStyle){LABEL_INK, LABEL_PANEL, ALIGN_LEFT, 0},
                "you");
}

static void draw_hud(const Page *page, Canvas *canvas)
{
    static const KeyHelp AT_A_PLACE[] = {
        {"Enter", "land"}, {"Space", "next place"}, {"m", "fly"}, {"+ -", "zoom"}, {}};
    static const KeyHelp ELSEWHERE[] = {
        {"Enter", "nearest place"}, {"m", "fly"}, {"+ -", "zoom"}, {}};
    const Place *place = page->chosen;
    float x = place ? place->x : page->x, y = place ? place->y : page->y;
    WorldTile tile =
        place ? WORLD_TILE_PLACES + (int)place->kind : (int)world_ground(page->world, x, y);
    Hud hud = {.name = place ? place->name : nullptr, .hints = place ? AT_A_PLACE : ELSEWHERE};
    hud_add_state(&hud, "%s, %.0f m", WORLD_TILE_TYPES[tile].name,
                  world_height(page->world, x, y, 0) * WORLD_UNIT_METRES);
    hud_draw(canvas, &hud);
}

static void draw_cursor(const Page *page, Canvas *canvas, const Tiling *tiling)
{
    const Place *place = page->chosen;
    TilePoint at = survey_locate(tiling, place ? place->x : page->x, place ? place->y : page->y);
    label_print(canvas, at.x - 1, at.y, (LabelStyle){.bg = LABEL_ACCENT}, "[+]");
    if (place)
        draw_tile(page, canvas, at, WORLD_TILE_PLACES + (int)place->kind);
    else if (page->flight.given && page->flight.x == page->x && page->flight.y == page->y)
        label_print(canvas, at.x, at.y, (LabelStyle){.bg = LABEL_ACCENT}, "@");
}

/* The top row is the HUD's, and the bottom one the caption's. */
static bool is_map_row(const Canvas *canvas, int row)
{
    return row > 0 && row < canvas->rows - 1;
}

/* In the first of the spots around its mark that has a free cell at each end, or not at all. */
static void draw_name(const Page *page, Canvas *canvas, const Place *place, TilePoint mark)
{
    int length = (int)strlen(place->name), gap = place == page->chosen ? 3 : 2;
    const TilePoint spots[] = {
        {gap, 0}, {1 - gap - length, 0}, {-length / 2, 1}, {-length / 2, -1}};
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        int col = mark.x + spots[i].x, row = mark.y + spots[i].y;
        if (!is_map_row(canvas, row) || !label_has_room(canvas, col - 1, row, length + 2)) continue;
        LabelStyle style = {.fg = place == page->chosen ? LABEL_ACCENT : LABEL_INK};
        if (is_lettered(canvas->look)) label_panel(canvas, col - 1, row, length + 2, 1, 0);
        for (int at = 0; at < length; at++) {
            if (canvas->look.colors > COLORS_16)
                style.bg =
                    color_mix(canvas_cell_mean(canvas, col + at, row), LABEL_PANEL, NAME_SHADE);
            label_print(canvas, col + at, row, style, "%c", place->name[at]);
        }
        return;
    }
}

/* Every mark comes before any name, and towns' names before the others'. */
static void draw_places(const Page *page, Canvas *canvas, const Tiling *tiling)
{
    const float all_names_scale = 4;
    const Place *places = world_places(page->world);
    TilePoint marks[WORLD_PLACES];
    bool is_marked[WORLD_PLACES];
    for (int i = 0; i < WORLD_PLACES; i++) {
        marks[i] = survey_locate(tiling, places[i].x, places[i].y);
        is_marked[i] =
            is_map_row(canvas, marks[i].y) && label_has_room(canvas, marks[i].x, marks[i].y, 1);
        if (is_marked[i])
            draw_tile(page, canvas, marks[i], WORLD_TILE_PLACES + (int)places[i].kind);
    }
    TilePoint flight = survey_locate(tiling, page->flight.x, page->flight.y);
    if (page->flight.given && label_has_room(canvas, flight.x, flight.y, 1))
        label_print(canvas, flight.x, flight.y, (LabelStyle){.bg = LABEL_ACCENT}, "@");
    if (page->chosen) draw_name(page, canvas, page->chosen, marks[page->chosen - places]);
    for (int i = 0; i < WORLD_PLACES; i++)
        if (is_marked[i] && &places[i] != page->chosen &&
            (places[i].kind == PLACE_TOWN || page->scale <= all_names_scale))
            draw_name(page, canvas, &places[i], marks[i]);
}

/* Fills the cells that have no text yet. The sea is mostly blank, so that the land stands out. */
static void draw_letters(const Page *page, Canvas *canvas, const Tiling *tiling)
{
    uint8_t *tiles = canvas_scratch(canvas, (size_t)canvas->cols * canvas->rows);
    if (!tiles) return;
    survey_grounds(page->world, tiling, tiles);
    int phase =
        (int)(tiling->left / tiling->tile_width) - 2 * (int)(tiling->top / tiling->tile_height);
    for (int row = 0; row < canvas->rows; row++)
        for (int col = 0; col < canvas->cols; col++) {
            const TileType *type = &WORLD_TILE_TYPES[tiles[row * canvas->cols + col]];
            bool is_calm =
                type == &WORLD_TILE_TYPES[GROUND_WATER] && (phase + col + 2 * row) % WAVE_SPACING;
            TextCell *cell = &canvas->text[row * canvas->cols + col];
            if (!cell->letter)
                *cell =
                    (TextCell){.letter = is_calm ? ' ' : type->letter,
                               .fg = type->color,
                               .bg = paper_of((WorldTile)(type - WORLD_TILE_TYPES), canvas->look)};
        }
}

/* The world wraps, but each place is marked once. What would be a second sight of it is dimmed. */
static void dim_repeats(const Page *page, Canvas *canvas)
{
    const int share = 170;
    int side = (int)(WORLD_SIZE / page->scale);
    int margin_x = MAX(canvas->width - side, 0) / 2, margin_y = MAX(canvas->height - side, 0) / 2;
    for (int i = 0; i < 2; i++) {
        draw_tint_rect(canvas, i * (canvas->width - margin_x), 0, margin_x, canvas->height, 0,
                       share);
        draw_tint_rect(canvas, margin_x, i * (canvas->height - margin_y),
                       canvas->width - 2 * margin_x, margin_y, 0, share);
    }
}

void page_draw(const Page *page, Canvas *canvas)
{
    Tiling tiling = tiling_for(page, canvas);
    if (is_lettered(canvas->look)) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0);
    } else {
        relief_draw(canvas, page->world,
                    &(ReliefFrame){tiling.left, tiling.top, page->scale, page->scale}, page->isa);
        dim_repeats(page, canvas);
    }
    /* Its swatches are pixels, so until the end a blank panel keeps its cells from the names. */
    int legend_top = canvas->rows - 2 - LEGEND_ROWS;
    bool has_legend = page->shows_legend && canvas->cols >= LEGEND_ROOM && legend_top >= 2;
    if (has_legend) label_panel(canvas, 0, legend_top, LEGEND_COLS, LEGEND_ROWS + 1, LABEL_PANEL);
    if (page->shows_cursor) {
        draw_hud(page, canvas);
        draw_cursor(page, canvas, &tiling);
    }
    draw_places(page, canvas, &tiling);
    if (is_lettered(canvas->look)) draw_letters(page, canvas, &tiling);
    if (has_legend) draw_legend(page, canvas, legend_top);
}
