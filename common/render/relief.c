#include "common/render/relief.h"

#include "common/base/numbers.h"
#include "common/base/segment.h"
#include "common/canvas/draw.h"
#include "common/render/relief_ground.h"
#include "common/world/maps.h"

enum { ROOF = 0xC03828, SNOW = 0xF0F4FA };

constexpr float DETAIL_SCALE = 2.0f; /* units to a pixel, from which houses and trees show */

/* For sixteen colours: in shade, and in light. Only the dark eight can fill a cell without a weave.
 */
static const Color INKS[GROUND_COUNT][2] = {
    [GROUND_WATER] = {0x0000AA, 0x0000AA}, [GROUND_BEACH] = {0xAAAA00, 0xAAAA00},
    [GROUND_GRASS] = {0x007000, 0x00AA00}, [GROUND_FOREST] = {0x003800, 0x005500},
    [GROUND_ROCK] = {0x555555, 0xAAAAAA},  [GROUND_SNOW] = {0xAAAAAA, 0xFFFFFF},
    [GROUND_RIVER] = {0x00AAAA, 0x00AAAA},
};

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
    float reach = radius + 0.5f;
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

bool relief_draw(Canvas *canvas, const World *world, const ReliefFrame *frame, Isa isa)
{
    Painter painter = {
        .world = world, .frame = frame, .is_inked = canvas->look.colors <= COLORS_16};
    for (int ground = 0; ground < GROUND_COUNT; ground++) {
        painter.grounds[ground] = relief_color(world, (WorldTile)ground, canvas->look.colors);
        painter.shaded[ground] = INKS[ground][0];
    }
    float *rows =
        canvas_scratch(canvas, sizeof *rows * RELIEF_ROWS * (canvas->width + RELIEF_ROW_SPARE));
    if (!rows) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, painter.grounds[GROUND_WATER]);
        return false;
    }
    KERNEL_SELECT(relief_ground, isa)(canvas, &painter, rows);
    draw_rivers(canvas, &painter);
    if (frame->pixel_width <= DETAIL_SCALE) draw_houses_and_trees(canvas, &painter);
    return true;
}
