/* Every colour here is constant along a row of cells, so that a moving edge costs no new pen. */
#include "common/scenes/run/backdrop.h"

#include "common/base/numbers.h"
#include "common/canvas/draw.h"

enum {
    HORIZON = 76, /* units, as are the other sizes here */

    MOON_RADIUS = 10,
    CLOUDS = 7,
    CLOUD_SLOWNESS = 90,
    CELLS_A_STAR = 55,
    STARS_ABOVE = 100,
    TWINKLE_TICKS = 200,
    BEACON_TICKS = 90,
};

typedef struct {
    int slowness; /* the course moves this many times as fast */
    int slot;     /* the width that each tower has to itself */
    int lowest, highest;
    int lit_percent;
} Layer;

/* The farthest is solid up to the highest roof, so that nothing there is lost in the glow. */
static const Layer LAYERS[SKYLINE_LAYERS] = {
    {.slowness = 40, .slot = 14, .lowest = 74, .highest = 108},
    {.slowness = 18, .slot = 24, .lowest = 54, .highest = 96, .lit_percent = 9},
    {.slowness = 8, .slot = 44, .lowest = 28, .highest = 70},
};

static int height_y(const View *view, int units)
{
    return view->ground - view_dots(view, units);
}

static Color sky_color(const View *view, int y)
{
    const Color *stops = view->palette.light.sky;
    int last = view->palette.sky_stops - 1;
    int along = (y & -CELL_HEIGHT) * 256 * last / MAX(height_y(view, HORIZON), 1);
    if (!view->palette.graded) along = (along + 128) & -256;
    if (along >= 256 * last) return stops[last];
    return color_mix(stops[along / 256], stops[along / 256 + 1], along % 256);
}

/* How many pixels a layer has moved, in steps that the terminal can show. */
static int scroll(const View *view, int slowness)
{
    int64_t pixels = (int64_t)view->game->x * view->zoom / (ZOOM_ONE * UNIT) / slowness;
    return (int)pixels & -CELL_WIDTH;
}

/* Fills a disc, less a bite of the same size that is `bite` pixels to its left, if that is not 0.
 */
static void draw_disc(const View *view, int x, int y, int radius, int bite, int share)
{
    for (int top = MAX((y - radius) & -DOT_HEIGHT, 0); top < y + radius; top += DOT_HEIGHT) {
        int half = view_half_chord(view, radius, top - y);
        int width = bite ? MIN(bite, 2 * half) : 2 * half;
        Color color = color_mix(sky_color(view, top), view->palette.light.orb, share);
        draw_fill_rect(view->canvas, x + half - width, top, width, DOT_HEIGHT, color);
    }
}

static void draw_orb(const View *view)
{
    const Palette *palette = &view->palette;
    int x = view->canvas->cols * 3 / 4 * CELL_WIDTH, y = height_y(view, palette->orb_height);
    int radius = view_dots(view, palette->moon ? MOON_RADIUS : SUN_RADIUS);
    if (palette->moon) {
        if (palette->graded) draw_disc(view, x, y, radius, 0, 24);
        draw_disc(view, x, y, radius, view_cells(view, MOON_RADIUS * 2 / 3), 256);
        return;
    }
    if (palette->graded) {
        draw_disc(view, x, y, radius * 2, 0, 18);
        draw_disc(view, x, y, radius * 7 / 5, 0, 48);
    }
    draw_disc(view, x, y, radius, 0, 256);
}

