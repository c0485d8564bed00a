#include "common/render/landscape.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/render/sightings.h"
#include "common/render/stars.h"
#include "common/render/view.h"

enum {
    /* Slices lie in bands, each twice as deep as the last and with twice the spacing. */
    BAND_SLICES_MIN = 20,
    BAND_SLICES_MAX = 160,
    BANDS_MAX = 8,
};

constexpr float HORIZON_HEIGHT = 0.6f; /* of the picture, in level flight */
/* Pixels. In plain ASCII a cell is one letter, and finer detail would make every letter an edge. */
constexpr float BLUR = 1.4f;
constexpr float ASCII_BLUR = 5.0f;

/* Pixels, from which the nearest slices are one unit apart and not two. */
constexpr float FINE_FOCAL = 700.0f;
/* Pixels, below which the small panorama has about a column for each. */
constexpr float SMALL_SKY_FOCAL = 130.0f;
constexpr float NEAREST_DEPTH = 1.0f;
constexpr float SUN_RADIUS = 0.03f; /* radians; far more than life, to fill a few cells */
constexpr float MOON_RADIUS = 0.034f;

static const Style STYLES[COLORS_COUNT] = {
    [COLORS_NONE] = STYLE_MONOCHROME,
    [COLORS_16] = STYLE_SIXTEEN_COLORS,
    [COLORS_256] = STYLE_NATURAL,
    [COLORS_TRUE] = STYLE_NATURAL,
};

static void aim(View *view)
{
    const Camera *camera = &view->camera;
    float width = (float)view->width, height = (float)view->height;
    /* The same share of the scene at any shape, until the view would be too wide or too tall. */
    view->focal = fmaxf(fminf(0.92f * sqrtf(width * height), 1.3f * height),
                        fmaxf(0.36f * width, 0.75f * height));
    /* A picture like a letter box pitches and rolls less, to keep the horizon in it. */
    float sway = fminf(2.2f * height / width, 1);
    view->horizon = HORIZON_HEIGHT * height - tanf(camera->pitch) * view->focal * sway;
    view->tilt = tanf(camera->roll) * sway;
    view->forward_x = sinf(camera->heading);
    view->forward_y = cosf(camera->heading);

    const Hour *hour = view->world->hour;
    view->glitter = color_mix(hour->glow, hour->disc, 128);
    if (view->forward_y < 0.3f) return;
    float across = -view->forward_x / view->forward_y * view->focal;
    view->sun_column = width / 2 + across;
    view->sun_row = view->horizon + across * view->tilt +
                    (hour->disc_slope - VIEW_DIP) / view->forward_y * view->focal;
    view->sun_radius = (hour->night ? MOON_RADIUS : SUN_RADIUS) * view->focal + 0.5f;
}

/* Block glyphs show two dots up a cell, but for a level cut, which only an edge can earn. */
static void divide_into_tiers(View *view, GlyphSet glyphs)
{
    view->tier_height = glyphs <= GLYPHS_BLOCKS ? 2 : 1;
    view->tiers = view->height / view->tier_height;
    view->tier_focal = view->focal / (float)view->tier_height;
    view->sun_tiers[0] = (int)(view->sun_row - view->sun_radius) / view->tier_height - 1;
    view->sun_tiers[1] =
        view->sun_radius > 0 ? (int)(view->sun_row + view->sun_radius) / view->tier_height + 1 : -2;
}

static Probe probe_at(const View *view, int level)
{
    int size = WORLD_SIZE >> MIN(level, WORLD_LEVELS - 1);
    float scale = (float)size / WORLD_SIZE;
    return (Probe){.heights = view->world->heights + PYRAMID_START(size),
                   .mask = size - 1,
                   .stride = size + 1,
                   .x = (view->camera.x + WORLD_BIAS) * scale - 0.5f,
                   .y = (view->camera.y + WORLD_BIAS) * scale - 0.5f,
                   .scale = scale};
}

static void add_slice(View *view, float depth)
{
    /* A level gives way to the next as its texels shrink to about a pixel. */
    const Probe *probes =
        view->slice_count ? view->slices[view->slice_count - 1].probes : view->probes;
    float footprint = depth / view->focal * 1.4f;
    while (footprint * probes->scale >= 2 && probes < &view->probes[WORLD_LEVELS - 1]) probes++;
    float scale = view->tier_focal / depth, summit = view->world->summit - view->camera.altitude;
    Slice *slice = &view->slices[view->slice_count++];
    *slice = (Slice){
        .probes = probes,
        .coarser = CLAMP(footprint * probes->scale * 4 - 7, 0, 1),
        .depth = depth,
        .nearness = 1 / depth,
        .nearness_change = view->slice_count > 1 ? 1 / depth - slice[-1].nearness : 0,
        .rows_per_step = scale / HEIGHT_STEPS,
        .sea_drop = view->camera.altitude * scale,
        .summit_rise = MAX(summit, 0) * scale,
        .mirrored = smoothstep(VIEW_DEPTH, VIEW_FADE_DEPTH, depth),
    };
}

/* Slices stand still in the world while the camera flies through them. As they come nearer, a new
 * one slides out from each to halve the spacing, so that none ever appears at a jump. */
