#include "common/render/relief.h"

#include "common/base/numbers.h"
#include "common/base/segment.h"
#include "common/canvas/draw.h"
#include "common/world/maps.h"

enum { ROOF = 0xC03828, SNOW = 0xF0F4FA, SHADE = 0x141C3C, SUNSHINE = 0xFFF8DC };

#define DETAIL_SCALE 2.0f  /* units to a pixel, from which houses and trees show */
#define SHELF_DEPTH 5.0f   /* units at which the sea is half way to its darkest */
#define INK_SHADE (-0.22f) /* the relief below which sixteen colours use their darker ink */

/* For sixteen colours: in shade, and in light. Only the dark eight can fill a cell without a weave.
 */
static const Color INKS[GROUND_COUNT][2] = {
    [GROUND_WATER] = {0x0000AA, 0x0000AA}, [GROUND_BEACH] = {0xAAAA00, 0xAAAA00},
    [GROUND_GRASS] = {0x007000, 0x00AA00}, [GROUND_FOREST] = {0x003800, 0x005500},
    [GROUND_ROCK] = {0x555555, 0xAAAAAA},  [GROUND_SNOW] = {0xAAAAAA, 0xFFFFFF},
    [GROUND_RIVER] = {0x00AAAA, 0x00AAAA},
};

typedef struct {
    const World *world;
    const ReliefFrame *frame;
    bool is_inked;
    Color grounds[GROUND_COUNT];
} Painter;

Color relief_color(const World *world, WorldTile tile, ColorDepth colors)
{
    if (tile >= WORLD_TILE_PLACES) return WORLD_TILE_TYPES[tile].color;
    if (colors <= COLORS_16) return INKS[tile][1];
    const Climate *climate = world->climate;
    const Color grounds[GROUND_COUNT] = {
        [GROUND_WATER] = color_mix(climate->deeps, climate->shallows, 50),
        [GROUND_BEACH] = climate->sand,
        [GROUND_GRASS] = color_mix(climate->grass[0], climate->grass[1], 170),
        [GROUND_FOREST] = color_mix(climate->forest[0], climate->forest[1], 150),
        [GROUND_ROCK] = color_mix(climate->rock[0], climate->rock[1], 230),
        [GROUND_SNOW] = SNOW,
        [GROUND_RIVER] = color_mix(climate->shallows, 0x3C90FF, 170),
    };
    return grounds[tile];
}

/* Blends the four cells around a point. The shore is drawn from the heights, so here it is sand. */
static Color land_color(const Painter *painter, float x, float y)
{
    const int mask = WORLD_SIZE - 1;
    int column = (int)((x - 0.5f) * 256), row = (int)((y - 0.5f) * 256);
    Color rows[2];
    for (int i = 0; i < 2; i++) {
        const uint8_t *cells = painter->world->grounds[((row >> 8) + i) & mask];
        rows[i] = color_mix(painter->grounds[MAX(cells[column >> 8 & mask], GROUND_BEACH)],
                            painter->grounds[MAX(cells[((column >> 8) + 1) & mask], GROUND_BEACH)],
                            column & 255);
    }
    return color_mix(rows[0], rows[1], row & 255);
}

static Color sea_color(const Painter *painter, float depth)
{
    const Climate *climate = painter->world->climate;
    if (painter->is_inked) return INKS[GROUND_WATER][1];
    return color_mix(color_mix(climate->shallows, climate->deeps, 40),
                     color_mix(climate->deeps, SHADE, 40),
                     (int)(256 * depth / (depth + SHELF_DEPTH)));
}

/* The first three point to the same column in the rows of heights around the pixel. */
static Color paint(const Painter *painter, const float *above, const float *heights,
                   const float *below, float x, float y)
{
    float east = (heights[1] - heights[-1]) / (2 * painter->frame->pixel_width);
    float north = (*above - *below) / (2 * painter->frame->pixel_height);
    float fall = (fabsf(heights[1] - heights[-1]) + fabsf(*above - *below)) / 2 + 1e-3f;
    float dry = painter->is_inked ? (float)(*heights >= 0) : *heights / fall + 0.5f;
    Color sea = dry < 1 ? sea_color(painter, MAX(-*heights, 0)) : 0;
    if (dry <= 0) return sea;

    float relief = (east - north) * 0.7f / sqrtf(1 + east * east + north * north);
    if (painter->is_inked)
        return INKS[MAX(world_ground(painter->world, x, y), GROUND_BEACH)][relief > INK_SHADE];
    Color land = land_color(painter, x, y);
    land = relief < 0 ? color_mix(land, SHADE, (int)(relief * -190))
                      : color_mix(land, SUNSHINE, (int)(relief * 85));
    return dry < 1 ? color_mix(sea, land, (int)(dry * 256)) : land;
}

/* A line with round ends, in units. */
typedef struct {
    float x, y, east, north, radius;
    Color color;
} Stroke;

