#include "tests/support/clips.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"

enum { MAP_SIDE = 512, OCTAVES = 8, HAZE = 0xBED0E4, ZENITH = 0x467DD7 };
constexpr float SEA_LEVEL = 0.42f;
constexpr float RELIEF = 230;
constexpr float ROUGHNESS = 0.5f;
constexpr float SHADING = 0.5f;
constexpr float CAMERA_HEIGHT = 135;
constexpr float NEAREST = 4;
constexpr float FARTHEST = 680;

Canvas *clip_add_frame(Clip *clip)
{
    Canvas *frames = realloc(clip->frames, (size_t)(clip->count + 1) * sizeof *frames);
    if (!frames) abort();
    clip->frames = frames;
    Canvas *frame = &clip->frames[clip->count++];
    *frame = (Canvas){};
    if (!canvas_begin(frame, clip->cols, clip->rows, (Look){COLORS_TRUE, GLYPHS_BLOCKS})) abort();
    return frame;
}

void clip_free(Clip *clip)
{
    for (int i = 0; i < clip->count; i++) canvas_free(&clip->frames[i]);
    free(clip->frames);
    *clip = (Clip){};
}

static float unit_hash(uint64_t seed, int a, int b)
{
    Random random = {random_mix(seed << 40 ^ (uint64_t)a << 20 ^ (uint64_t)b)};
    return random_unit(&random);
}

/* Fractal value noise that wraps, from about 0 to 1. */
static float land_level(uint64_t seed, int x, int y)
{
    float sum = 0, weight = 0.7f;
    for (int octave = 0; octave < OCTAVES; octave++, weight *= ROUGHNESS) {
        int side = MAP_SIDE / 4 >> octave, wrap = MAP_SIDE / side - 1, i = x / side, j = y / side;
        float across = smoothstep(0, side, x % side), down = smoothstep(0, side, y % side), edge[2];
        for (int k = 0; k < 2; k++)
            edge[k] =
                lerp(unit_hash(seed * OCTAVES + octave, i, (j + k) & wrap),
                     unit_hash(seed * OCTAVES + octave, (i + 1) & wrap, (j + k) & wrap), across);
        sum += weight * (lerp(edge[0], edge[1], down) - 0.5f);
    }
    return CLAMP(0.5f + sum * 0.8f, 0.0f, 0.999f);
}

static Color land_color(float level)
{
    static const struct {
        float level;
        Color color;
    } BANDS[] = {{0, 0x0A2255},     {0.36f, 0x16528C}, {0.42f, 0x48A2B0}, {0.44f, 0xD6C48E},
                 {0.48f, 0x568E3E}, {0.62f, 0x2A602E}, {0.73f, 0x746456}, {0.82f, 0x8E8884},
                 {0.86f, 0xF0F2F6}, {1, 0xFFFFFF}};
    size_t i = 1;
    while (BANDS[i].level <= level) i++;
    float share = (level - BANDS[i - 1].level) / (BANDS[i].level - BANDS[i - 1].level);
    return color_mix(BANDS[i - 1].color, BANDS[i].color, (int)(share * 256));
}

typedef struct {
    float height;
    Color color;
} Ground;

static Ground *make_map(uint64_t seed)
{
    Ground *map = calloc(MAP_SIDE * MAP_SIDE, sizeof *map);
    if (!map) abort();
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        float level = land_level(seed, i % MAP_SIDE, i / MAP_SIDE);
        map[i].height = MAX(level - SEA_LEVEL, 0) * RELIEF;
        float slope = i % MAP_SIDE ? map[i].height - map[i - 1].height : 0;
        float shade = 0.12f + SHADING * slope;
        map[i].color = color_mix(land_color(level), 0, (int)(256 * CLAMP(shade, 0.0f, 0.55f)));
    }
    return map;
}

static Ground ground_between(Ground a, Ground b, float share)
{
    return (Ground){lerp(a.height, b.height, share),
                    color_mix(a.color, b.color, (int)(share * 256))};
}

static Ground ground_at(const Ground *map, float x, float y)
{
    int i = (int)floorf(x), j = (int)floorf(y), wrap = MAP_SIDE - 1;
    Ground edge[2];
    for (int k = 0; k < 2; k++) {
        const Ground *row = map + ((j + k) & wrap) * MAP_SIDE;
        edge[k] = ground_between(row[i & wrap], row[(i + 1) & wrap], x - i);
    }
    return ground_between(edge[0], edge[1], y - j);
}

