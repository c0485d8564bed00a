#include "common/render/local/overhead.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/render/local/brushes.h"
#include "common/world/local/mottle.h"

/* Underground, walls and floors are lit as if this far from the eye, which tells them apart. */
constexpr float WALL_DEPTH = 1.0f;
constexpr float FLOOR_DEPTH = 3.4f;
constexpr float FOOT_BELOW_MIDDLE = 0.4f; /* tiles */
constexpr float ACTOR_WIDTH = 1.4f;       /* tiles: larger than life, so as to be seen */
constexpr float FIGURE_WIDTH_MIN = 0.9f;  /* tiles */

static const Light MOSSY = {0.8f, 1.05f, 0.8f};

typedef struct {
    Sheet sheet;
    Brushes brushes;
    const Overhead *view;
    Swatches *swatches;
} Frame;

/* `patch` has its rectangle in tiles. */
static void paint(const Frame *frame, Patch patch)
{
    float scale = (float)frame->view->scale;
    patch.left = patch.left * scale - (float)frame->view->left;
    patch.top = patch.top * scale - (float)frame->view->top;
    patch.width *= scale;
    patch.height *= scale;
    patch.depth = WALL_DEPTH;
    patch.opacity = 1;
    if (patch.left + patch.width > 0 && patch.top + patch.height > 0 &&
        patch.left < (float)frame->sheet.width && patch.top < (float)frame->sheet.height)
        frame->brushes.patch(&frame->sheet, &patch);
}

static void paint_prop(const Frame *frame, const Prop *prop, Light light)
{
    float growth = prop->figure >= FIGURE_FIND ? ACTOR_WIDTH / prop->width
                                               : MAX(FIGURE_WIDTH_MIN / prop->width, 1.0f);
    float width = prop->width * growth,
          height = prop->figure == FIGURE_PILLAR ? prop->height : prop->height * growth;
    paint(frame, (Patch){.left = prop->x - width / 2,
                         .top = prop->y + FOOT_BELOW_MIDDLE + prop->lift - height,
                         .width = width,
                         .height = height,
                         .u_span = 1,
                         .v_span = 1,
                         .texture = prop->figure,
                         .light = light,
                         .shines = prop->shines});
}

/* A wall shows its face where there is open ground below it, and elsewhere its top. */
static void paint_solid(const Frame *frame, int x, int y, int length)
{
    const Scenery *scenery = frame->sheet.scenery;
    Tile tile = local_map_tile(scenery->map, x, y);
    Facing facing = scenery_wall(scenery, tile);
    Patch patch = {.left = (float)x,
                   .top = (float)y,
                   .width = (float)length,
                   .height = 1,
                   .u = (float)(x % TEXTURE_TILES) / TEXTURE_TILES,
                   .v = (float)(y % TEXTURE_TILES) / TEXTURE_TILES,
                   .u_span = (float)length / TEXTURE_TILES,
                   .v_span = 1.0f / TEXTURE_TILES};
    bool shows_face =
        y + 1 < scenery->map->height && !tile_is_solid(local_map_tile(scenery->map, x, y + 1));
    if (tile == TILE_ROOF_LIT || tile == TILE_ROOF_SHADED) {
        facing = scenery_roof(scenery, (TilePoint){x, y}, tile == TILE_ROOF_LIT);
    } else if (tile_is_house(tile)) {
        patch.v_span = HOUSE_EAVES / HOUSE_RIDGE - 0.1f;
        patch.v = 0.94f - patch.v_span;
    } else if (tile == TILE_ROCK) {
        float size = 1.45f + mottle_speck(x, y, 1) * 0.4f;
        Prop rock = {(float)x + 0.5f, (float)y + 0.7f, size, size, 0, FIGURE_BOULDER, false};
        Light light = light_times(facing.light, scenery_glow(scenery, rock.x, rock.y));
        paint_prop(frame, &rock, light_scaled(light, 0.62f + mottle_speck(x, y, 2) * 0.25f));
        return;
    } else {
        /* From above, missing bricks would look like ways through. */
        facing.texture = TEXTURE_BRICKS;
        facing.light = light_times(facing.light,
                                   tile == TILE_BROKEN_WALL ? MOSSY : (Light){1.15f, 1.15f, 1.15f});
    }
    patch.texture = facing.texture;
    patch.light = facing.light;
    paint(frame, patch);
    if (shows_face && !tile_is_house(tile)) {
        patch.top += 0.6f;
        patch.height = 0.4f;
        patch.v_span *= patch.height;
        patch.light = light_times(light_scaled(facing.light, 0.36f),
                                  scenery_glow(scenery, (float)x + 0.5f, (float)y + 1.5f));
        paint(frame, patch);
    }
}

/* Solid ground with no open tile around it is never seen. */
static bool is_buried(const LocalMap *map, int x, int y)
{
    for (int row = MAX(y - 1, 0); row <= MIN(y + 1, map->height - 1); row++)
        for (int col = MAX(x - 1, 0); col <= MIN(x + 1, map->width - 1); col++)
            if (!tile_is_solid(local_map_tile(map, col, row))) return false;
    return local_map_is_underground(map);
}

