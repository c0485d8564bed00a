#include "common/render/local/raycaster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/render/local/brushes.h"
#include "common/render/local/rays.h"

enum {
    SPAN_ARRAYS = sizeof(Spans) / sizeof(float *),
    LAYERS = 2, /* of houses, since a far gable can show over a near roof */
    COLUMN_ARRAYS = LAYERS * 2 * SPAN_ARRAYS + 4,
    /* Up to this height a picture is for a terminal, whose glyphs may show only every other row. */
    SQUEEZED_HEIGHT_MAX = 480,
};

constexpr float FOCAL_SHARE = 0.6f; /* of the picture's longer side */
constexpr float EYE_HEIGHT = 0.9f;  /* tiles, where the ceiling allows */
constexpr float NEAREST = 0.05f;
constexpr float PROP_FADE_NEAR =
    0.55f;                            /* a figure that is walked through has gone at half of this */
constexpr float PROP_SIZE_MIN = 2.0f; /* pixels */
constexpr float RIPPLE_SPEED = 0.5f;  /* tiles a second */
/* Ground is seen so much more squashed than narrowed that a full filter would blur it away. */
constexpr float GROUND_SHARPNESS = 0.55f;

/* How the look tells the parts of the picture apart. */
typedef struct {
    Light ground, ceiling;
    Color sky; /* of a poster */
    bool has_walls;
    Light walls[2]; /* in place of their own colours: those along a column, and along a row */
} Inks;

static Inks inks_for(Look look, bool underground)
{
    if (look.colors == COLORS_NONE)
        return (Inks){.ground = {0.45f, 0.45f, 0.45f},
                      .has_walls = underground,
                      .walls = {{0.85f, 0.85f, 0.85f}, {1.4f, 1.4f, 1.4f}}};
    if (look_is_coarse(look) && underground)
        return (Inks){.ground = {0.1f, 0.1f, 1.3f},
                      .has_walls = true,
                      .walls = {{0.1f, 0.9f, 0.9f}, {1.2f, 1.2f, 1.2f}}};
    if (look_is_coarse(look)) return (Inks){.ground = {0.62f, 0.66f, 0.62f}, .sky = 0x0000AA};
    return (Inks){.ground = {1, 1, 1}, .ceiling = {0.62f, 0.62f, 0.62f}};
}

typedef struct {
    Spans walls, roofs;
} Layer;

typedef struct {
    Sheet sheet;
    Brushes brushes;
    Inks inks;
    Eye eye;
    float ahead_x, ahead_y; /* the right hand is at (-ahead_y, ahead_x) */
    float eye_height, horizon;
    float focal_x, focal_y;
    Layer layers[LAYERS]; /* the nearest first */
    float *hidden_beyond, *hidden_from, *turns, *shortens;
    Patch *patches;
} Frame;

static float *take_array(float **memory, int length)
{
    *memory += length;
    return *memory - length;
}

static Spans take_spans(float **memory, int length)
{
    Spans spans = {.texture = (int32_t *)take_array(memory, length)};
    float **arrays[] = {&spans.top,       &spans.bottom, &spans.depth,  &spans.u,
                        &spans.v,         &spans.u_step, &spans.v_step, &spans.red,
                        &spans.footprint, &spans.green,  &spans.blue};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) *arrays[i] = take_array(memory, length);
    return spans;
}

static bool take_memory(Frame *frame, Canvas *canvas, int patch_count)
{
    Sheet *sheet = &frame->sheet;
    size_t patches = (size_t)patch_count * sizeof(Patch), row = (size_t)sheet->stride * 4;
    frame->patches = canvas_scratch(canvas, patches + row * (COLUMN_ARRAYS + sheet->height));
    if (!frame->patches) return false;
    float *memory = (float *)(frame->patches + patch_count);
    memset(memory, 0, row * COLUMN_ARRAYS);
    for (Layer *layer = frame->layers; layer < frame->layers + LAYERS; layer++) {
        layer->walls = take_spans(&memory, sheet->stride);
        layer->roofs = take_spans(&memory, sheet->stride);
    }
    frame->hidden_beyond = take_array(&memory, sheet->stride);
    frame->hidden_from = take_array(&memory, sheet->stride);
    frame->turns = take_array(&memory, sheet->stride);
    frame->shortens = take_array(&memory, sheet->stride);
    sheet->pixels = (Color *)memory;
    return true;
}

static float row_of(const Frame *frame, float depth, float height)
{
    return frame->horizon + (frame->eye_height - height) * frame->focal_y / depth;
}

/* One end of a span. */
typedef struct {
    float row, u, v;
} SpanEnd;