static void draw_clouds(const View *view)
{
    int floor = height_y(view, STARS_ABOVE),
        span = view->canvas->width * 3 / 2 + view_cells(view, 70);
    for (int i = 0; i < CLOUDS; i++) {
        uint32_t bits = view_hash(CLOUDS, i);
        int width = view_cells(view, 30 + (int)(bits % 40));
        int y = floor * (i + 2) / (CLOUDS + 2) & -CELL_HEIGHT;
        int start = span * (i * 3 % CLOUDS) / CLOUDS + scroll(view, CLOUD_SLOWNESS + 9 * i);
        int x = (span - start % span - width) & -CELL_WIDTH;
        Color color = color_mix(sky_color(view, y), view->palette.light.cloud,
                                view->palette.graded ? 50 + 16 * i : 256);
        int inset = width / 5 & -CELL_WIDTH, thin = view->dot_width;
        draw_fill_rect(view->canvas, x, y + CELL_HEIGHT - thin, inset, thin, color);
        draw_fill_rect(view->canvas, x + inset, y + DOT_HEIGHT, width - inset, DOT_HEIGHT, color);
        draw_fill_rect(view->canvas, x + 2 * inset, y, inset, CELL_HEIGHT, color);
        draw_fill_rect(view->canvas, x + 2 * inset, y + CELL_HEIGHT, width * 3 / 4 & -CELL_WIDTH,
                       DOT_HEIGHT, color);
    }
}

/* A layer sinks into the haze toward the street. */
static Color layer_color(const View *view, int layer, int y)
{
    const Daylight *light = &view->palette.light;
    int start = height_y(view, LAYERS[layer].lowest + 16), depth = (y & -CELL_HEIGHT) - start;
    if (depth <= 0 || !view->palette.graded) return light->skyline[layer];
    return color_mix(light->skyline[layer], light->haze,
                     (200 - 24 * layer) * depth / (view->canvas->height - start));
}

typedef struct {
    const View *view;
    const Color *colors; /* for each row of cells */
    int floor;           /* below it the layer is solid */
} Masonry;

static void draw_block(const Masonry *masonry, int x, int top, int width, int bottom)
{
    for (int y = MAX(top, 0), next; y < MIN(bottom, masonry->floor); y = next) {
        next = MIN((y | (CELL_HEIGHT - 1)) + 1, bottom);
        draw_fill_rect(masonry->view->canvas, x, y, width, next - y,
                       masonry->colors[y / CELL_HEIGHT]);
    }
}

static void draw_crown(const Masonry *masonry, int x, int top, int width, uint32_t bits)
{
    const View *view = masonry->view;
    int step = view_dots(view, 4), inset = MAX(width / 5 & -CELL_WIDTH, CELL_WIDTH);
    int middle = x + (width / 2 & -CELL_WIDTH), mast = top - 3 * step;
    switch (bits % 6) {
    case 0: /* stepped, with a spire */
        draw_block(masonry, x + inset, top - step, width - 2 * inset, top);
        draw_block(masonry, x + 2 * inset, top - 2 * step, width - 4 * inset, top);
        draw_block(masonry, middle, mast - step, view->dot_width, top);
        break;
    case 1: /* a mast, with a beacon */
        draw_block(masonry, x + inset, mast, view->dot_width, top);
        if (view->palette.rich && view->palette.night > 0 &&
            (view->game->tick / BEACON_TICKS + bits / 6) % 2)
            view_dot(view, x + inset, mast, view->palette.paints->alarm);
        break;
    case 2: /* sloped */
        for (int i = 1; i <= 3; i++)
            draw_block(masonry, x + i * inset, top - i * DOT_HEIGHT, width - i * inset, top);
        break;
    case 3: /* a penthouse */
        draw_block(masonry, x + inset, top - step, middle - x, top);
        break;
    default:
        break;
    }
}

static void draw_far_lights(const Masonry *masonry, int x, int top, int width, uint32_t bits,
                            int percent)
{
    const View *view = masonry->view;
    Color lamp = view->palette.paints->lamps[0];
    int share = 70 + view->palette.night / 4, pitch = view_cells(view, 4);
    if (!view->palette.rich) return;
    for (int y = MAX(top + 2 * CELL_HEIGHT - 1, 0) & -CELL_HEIGHT; y < masonry->floor;
         y += CELL_HEIGHT)
        for (int at = CELL_WIDTH; at < width - CELL_WIDTH; at += pitch)
            if (view_hash(bits, at << 10 | y) % 100 < (uint32_t)percent)
                view_dot(view, x + at, y, color_mix(masonry->colors[y / CELL_HEIGHT], lamp, share));
}