/* Paints one column from the ground up, with two samples to a pixel. */
static void paint_column(Canvas *frame, int column, const Ground *map, float x, float y,
                         float heading)
{
    float side = 1.6f * column / frame->width - 0.8f, depth = NEAREST;
    float east = sinf(heading) + side * cosf(heading), north = cosf(heading) - side * sinf(heading);
    float top = INFINITY;
    Color seen = 0, below = 0;
    for (int sample = 2 * frame->height - 1; sample >= 0; sample--) {
        for (; top > sample * 0.5f && depth < FARTHEST; depth *= 1.012f) {
            Ground ground = ground_at(map, x + depth * east, y + depth * north);
            top = 0.33f * frame->height +
                  (CAMERA_HEIGHT - ground.height) / depth * frame->width / 1.6f;
            seen = color_mix(ground.color, HAZE,
                             (int)(256 * depth / FARTHEST * sqrtf(depth / FARTHEST)));
        }
        if (top > sample * 0.5f)
            seen = color_mix(ZENITH, HAZE, MIN(256, 305 * sample / frame->height));
        if (sample % 2 == 0)
            frame->pixels[sample / 2 * frame->width + column] = color_mix(seen, below, 128);
        below = seen;
    }
}

Clip clip_flight(int cols, int rows, uint64_t seed, int count)
{
    Clip clip = {.cols = cols, .rows = rows};
    Ground *map = make_map(seed);
    float x = 0, y = 0;
    for (int i = 0; i < count; i++) {
        float heading = 0.5f * sinf(i / 130.0f);
        x += 0.9f * sinf(heading);
        y += 0.9f * cosf(heading);
        Canvas *frame = clip_add_frame(&clip);
        for (int column = 0; column < frame->width; column++)
            paint_column(frame, column, map, x, y, heading);
    }
    free(map);
    return clip;
}

/* Paints the column that stands `along` pixels down a street. Layer 2 is the nearest. */
static void paint_street(Canvas *frame, int column, uint64_t seed, int layer, int along)
{
    static const Color WALLS[] = {0x78768C, 0x55546C, 0x2C2C3C};
    static const int PLOTS[] = {27, 39, 116}, GAPS[] = {3, 7, 20};
    int plot = along / PLOTS[layer], x = along % PLOTS[layer];
    int width = PLOTS[layer] - (int)(GAPS[layer] * (0.5f + unit_hash(seed, layer + 3, plot)));
    int roof = (int)(frame->height * (0.25f + 0.17f * layer + 0.2f * unit_hash(seed, layer, plot)));
    for (int y = roof; x < width && y < frame->height; y++) {
        int down = y - roof;
        Color color = WALLS[layer];
        if (layer == 2 && down < 2) color = 0xD2D2DC;
        if (layer == 2 && down >= 8 && (down + 4) % 12 < 6 && x % 10 >= 5 &&
            x + 10 - x % 10 < width)
            color = unit_hash(seed + plot, x / 10, (down + 4) / 12) < 0.2f ? 0xEBC86E : 0x161622;
        frame->pixels[y * frame->width + column] = color;
    }
}

Clip clip_scroller(int cols, int rows, uint64_t seed, int count, int pixels_a_frame)
{
    static const int FIFTEENTHS[] = {2, 5, 15};
    Clip clip = {.cols = cols, .rows = rows};
    for (int i = 0; i < count; i++) {
        Canvas *frame = clip_add_frame(&clip);
        for (int at = 0; at < frame->width * frame->height; at++)
            frame->pixels[at] =
                color_mix(0x3C3E6E, 0xEBAA8C, at / frame->width * 256 / frame->height);
        for (int layer = 0; layer < 3; layer++)
            for (int column = 0; column < frame->width; column++)
                paint_street(frame, column, seed, layer,
                             column + i * pixels_a_frame * FIFTEENTHS[layer] / 15);
    }
    return clip;
}

Clip clip_still(int cols, int rows, uint64_t seed, int count)
{
    enum { SPRITE_WIDTH = 6, SPRITE_HEIGHT = 8, SPRITE_COLOR = 0xFADC3C };
    Clip view = clip_flight(cols, rows, seed, 1), clip = {.cols = cols, .rows = rows};
    for (int i = 0; i < count; i++) {
        Canvas *frame = clip_add_frame(&clip);
        memcpy(frame->pixels, view.frames->pixels,
               (size_t)frame->width * frame->height * sizeof(Color));
        for (int y = frame->height / 2; y < MIN(frame->height / 2 + SPRITE_HEIGHT, frame->height);
             y++)
            for (int x = i; x < i + SPRITE_WIDTH; x++)
                frame->pixels[y * frame->width + x % frame->width] = SPRITE_COLOR;
    }
    clip_free(&view);
    return clip;
}