static void place_slices(View *view, int band_slices)
{
    float spacing = view->focal < FINE_FOCAL ? 2 : 1, depth = NEAREST_DEPTH;
    for (int level = 0; level <= WORLD_LEVELS; level++) view->probes[level] = probe_at(view, level);
    add_slice(view, depth);
    for (float position = spacing * floorf((view->camera.flown + depth) / spacing + 1.01f);
         depth < VIEW_DEPTH; position += spacing) {
        depth = position - view->camera.flown;
        float band_end = 2 * spacing * (float)band_slices;
        bool odd = (int)(position / spacing) % 2;
        float slide = odd ? smoothstep(0.75f * band_end, band_end - 2 * spacing, depth) : 0;
        if (slide < 0.99f) add_slice(view, depth - slide * spacing);
        if (!odd && depth >= band_end) spacing *= 2;
    }
}

static void place_sky_columns(View *view)
{
    bool is_small = view->focal < SMALL_SKY_FOCAL;
    view->sky = is_small ? view->world->small_sky[0] : view->world->sky[0];
    view->sky_rows = is_small ? SKY_ROWS / 2 : SKY_ROWS;

    const float per_radian = SKY_COLUMNS / (2 * (float)M_PI);
    float step = 1 / view->focal, left = (0.5f - (float)view->width / 2) * step;
    float column =
        fmodf((view->camera.heading + atanf(left)) * per_radian + SKY_COLUMNS, SKY_COLUMNS);
    for (int x = 0; x < view->width + VIEW_LANES_MAX; x++) {
        view->sky_columns[x] = column;
        float across = left + ((float)x + 0.5f) * step;
        column += per_radian * step / (1 + across * across); /* the arctangent's slope */
        if (column >= SKY_COLUMNS) column -= SKY_COLUMNS;
    }
}

static void expose_poster(View *view)
{
    enum { SIZE = 32 };
    float sums[2] = {1, 1}, counts[2] = {1, 1};
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            uint32_t texel = view->world->surface[PYRAMID_INDEX(SIZE, x, y)];
            bool land = texel >> 24 > 2 * WAVE_FLAT;
            sums[land] += (float)color_luma(texel) / 255;
            counts[land]++;
        }
    view->water_gain = counts[0] / sums[0];
    /* A snowy world is left bright. */
    float land_gain = counts[1] / sums[1] * (view->world->climate->snow_line < 10 ? 1.35f : 1);
    Color light = color_mix(view->world->hour->sunlight, view->world->hour->skylight, 128);
    int channels[] = {color_red(light), color_green(light), color_blue(light)};
    for (int i = 0; i < 3; i++)
        view->land_gain[i] = land_gain * (float)color_luma(light) / (float)channels[i];
}

static bool reserve(View *view, Canvas *canvas, int slices_max)
{
    size_t strip_size =
        (size_t)(VIEW_ROW_VECTORS * (view->tiers + 1) + VIEW_SLICE_VECTORS * slices_max) *
        VIEW_LANES_MAX * sizeof(float);
    size_t columns = (size_t)view->width + VIEW_LANES_MAX;
    size_t pixels = (size_t)view->width * view->tiers + VIEW_LANES_MAX;
    char *memory = canvas_scratch(
        canvas, CACHE_LINE + strip_size + SIGHTINGS_MAX * sizeof(Sighting) +
                    slices_max * sizeof(Slice) + (4 * columns + pixels) * sizeof(float));
    if (!memory) return false;
    memory += -(uintptr_t)memory % CACHE_LINE;
    view->strip = memory;
    view->sightings = (Sighting *)(memory + strip_size);
    view->slices = (Slice *)(view->sightings + SIGHTINGS_MAX);
    view->sky_columns = (float *)(view->slices + slices_max);
    view->skyline = view->sky_columns + columns;
    view->depths = view->skyline + columns;
    /* A prop in the top right corner reads these. */
    for (size_t i = pixels - VIEW_LANES_MAX; i < pixels; i++) view->depths[i] = VIEW_DEPTH;
    view->hazes[0] = (Color *)(view->depths + pixels);
    view->hazes[1] = view->hazes[0] + columns;
    return true;
}

void landscape_draw(Canvas *canvas, const World *world, const Camera *camera, Isa isa)
{
    View view = {.world = world,
                 .camera = *camera,
                 .width = canvas->width,
                 .height = canvas->height,
                 .pixels = canvas->pixels,
                 .blur = canvas->look.glyphs == GLYPHS_ASCII && canvas->look.colors <= COLORS_16
                             ? ASCII_BLUR
                             : BLUR,
                 .style = STYLES[canvas->look.colors],
                 .haze = world->hour->haze / WORLD_SIZE,
                 .mist = world->hour->mist / WORLD_SIZE};
    aim(&view);
    divide_into_tiers(&view, canvas->look.glyphs);
    int band_slices = CLAMP((int)(view.focal / 7), BAND_SLICES_MIN, BAND_SLICES_MAX);
    if (!reserve(&view, canvas, (band_slices + 2) * BANDS_MAX)) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, world->hour->air);
        return;
    }
    place_slices(&view, band_slices);
    place_sky_columns(&view);
    if (view.style != STYLE_NATURAL) expose_poster(&view);
    KERNEL_SELECT(draw_view, isa)(&view);
    if (world->hour->night) stars_draw(&view);
    KERNEL_SELECT(draw_props, isa)(&view);
}

bool landscape_locate(const Canvas *canvas, const World *world, const Camera *camera,
                      const float point[3], float pixel[2])
{
    View view = {
        .world = world, .camera = *camera, .width = canvas->width, .height = canvas->height};
    aim(&view);
    Sighting seen;
    if (!sighting_place(&view, &seen, point[0], point[1], point[2])) return false;
    pixel[0] = seen.column;
    pixel[1] = (float)view.height - seen.row;
    return true;
}