static void draw_layer(const View *view, int index, Color *colors)
{
    const Layer *layer = &LAYERS[index];
    Canvas *canvas = view->canvas;
    Masonry masonry = {view, colors, MIN(height_y(view, layer->lowest - 6), canvas->height)};
    for (int row = 0; row < canvas->rows; row++)
        colors[row] = layer_color(view, index, row * CELL_HEIGHT);

    int slot = MAX(view_cells(view, layer->slot), 3 * CELL_WIDTH),
        moved = scroll(view, layer->slowness);
    for (int tower = moved / slot - 1; tower * slot < moved + canvas->width; tower++) {
        uint32_t bits = view_hash(view->game->course.city + (uint32_t)index, tower);
        /* Most towers are low, so that the tall ones stand out. */
        int tallness = (int)(bits & 0xFF) * (int)(bits & 0xFF) >> 8;
        int top = height_y(view, layer->lowest + (layer->highest - layer->lowest) * tallness / 256);
        int width = slot * (5 + (int)(bits >> 8 & 3)) / 8 & -CELL_WIDTH;
        int x = tower * slot - moved + ((slot - width) * (int)(bits >> 10 & 3) / 2 & -CELL_WIDTH);
        top &= -CELL_HEIGHT;
        draw_block(&masonry, x, top, width, masonry.floor);
        draw_crown(&masonry, x, top, width, bits >> 12);
        if (layer->lit_percent) draw_far_lights(&masonry, x, top, width, bits, layer->lit_percent);
    }

    int solid = masonry.floor;
    bool nearest = index == SKYLINE_LAYERS - 1;
    masonry.floor = nearest ? canvas->height : height_y(view, layer[1].lowest - 6);
    draw_block(&masonry, 0, solid, canvas->width, masonry.floor);
}

void backdrop_draw(const View *view)
{
    Canvas *canvas = view->canvas;
    Color *colors = canvas_scratch(canvas, (size_t)canvas->rows * sizeof *colors);
    int sky_end = colors ? height_y(view, LAYERS[0].lowest - 6) : canvas->height;
    for (int y = 0; y < sky_end; y += CELL_HEIGHT)
        draw_fill_rect(canvas, 0, y, canvas->width, CELL_HEIGHT, sky_color(view, y));
    draw_orb(view);
    if (view->palette.rich) draw_clouds(view);
    for (int layer = 0; colors && layer < SKYLINE_LAYERS; layer++) draw_layer(view, layer, colors);
}

void backdrop_draw_stars(const View *view)
{
    Canvas *canvas = view->canvas;
    int rows = height_y(view, STARS_ABOVE) / CELL_HEIGHT;
    for (int i = 0; i < rows * canvas->cols / CELLS_A_STAR; i++) {
        uint32_t bits = view_hash(CELLS_A_STAR, i);
        int col = (int)(bits & 0xFFF) % canvas->cols, row = (int)(bits >> 12 & 0xFFF) % rows;
        /* The highest come out first. */
        int shine = MIN(view->palette.night + 50 - row * 200 / rows - (int)(bits >> 26), 224) & -32;
        Color sky = sky_color(view, row * CELL_HEIGHT);
        TextCell *cell = &canvas->text[row * canvas->cols + col];
        if (shine <= 0 || cell->letter || canvas_cell_mean(canvas, col, row) != sky) continue;
        bool bright = (view->game->x / (TWINKLE_TICKS * UNIT) + i) % 9 == 0;
        Color color =
            color_mix(sky, view->palette.paints->star, view->palette.graded ? shine : 256);
        *cell = (TextCell){.letter = bright ? '+' : '.', .fg = color, .bg = COLOR_CLEAR};
    }
}