static void set_span(const Spans *spans, int x, SpanEnd top, SpanEnd bottom, float depth,
                     float u_footprint, Facing facing)
{
    float per_row = 1 / (bottom.row - top.row);
    spans->top[x] = top.row;
    spans->bottom[x] = bottom.row;
    spans->depth[x] = depth;
    spans->u_step[x] = (bottom.u - top.u) * per_row;
    spans->v_step[x] = (bottom.v - top.v) * per_row;
    spans->u[x] = top.u - spans->u_step[x] * top.row;
    spans->v[x] = top.v - spans->v_step[x] * top.row;
    spans->footprint[x] = MAX(u_footprint, fabsf(spans->v_step[x]) * 0.8f);
    spans->texture[x] = (int32_t)facing.texture;
    spans->red[x] = facing.light.red;
    spans->green[x] = facing.light.green;
    spans->blue[x] = facing.light.blue;
}

/* A house, as one ray meets it. */
typedef struct {
    float ridge, pitch; /* the ridge's y, and the roof's slope */
    float leaves;       /* the depth at which the ray comes out again */
} House;

static House survey_house(const LocalMap *map, Ray ray, TilePoint at)
{
    int north = at.y, south = north, gable = at.x, toward = ray.east < 0 ? -1 : 1;
    while (tile_is_house(local_map_tile(map, gable, north - 1))) north--;
    while (tile_is_house(local_map_tile(map, gable, south))) south++;
    while (tile_is_house(local_map_tile(map, gable + toward, north))) gable += toward;
    float across = fabsf((float)(gable + (toward > 0)) - ray.x) / MAX(fabsf(ray.east), RAY_LEAST);
    float down =
        fabsf((float)(ray.south < 0 ? north : south) - ray.y) / MAX(fabsf(ray.south), RAY_LEAST);
    return (House){.ridge = (float)(north + south) / 2,
                   .pitch = (HOUSE_RIDGE - HOUSE_EAVES) * 2 / (float)(south - north),
                   .leaves = MIN(across, down)};
}

/* The point of the roof over the ray at that depth. */
static SpanEnd roof_point(const Frame *frame, Ray ray, House house, float depth)
{
    float off = fabsf(ray.y + ray.south * depth - house.ridge);
    return (SpanEnd){row_of(frame, depth, HOUSE_RIDGE - off * house.pitch),
                     (ray.x + ray.east * depth) / TEXTURE_TILES, off * 0.6f};
}

/* Sets the slope that faces the eye, as far as the ridge or the far gable. Returns the house's
 * topmost row. */
static float set_roof(const Frame *frame, const Spans *roofs, int x, Ray ray, const Hit *hit,
                      House house)
{
    SpanEnd bottom = roof_point(frame, ray, house, hit->depth);
    float off = ray.y + ray.south * hit->depth - house.ridge;
    if (off * ray.south >= 0) return bottom.row;
    float end = MIN((house.ridge - ray.y) / ray.south, house.leaves);
    SpanEnd top = roof_point(frame, ray, house, end);
    if (bottom.row - top.row < 0.1f) return bottom.row;
    set_span(roofs, x, top, bottom, hit->depth, end / frame->focal_x,
             scenery_roof(frame->sheet.scenery, hit->at, off > 0));
    /* Under the wall's soft edge there must be roof, not sky. */
    roofs->bottom[x] += MIN(1.0f, bottom.row - top.row);
    return top.row;
}

static void set_wall(const Frame *frame, const Spans *walls, int x, Ray ray, const Hit *hit,
                     float height)
{
    const Scenery *scenery = frame->sheet.scenery;
    Tile tile = local_map_tile(scenery->map, hit->at.x, hit->at.y);
    bool is_house = tile_is_house(tile);
    float at_x = ray.x + ray.east * hit->depth, at_y = ray.y + ray.south * hit->depth;
    float u = (hit->normal_y != 0 ? at_x : at_y) / TEXTURE_TILES;
    float squarely = fabsf(ray.east * hit->normal_x + ray.south * hit->normal_y);

    Facing facing = scenery_wall(scenery, tile);
    Light glow = scenery_glow(scenery, at_x + hit->normal_x * 0.4f, at_y + hit->normal_y * 0.4f);
    float sun = hit->normal_y * 0.2f - hit->normal_x * 0.06f;
    Light side = is_house ? (Light){0.76f + sun * 1.1f, 0.78f + sun, 0.85f + sun * 0.7f}
                          : light_scaled((Light){1, 1, 1}, 0.72f + fabsf(sun) + sun * 0.15f);
    facing.light = frame->inks.has_walls ? frame->inks.walls[hit->normal_x == 0]
                                         : light_times(facing.light, light_times(glow, side));
    SpanEnd top = {row_of(frame, hit->depth, height), u,
                   1 - height / (is_house ? HOUSE_RIDGE : TEXTURE_TILES)};
    set_span(walls, x, top, (SpanEnd){row_of(frame, hit->depth, 0), u, 0.995f}, hit->depth,
             hit->depth / (frame->focal_x * TEXTURE_TILES * MAX(squarely, 0.02f)), facing);
}