static void draw_stroke(Canvas *canvas, const Painter *painter, Stroke stroke)
{
    const ReliefFrame *frame = painter->frame;
    float half_width = (float)canvas->width / 2, half_height = (float)canvas->height / 2;
    float x = half_width + world_offset(frame->left + half_width * frame->pixel_width, stroke.x) /
                               frame->pixel_width;
    float y = half_height - world_offset(frame->top - half_height * frame->pixel_height, stroke.y) /
                                frame->pixel_height;
    float right = stroke.east / frame->pixel_width, down = -stroke.north / frame->pixel_height;
    float radius = MAX(stroke.radius / MAX(frame->pixel_width, frame->pixel_height), 0.4f);
    float reach = radius + 1;
    int last_row = MIN((int)(y + MAX(down, 0) + reach), canvas->height - 1);
    int last_col = MIN((int)(x + MAX(right, 0) + reach), canvas->width - 1);
    Segment segment = segment_toward(right, down);
    for (int row = MAX((int)(y + MIN(down, 0) - reach), 0); row <= last_row; row++)
        for (int col = MAX((int)(x + MIN(right, 0) - reach), 0); col <= last_col; col++) {
            float cover =
                radius + 0.5f -
                segment_approach(segment, (float)col + 0.5f - x, (float)row + 0.5f - y).distance;
            if (cover <= (painter->is_inked ? 0.3f : 0)) continue;
            Color *pixel = &canvas->pixels[(size_t)row * canvas->width + col];
            *pixel = color_mix(*pixel, stroke.color,
                               painter->is_inked ? 256 : (int)(MIN(cover, 1) * 256));
        }
}

/* As lines, since most are narrower than a pixel. */
static void draw_rivers(Canvas *canvas, const Painter *painter)
{
    const Features *features = &painter->world->features;
    for (int i = 0; i < features->river_point_count; i++) {
        const RiverPoint *from = &features->river_points[i];
        if (from->next == RIVER_END ||
            world_ground(painter->world, from->x, from->y) == GROUND_WATER)
            continue;
        const RiverPoint *to = &features->river_points[from->next];
        draw_stroke(canvas, painter,
                    (Stroke){from->x, from->y, world_offset(from->x, to->x),
                             world_offset(from->y, to->y), from->radius,
                             painter->grounds[GROUND_RIVER]});
    }
}

static void draw_houses_and_trees(Canvas *canvas, const Painter *painter)
{
    const Features *features = &painter->world->features;
    for (const WorldProp *prop = features->props; prop < features->props + features->prop_count;
         prop++)
        if (prop->kind == PROP_HOUSE)
            draw_stroke(canvas, painter,
                        (Stroke){prop->x - prop->north / 2, prop->y + prop->east / 2, prop->north,
                                 -prop->east, 1.1f, ROOF});
        else if (prop->kind == PROP_FIR || prop->kind == PROP_OAK)
            draw_stroke(
                canvas, painter,
                (Stroke){prop->x, prop->y, .radius = 1, .color = painter->grounds[GROUND_FOREST]});
}

bool relief_draw(Canvas *canvas, const World *world, const ReliefFrame *frame)
{
    Painter painter = {
        .world = world, .frame = frame, .is_inked = canvas->look.colors <= COLORS_16};
    for (int ground = 0; ground < GROUND_COUNT; ground++)
        painter.grounds[ground] = relief_color(world, (WorldTile)ground, canvas->look.colors);
    /* Three rows of heights take turns, each with a pixel to spare at both ends. */
    int stride = canvas->width + 2, level = 0;
    float *rows = canvas_scratch(canvas, sizeof *rows * 3 * stride);
    if (!rows) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, painter.grounds[GROUND_WATER]);
        return false;
    }
    while (level < WORLD_LEVELS - 1 && (float)(2 << level) <= frame->pixel_width) level++;
    for (int row = -2; row < canvas->height; row++) {
        float y = frame->top - ((float)row + 0.5f) * frame->pixel_height;
        float *below = rows + (row + 2) % 3 * stride + 1;
        for (int col = -1; col <= canvas->width; col++)
            below[col] = world_height(world, frame->left + ((float)col + 0.5f) * frame->pixel_width,
                                      y - frame->pixel_height, level);
        if (row < 0) continue;
        const float *above = rows + row % 3 * stride + 1,
                    *heights = rows + (row + 1) % 3 * stride + 1;
        Color *pixels = canvas->pixels + (size_t)row * canvas->width;
        for (int col = 0; col < canvas->width; col++)
            pixels[col] = paint(&painter, above + col, heights + col, below + col,
                                frame->left + ((float)col + 0.5f) * frame->pixel_width, y);
    }
    draw_rivers(canvas, &painter);
    if (frame->pixel_width <= DETAIL_SCALE) draw_houses_and_trees(canvas, &painter);
    return true;
}