static int sight_at(const Frame *frame, int x, int y)
{
    const LocalMap *map = frame->sheet.scenery->map;
    if (!local_map_holds(map, x, y)) return SIGHT_UNKNOWN;
    if (frame->view->sight) return frame->view->sight[y * map->width + x];
    return is_buried(map, x, y) ? SIGHT_UNKNOWN : SIGHT_FULL;
}

/* Like tiles of a house are painted as one. */
static void paint_solids(const Frame *frame, int first, int last, int y)
{
    const LocalMap *map = frame->sheet.scenery->map;
    for (int x = first, end = x + 1; x <= last; x = end++) {
        if (!sight_at(frame, x, y)) continue;
        Tile tile = local_map_tile(map, x, y);
        while (tile_is_house(tile) && end <= last && sight_at(frame, end, y) &&
               local_map_tile(map, end, y) == tile)
            end++;
        if (tile_is_solid(tile)) paint_solid(frame, x, y, end - x);
    }
}

/* Veils the square between the middles of four tiles, of which (x, y) is the top left one. */
static void veil(const Frame *frame, int x, int y)
{
    const Overhead *view = frame->view;
    Veil veil = {.left = x * view->scale + view->scale / 2 - view->left,
                 .top = y * view->scale + view->scale / 2 - view->top,
                 .side = view->scale};
    int sum = 0;
    for (int i = 0; i < 4; i++) sum += veil.sights[i] = sight_at(frame, x + i % 2, y + i / 2);
    if (sum < 4 * SIGHT_FULL) frame->brushes.veil(&frame->sheet, &veil);
}

static GroundRow ground_row(const Frame *frame, int row)
{
    const Overhead *view = frame->view;
    float pixel = 1 / (float)view->scale;
    return (GroundRow){.row = row,
                       .x = ((float)view->left + 0.5f) * pixel,
                       .y = ((float)(view->top + row) + 0.5f) * pixel,
                       .x_step = pixel,
                       .footprint = pixel,
                       .light = {1, 1, 1},
                       .depth =
                           local_map_is_underground(frame->sheet.scenery->map) ? FLOOR_DEPTH : 0,
                       .swatches = frame->swatches};
}

/* Paints the rows of pixels from the middle of one row of tiles to the middle of the next. What the
 * veil will hide at either end is left out. */
static void paint_ground(const Frame *frame, int first, int last, int y)
{
    const Sheet *sheet = &frame->sheet;
    const Overhead *view = frame->view;
    bool is_veiled = local_map_is_underground(sheet->scenery->map);
    while (is_veiled && first <= last && !sight_at(frame, first, y) &&
           !sight_at(frame, first, y + 1))
        first++;
    while (is_veiled && first <= last && !sight_at(frame, last, y) && !sight_at(frame, last, y + 1))
        last--;
    if (first > last) return;
    int top = y * view->scale + view->scale / 2 - view->top;
    for (int line = MAX(top, 0); line < MIN(top + view->scale, sheet->height); line++) {
        GroundRow row = ground_row(frame, line);
        row.left = MAX((first - 1) * view->scale - view->left, 0);
        row.right = MIN((last + 2) * view->scale - view->left, sheet->width);
        frame->brushes.ground(sheet, &row);
    }
}

bool overhead_draw(Canvas *canvas, const Scenery *scenery, const Overhead *view, Isa isa)
{
    Frame frame = {.sheet = {.scenery = scenery,
                             .width = canvas->width,
                             .height = canvas->height,
                             .stride = sheet_stride(canvas),
                             .squeeze = 1,
                             .fog = scenery->fog},
                   .brushes = brushes_for(isa),
                   .view = view};
    Sheet *sheet = &frame.sheet;
    frame.swatches = canvas_scratch(canvas, sizeof(Swatches) + (size_t)sheet->stride *
                                                                   sheet->height * sizeof(Color));
    if (!frame.swatches) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, UNSEEN_COLOR);
        return false;
    }
    sheet->pixels = (Color *)(frame.swatches + 1);
    frame.swatches->side = TEXTURE_TILES * view->scale;
    GroundRow top = ground_row(&frame, 0);
    frame.brushes.swatches(sheet, &top, frame.swatches);

    TilePoint first = {view->left / view->scale - 2, view->top / view->scale - 2};
    TilePoint last = {(view->left + sheet->width) / view->scale + 1,
                      (view->top + sheet->height) / view->scale + 1};
    for (int y = first.y; y <= last.y; y++) paint_ground(&frame, first.x, last.x, y);
    for (int y = first.y; y <= last.y; y++) paint_solids(&frame, first.x, last.x, y);
    for (const Prop *prop = scenery->props; prop < scenery->props + scenery->prop_count; prop++)
        if (sight_at(&frame, (int)prop->x, (int)prop->y))
            paint_prop(&frame, prop, (Light){1, 1, 1});
    for (int y = first.y; y <= last.y && local_map_is_underground(scenery->map); y++)
        for (int x = first.x; x <= last.x; x++) veil(&frame, x, y);
    for (int i = 0; i < view->actor_count; i++)
        paint_prop(&frame, &view->actors[i], (Light){1, 1, 1});
    frame.brushes.print(sheet, canvas);
    return true;
}