static void cast_column(const Frame *frame, int x, float aside)
{
    const Scenery *scenery = frame->sheet.scenery;
    Ray ray = {frame->eye.x, frame->eye.y, frame->ahead_x - frame->ahead_y * aside,
               frame->ahead_y + frame->ahead_x * aside};
    frame->hidden_beyond[x] = INFINITY;
    float from = 0;
    Hit hit;
    for (int i = 0; i < LAYERS && ray_cast(scenery->map, ray, from, scenery->range, &hit); i++) {
        const Layer *layer = &frame->layers[i];
        hit.depth = MAX(hit.depth, NEAREST);
        if (i == 0) frame->hidden_beyond[x] = hit.depth;
        if (local_map_is_underground(scenery->map)) {
            set_wall(frame, &layer->walls, x, ray, &hit, scenery->ceiling);
            return;
        }
        House house = survey_house(scenery->map, ray, hit.at);
        float off = fabsf(ray.y + ray.south * hit.depth - house.ridge);
        set_wall(frame, &layer->walls, x, ray, &hit, HOUSE_RIDGE - off * house.pitch);
        float top = set_roof(frame, &layer->roofs, x, ray, &hit, house);
        if (i == 0) {
            frame->hidden_from[x] = top;
        } else {
            layer->walls.bottom[x] = MIN(layer->walls.bottom[x], frame->hidden_from[x] + 1);
            layer->roofs.bottom[x] = MIN(layer->roofs.bottom[x], frame->hidden_from[x] + 1);
        }
        from = house.leaves + NEAREST;
    }
}

static void paint_sky(const Frame *frame)
{
    const Sheet *sheet = &frame->sheet;
    if (sheet->is_poster) {
        for (int i = 0; i < (int)frame->horizon * sheet->stride; i++)
            sheet->pixels[i] = frame->inks.sky;
        return;
    }
    float facing = frame->eye.heading - (float)M_PI_2;
    for (int x = 0; x < sheet->stride; x++) {
        float aside = ((float)x + 0.5f - (float)sheet->width / 2) / frame->focal_x;
        float turns = (facing + atanf(aside)) / (2 * (float)M_PI);
        frame->turns[x] = MIN(turns - floorf(turns), 0.99999f);
        frame->shortens[x] = 1 / sqrtf(1 + aside * aside);
    }
    float sunward = MAX(frame->ahead_y, 0.01f);
    frame->brushes.sky(
        sheet,
        &(SkyView){.horizon = frame->horizon,
                   .focal = frame->focal_y,
                   .sun_x = (float)sheet->width / 2 + frame->ahead_x / sunward * frame->focal_x,
                   .sun_y =
                       frame->horizon - sheet->scenery->hour->disc_slope / sunward * frame->focal_y,
                   .turns = frame->turns,
                   .shortens = frame->shortens});
}

static void paint_ground_row(const Frame *frame, int row)
{
    const Sheet *sheet = &frame->sheet;
    float down = (float)row + 0.5f - frame->horizon;
    float gap = down > 0 ? frame->eye_height : sheet->scenery->ceiling - frame->eye_height;
    float depth = MIN(gap * frame->focal_y / fabsf(down), sheet->scenery->range);
    float pixel = depth / frame->focal_x, left = (0.5f - (float)sheet->width / 2) * pixel;
    frame->brushes.ground(
        sheet, &(GroundRow){.row = row,
                            .right = sheet->width,
                            .x = frame->eye.x + frame->ahead_x * depth - frame->ahead_y * left,
                            .y = frame->eye.y + frame->ahead_y * depth + frame->ahead_x * left,
                            .x_step = -frame->ahead_y * pixel,
                            .y_step = frame->ahead_x * pixel,
                            .footprint = MAX(pixel, depth / fabsf(down) * GROUND_SHARPNESS),
                            .depth = depth,
                            .drift = fmodf(frame->eye.seconds * RIPPLE_SPEED, TEXTURE_TILES),
                            .light = down < 0 ? frame->inks.ceiling : frame->inks.ground,
                            .is_ceiling = down < 0,
                            .walls = &frame->layers[0].walls});
}

