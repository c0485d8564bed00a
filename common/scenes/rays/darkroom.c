#include "common/scenes/rays/darkroom.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"

enum { COARSENESS_MAX = 6, PRINT_SAMPLES = 16 };

constexpr float STEP_SHARE = 0.7f; /* of the rays, that each step of coarseness keeps */
/* Shares of the way to the load that the strain goes in a frame. */
constexpr float STRAIN_RISE = 0.12f;
constexpr float STRAIN_FALL = 0.03f;

Exposure darkroom_exposure(const Canvas *canvas, int samples)
{
    return (Exposure){.pixels = canvas->pixels,
                      .width = canvas->width,
                      .height = canvas->height,
                      .aspect = (float)canvas->width / (float)canvas->height,
                      .samples = samples,
                      .vivid = canvas->look.colors != COLORS_TRUE};
}

/* Takes in the canvas's load, and returns how many rays the eye may send. Each change of detail
 * costs bytes, so it goes one step at a time, and only once the strain is well past it. */
static int allow_rays(Darkroom *darkroom, const Canvas *canvas)
{
    float rate = canvas->load > darkroom->strain ? STRAIN_RISE : STRAIN_FALL;
    darkroom->strain = lerp(darkroom->strain, canvas->load, rate);
    float excess = darkroom->strain * COARSENESS_MAX - (float)darkroom->coarseness;
    darkroom->coarseness += (excess > 0.75f) - (excess < -0.75f);
    int rays = MIN(canvas->width * canvas->height, FRAME_RAYS_MAX);
    return (int)((float)rays * powf(STEP_SHARE, (float)darkroom->coarseness));
}

/* Where pixel `to` of `count` lies among `fewer`, in 256ths. */
static int source_of(int to, int count, int fewer)
{
    int from = (2 * to + 1) * fewer * 128 / count - 128;
    return CLAMP(from, 0, (fewer - 1) * 256);
}

/* `sources` has room for a row of the canvas, and `line` for a row of `small` and one more. */
static void enlarge(Canvas *canvas, const Exposure *small, uint32_t *sources, Color *line)
{
    int width = canvas->width, narrow = small->width;
    for (int x = 0; x < width; x++) sources[x] = (uint32_t)source_of(x, width, narrow);
    line[narrow] = 0;
    for (int y = 0; y < canvas->height; y++) {
        int from = source_of(y, canvas->height, small->height);
        const Color *upper = small->pixels + from / 256 * narrow,
                    *lower = from % 256 ? upper + narrow : upper;
        for (int x = 0; x < narrow; x++) line[x] = color_mix(upper[x], lower[x], from % 256);
        Color *row = canvas->pixels + y * width;
        for (int x = 0; x < width; x++)
            row[x] =
                color_mix(line[sources[x] / 256], line[sources[x] / 256 + 1], sources[x] % 256);
    }
}

void darkroom_draw_moving(Darkroom *darkroom, Canvas *canvas, const RayView *view, Isa isa)
{
    Exposure exposure = darkroom_exposure(canvas, 1);
    float share = (float)allow_rays(darkroom, canvas) / (float)(canvas->width * canvas->height);
    if (share >= 1) {
        KERNEL_SELECT(rays_paint, isa)(view, &exposure, 0, exposure_tiles(&exposure));
        return;
    }
    /* Rows go first: a cell has four of them, and most glyphs show only two. */
    float row_share = fmaxf(share, sqrtf(share / 2));
    exposure.height = MAX((int)((float)canvas->height * row_share), 1);
    exposure.width = MAX((int)((float)canvas->width * share / row_share), 1);
    size_t pixels = (size_t)exposure.width * (size_t)exposure.height;
    exposure.pixels =
        canvas_scratch(canvas, (pixels + 2 * (size_t)canvas->width + 1) * sizeof(Color));
    if (!exposure.pixels) {
        draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, view->world->deeps);
        return;
    }
    KERNEL_SELECT(rays_paint, isa)(view, &exposure, 0, exposure_tiles(&exposure));
    enlarge(canvas, &exposure, exposure.pixels + pixels, exposure.pixels + pixels + canvas->width);
}

void darkroom_draw_paused(Darkroom *darkroom, Canvas *canvas, const RayView *view, Isa isa)
{
    Exposure *print = &darkroom->print, wanted = darkroom_exposure(canvas, PRINT_SAMPLES);
    size_t size = (size_t)wanted.width * (size_t)wanted.height * sizeof(Color);
    if (!print->pixels || print->width != wanted.width || print->height != wanted.height ||
        print->vivid != wanted.vivid) {
        darkroom_discard(darkroom);
        darkroom_draw_moving(darkroom, canvas, view, isa);
        *print = wanted;
        print->pixels = malloc(size);
        if (print->pixels) memcpy(print->pixels, canvas->pixels, size);
        darkroom->tiles_left = exposure_tiles(print);
        return;
    }
    if (darkroom->tiles_left) {
        int count = allow_rays(darkroom, canvas) / (BUNDLE_SIZE * PRINT_SAMPLES);
        count = CLAMP(count, 1, darkroom->tiles_left);
        KERNEL_SELECT(rays_paint, isa)
        (view, print, exposure_tiles(print) - darkroom->tiles_left, count);
        darkroom->tiles_left -= count;
    }
    memcpy(canvas->pixels, print->pixels, size);
}

void darkroom_discard(Darkroom *darkroom)
{
    free(darkroom->print.pixels);
    darkroom->print.pixels = nullptr;
}

bool darkroom_is_finished(const Darkroom *darkroom)
{
    return darkroom->print.pixels && darkroom->tiles_left == 0;
}
