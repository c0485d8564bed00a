/* stb_image_resize does this job too, but takes many times as long as encoding the result. */
#include "server/media/scaler.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"

enum {
    WEIGHT_BITS = 15,  /* a pixel's weights add up to 1 << WEIGHT_BITS */
    FRACTION_BITS = 7, /* of a channel, between the two passes */
    CHANNELS = 3,
};

/* A pixel's channels, and one lane that is ignored. */
typedef float Channels __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t WholeChannels __attribute__((vector_size(16)));

/* The share of canvas pixel `index` that comes from source pixels before `edge`. It covers a span
 * that is at least one source pixel wide, which is what makes a growing side interpolate. */
static double share_before(const ScalerAxis *axis, int index, int edge)
{
    if (edge <= 0 || edge >= axis->from) return edge > 0;
    double step = (double)axis->from / axis->to;
    double share = (edge - (index + 0.5) * step) / fmax(step, 1) + 0.5;
    return CLAMP(share, 0.0, 1.0);
}

static long weight_before(const ScalerAxis *axis, int index, int edge)
{
    return lround(share_before(axis, index, edge) * (1 << WEIGHT_BITS));
}

static void axis_free(ScalerAxis *axis)
{
    free(axis->first);
    free(axis->weights);
    *axis = (ScalerAxis){};
}

static bool axis_prepare(ScalerAxis *axis, int from, int to)
{
    if (axis->from == from && axis->to == to) return true;
    axis_free(axis);
    int taps = from % to == 0 ? from / to : MIN(from / to + 2, from);
    axis->first = malloc(sizeof *axis->first * to);
    axis->weights = malloc(sizeof *axis->weights * to * taps);
    if (!axis->first || !axis->weights) return false;
    axis->from = from;
    axis->to = to;
    axis->taps = taps;

    for (int index = 0, first = 0; index < to; index++) {
        while (first + taps < from && weight_before(axis, index, first + 1) == 0) first++;
        axis->first[index] = first;
        for (int tap = 0; tap < taps; tap++)
            axis->weights[index * taps + tap] =
                (uint16_t)(weight_before(axis, index, first + tap + 1) -
                           weight_before(axis, index, first + tap));
    }
    return true;
}

/* Going down first touches every source byte in long straight runs, and leaves few rows for the
 * pass across. The high half of a 16-bit product is one vector instruction; the sums start with
 * what dropping the low halves loses on average. */
static void blend_rows(const ScalerAxis *down, int y, const uint8_t *rgb, size_t stride,
                       uint16_t *restrict sums, float *restrict blended)
{
    for (size_t i = 0; i < stride; i++) sums[i] = (uint16_t)(down->taps / 2);
    for (int tap = 0; tap < down->taps; tap++) {
        const uint8_t *restrict row = rgb + (size_t)(down->first[y] + tap) * stride;
        uint16_t weight = down->weights[y * down->taps + tap];
        if (weight == 0) continue;
        for (size_t i = 0; i < stride; i++)
            sums[i] += (uint16_t)((uint32_t)(uint16_t)(row[i] << 8) * weight >> 16);
    }
    for (size_t i = 0; i < stride; i++) blended[i] = sums[i];
    blended[stride] = 0;
}

static void blend_across(const ScalerAxis *across, const float *blended, Color *restrict pixels)
{
    const uint16_t *weight = across->weights;
    for (int x = 0; x < across->to; x++) {
        const float *source = blended + across->first[x] * CHANNELS;
        Channels total = {};
        for (int tap = 0; tap < across->taps; tap++, source += CHANNELS)
            total += *(const Channels *)source * (float)*weight++;
        total = total / (1 << (WEIGHT_BITS + FRACTION_BITS)) + 0.5f;
        WholeChannels whole = __builtin_convertvector(total, WholeChannels);
        whole = (whole | (whole > UINT8_MAX)) & UINT8_MAX;
        pixels[x] = color_rgb(whole[0], whole[1], whole[2]);
    }
}

static void copy_pixels(const uint8_t *rgb, size_t count, Color *restrict pixels)
{
    for (size_t i = 0; i < count; i++, rgb += CHANNELS)
        pixels[i] = color_rgb(rgb[0], rgb[1], rgb[2]);
}

bool scaler_paint(Scaler *scaler, const uint8_t *rgb, int width, int height, Canvas *canvas)
{
    if (width == canvas->width && height == canvas->height) {
        copy_pixels(rgb, (size_t)width * height, canvas->pixels);
        return true;
    }
    size_t stride = (size_t)width * CHANNELS;
    float *blended = canvas_scratch(canvas, (stride + 1) * (sizeof(float) + sizeof(uint16_t)));
    if (!blended || !axis_prepare(&scaler->across, width, canvas->width) ||
        !axis_prepare(&scaler->down, height, canvas->height))
        return false;
    uint16_t *sums = (uint16_t *)(blended + stride + 1);
    for (int y = 0; y < canvas->height; y++) {
        blend_rows(&scaler->down, y, rgb, stride, sums, blended);
        blend_across(&scaler->across, blended, canvas->pixels + (size_t)y * canvas->width);
    }
    return true;
}

void scaler_free(Scaler *scaler)
{
    axis_free(&scaler->across);
    axis_free(&scaler->down);
}