/* Returns whether it is in view. */
static bool place_prop(const Frame *frame, const Prop *prop, Patch *patch)
{
    const Scenery *scenery = frame->sheet.scenery;
    float east = prop->x - frame->eye.x, south = prop->y - frame->eye.y;
    float depth = east * frame->ahead_x + south * frame->ahead_y;
    if (depth <= PROP_FADE_NEAR / 2 || depth >= scenery->range) return false;
    float scale = frame->focal_x / depth, width = prop->width * scale;
    float left = (float)frame->sheet.width / 2 +
                 (south * frame->ahead_x - east * frame->ahead_y) * scale - width / 2;
    if (left >= (float)frame->sheet.width || left + width <= 0 || width < PROP_SIZE_MIN)
        return false;
    /* A figure's last row of texels is clear, so it stands that much lower. */
    float foot = prop->lift - prop->height / TEXTURE_SIZE;
    *patch =
        (Patch){.left = left,
                .top = row_of(frame, depth, foot + prop->height),
                .width = width,
                .height = prop->height * frame->focal_y / depth,
                .u_span = 1,
                .v_span = 1,
                .texture = prop->figure,
                .light = prop->shines ? (Light){1, 1, 1} : scenery_glow(scenery, prop->x, prop->y),
                .shines = prop->shines,
                .depth = depth,
                .opacity = smoothstep(PROP_FADE_NEAR / 2, PROP_FADE_NEAR, depth) *
                           smoothstep(scenery->range, scenery->range * 0.85f, depth) *
                           smoothstep(PROP_SIZE_MIN, 2 * PROP_SIZE_MIN, width),
                .hidden_beyond = frame->hidden_beyond,
                .hidden_from = frame->hidden_from};
    return true;
}

static int farthest_first(const void *first, const void *second)
{
    const Patch *a = first, *b = second;
    if (a->depth != b->depth) return a->depth > b->depth ? -1 : 1;
    return (a->left > b->left) - (a->left < b->left);
}

static void paint_props(const Frame *frame, const Prop *actors, int actor_count)
{
    const Scenery *scenery = frame->sheet.scenery;
    int count = 0;
    for (int i = 0; i < scenery->prop_count; i++)
        count += place_prop(frame, &scenery->props[i], &frame->patches[count]);
    for (int i = 0; i < actor_count; i++)
        count += place_prop(frame, &actors[i], &frame->patches[count]);
    qsort(frame->patches, (size_t)count, sizeof *frame->patches, farthest_first);
    for (int i = 0; i < count; i++) frame->brushes.patch(&frame->sheet, &frame->patches[i]);
}

void raycaster_draw(Canvas *canvas, const Scenery *scenery, Eye eye, const Prop *actors,
                    int actor_count, Isa isa)
{
    bool underground = local_map_is_underground(scenery->map);
    int squeeze =
        canvas->look.glyphs <= GLYPHS_BLOCKS && canvas->height <= SQUEEZED_HEIGHT_MAX ? 2 : 1;
    int height = canvas->height / squeeze;
    float focal = FOCAL_SHARE * (float)MAX(canvas->width, canvas->height);
    Frame frame = {.sheet = {.scenery = scenery,
                             .width = canvas->width,
                             .height = height,
                             .stride = sheet_stride(canvas),
                             .squeeze = squeeze,
                             .is_poster = look_is_coarse(canvas->look),
                             .fog = look_is_coarse(canvas->look) ? 0 : scenery->fog},
                   .inks = inks_for(canvas->look, underground),
                   .brushes = brushes_for(isa),
                   .eye = eye,
                   .ahead_x = cosf(eye.heading),
                   .ahead_y = sinf(eye.heading),
                   .eye_height = MIN(underground ? scenery->ceiling / 2 : EYE_HEIGHT, EYE_HEIGHT),
                   .horizon = floorf((float)height * (underground ? 0.5f : 0.56f)),
                   .focal_x = focal,
                   .focal_y = focal / (float)squeeze};
    if (!take_memory(&frame, canvas, scenery->prop_count + actor_count)) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, scenery->fog);
        return;
    }
    for (int x = 0; x < canvas->width; x++)
        cast_column(&frame, x, ((float)x + 0.5f - (float)canvas->width / 2) / focal);
    if (!underground) paint_sky(&frame);
    for (int row = underground ? 0 : (int)frame.horizon; row < height; row++)
        paint_ground_row(&frame, row);
    for (int i = underground ? 0 : LAYERS - 1; i >= 0; i--) {
        if (!underground) frame.brushes.spans(&frame.sheet, &frame.layers[i].roofs);
        frame.brushes.spans(&frame.sheet, &frame.layers[i].walls);
    }
    paint_props(&frame, actors, actor_count);
    frame.brushes.print(&frame.sheet, canvas);
}
