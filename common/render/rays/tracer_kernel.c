/* The tracer's entry points: the camera, the samples of a pixel, and the step from light to colour.
 */
#include <math.h>

#include "common/render/rays/shade.h"

enum {
    /* A packet's pixels are as near to a square as can be, so that its rays stay together. */
    PACKET_WIDTH = LANES == 4 ? 2 : 4,
    PACKET_HEIGHT = LANES / PACKET_WIDTH,
    PACKETS_ACROSS = TILE_SIDE / PACKET_WIDTH,
};

/* The tangent of half the field of view, across a square of the picture's area. */
constexpr float FIELD_OF_VIEW = 0.62f;
constexpr float CONTRAST = 0.3f;
constexpr float GOLDEN_ANGLE = 2.3999632f;

/* The ray through pixel (x, y) runs along corner + x * right + y * down. */
typedef struct {
    float corner[3], right[3], down[3];
} Lens;

static Lens lens_of(const Eye *eye, const Exposure *exposure)
{
    float half_width = FIELD_OF_VIEW * sqrtf(exposure->aspect),
          half_height = half_width / exposure->aspect;
    float east = sinf(eye->heading), north = cosf(eye->heading), rise = sinf(eye->pitch),
          run = cosf(eye->pitch);
    float ahead[3] = {east * run, north * run, rise}, right[3] = {north, -east, 0};
    float down[3] = {east * rise, north * rise, -run};
    Lens lens;
    for (int axis = 0; axis < 3; axis++) {
        lens.corner[axis] = ahead[axis] - right[axis] * half_width - down[axis] * half_height;
        lens.right[axis] = right[axis] * 2 * half_width / (float)exposure->width;
        lens.down[axis] = down[axis] * 2 * half_height / (float)exposure->height;
    }
    return lens;
}

/* Every pixel takes the same well-spread samples, so there is no grain at any count. */
static void trace_sample(Tracing *tracing, const Lens *lens, int left, int top, int sample,
                         int samples)
{
    float radius = samples > 1 ? sqrtf(((float)sample + 0.5f) / (float)samples) : 0;
    tracing->scatter[0] = radius * cosf((float)sample * GOLDEN_ANGLE);
    tracing->scatter[1] = radius * sinf((float)sample * GOLDEN_ANGLE);
    /* The R2 sequence, which starts in the middle of the pixel. */
    Floats x = floats_from_ints(lanes_index() % PACKET_WIDTH + left) +
               fmodf(0.5f + (float)sample * 0.7548777f, 1);
    Floats y = floats_from_ints(lanes_index() / PACKET_WIDTH + top) +
               fmodf(0.5f + (float)sample * 0.5698403f, 1);
    for (int slot = 0; slot < WAVE; slot++) {
        int across = slot % PACKETS_ACROSS * PACKET_WIDTH,
            down = slot / PACKETS_ACROSS * PACKET_HEIGHT;
        Vectors way =
            vectors_along(vectors_all(lens->corner), vectors_all(lens->right), x + (float)across);
        way = vectors_along(way, vectors_all(lens->down), y + (float)down);
        tracing_add(tracing, vectors_all(tracing->view->eye.at), vectors_unit(way));
    }
    tracing_run(tracing);
}

/* Leaves the dark and middle tones alone, and brings highlights gently up to white. */
LANES_INLINE Floats compress(Floats light)
{
    light = lanes_clamp(light, 0, 100);
    Floats squared = light * light;
    return light / lanes_sqrt(lanes_sqrt(squared * squared + 0.7f));
}

/* Encodes light, with deeper shadows and brighter highlights than it really has. */
LANES_INLINE Floats expose(Floats light)
{
    Floats level = lanes_sqrt(light);
    return lanes_lerp(level, light * (3 - 2 * level), floats_all(CONTRAST));
}

LANES_INLINE Words develop(Tint light, bool vivid)
{
    Tint tint = {expose(light.red), expose(light.green), expose(light.blue)};
    Floats luma = tint_luma(tint);
    tint = tint_mix((Tint){luma, luma, luma}, tint, floats_all(vivid ? 1.25f : 1.03f));
    return tint_pack(tint, floats_all(0));
}

static void paint_tile(Tracing *tracing, const Lens *lens, const Exposure *exposure, int left,
                       int top)
{
    Tint sums[WAVE] = {};
    for (int sample = 0; sample < exposure->samples; sample++) {
        trace_sample(tracing, lens, left, top, sample, exposure->samples);
        for (int slot = 0; slot < WAVE; slot++) {
            Tint light = tracing->light[slot];
            sums[slot] = tint_add_scaled(
                sums[slot],
                (Tint){compress(light.red), compress(light.green), compress(light.blue)},
                floats_all(1 / (float)exposure->samples));
        }
    }
    Color tile[TILE_SIDE][TILE_SIDE];
    for (int slot = 0; slot < WAVE; slot++) {
        Words colors = develop(sums[slot], exposure->vivid);
        for (int row = 0; row < PACKET_HEIGHT; row++)
            memcpy(&tile[slot / PACKETS_ACROSS * PACKET_HEIGHT + row]
                        [slot % PACKETS_ACROSS * PACKET_WIDTH],
                   (const Color *)&colors + row * PACKET_WIDTH, PACKET_WIDTH * sizeof(Color));
    }
    for (int row = 0; row < MIN(TILE_SIDE, exposure->height - top); row++)
        memcpy(exposure->pixels + (top + row) * exposure->width + left, tile[row],
               MIN(TILE_SIDE, exposure->width - left) * sizeof(Color));
}

/* A Tracing is too large to clear for nothing. */
static void tracing_start(Tracing *tracing, const RayView *view)
{
    tracing->view = view;
    tracing->scatter[0] = tracing->scatter[1] = 0;
    tracing->pending_count = 0;
}

void KERNEL(rays_paint)(const RayView *view, const Exposure *exposure, int first, int count)
{
    Tracing tracing;
    tracing_start(&tracing, view);
    Lens lens = lens_of(&view->eye, exposure);
    int across = exposure_tiles_across(exposure);
    for (int tile = first; tile < first + count; tile++)
        paint_tile(&tracing, &lens, exposure, tile % across * TILE_SIDE, tile / across * TILE_SIDE);
}

LANES_INLINE Vectors bundle_load(const float vectors[3][BUNDLE_SIZE], int slot)
{
    Vectors loaded;
    for (int axis = 0; axis < 3; axis++)
        loaded.axis[axis] = *(const Floats *)&vectors[axis][slot * LANES];
    return loaded;
}

void KERNEL(rays_gather)(const RayView *view, const Bundle *rays, Light light[BUNDLE_SIZE])
{
    Tracing tracing;
    tracing_start(&tracing, view);
    for (int slot = 0; slot < WAVE; slot++)
        tracing_add(&tracing, bundle_load(rays->origin, slot), bundle_load(rays->direction, slot));
    tracing_run(&tracing);
    for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
        const Tint *found = &tracing.light[ray / LANES];
        light[ray] =
            (Light){found->red[ray % LANES], found->green[ray % LANES], found->blue[ray % LANES]};
    }
}

void KERNEL(rays_cast)(const RayView *view, const Bundle *rays, BundleHits *hits)
{
    Packet wave[WAVE];
    for (int slot = 0; slot < WAVE; slot++)
        packet_aim(&wave[slot], bundle_load(rays->origin, slot), bundle_load(rays->direction, slot),
                   ints_all(-1), floats_all(RAYS_HORIZON));
    cast(view, wave, WAVE);
    for (int slot = 0; slot < WAVE; slot++) {
        *(Floats *)&hits->distance[slot * LANES] = wave[slot].far;
        *(Ints *)&hits->met[slot * LANES] = wave[slot].met;
        *(Ints *)&hits->block[slot * LANES] = wave[slot].block;
    }
}
