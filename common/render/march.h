/* The first half of the landscape kernel: finds how far away the ground is in each pixel of a strip
 * of columns, one to a lane. It walks the slices front to back and keeps the highest row that the
 * ground has reached; ground that rises above that row is in sight. */
#pragma once

#include "common/base/lanes.h"
#include "common/render/view.h"

/* Positions are kept positive, so that truncation rounds them down. */
#define WORLD_BIAS (3.0f * WORLD_SIZE)

/* What is seen at the bottom edge of a row's pixels. */
typedef struct {
    Floats nearness; /* 1 / depth, which is linear up a flat face; 0 for the sky */
    Floats change;   /* in nearness, to the next row */
    Floats overhang; /* the share of the pixel below that also shows this, past a ridge */
    Ints color;      /* once it is shaded */
} Row;

/* The land's mirror image, from one slice on. */
typedef struct {
    Floats lowest; /* the row that it reaches down to */
    Floats axis;   /* the row of sea level under the land that reaches that far */
} Mirror;

typedef struct {
    Floats ray_x, ray_y; /* the way across the map for each unit of depth */
    Floats horizon;      /* its row */
    Floats skyline;      /* the highest row that the ground reaches */
    Row *rows;
    Mirror *mirrors;
    int mirror_count;
} Strip;

/* In HEIGHT_STEPS. */
LANES_INLINE Floats march_sample(const View *view, const Strip *strip, float depth, int level)
{
    int size = WORLD_SIZE >> level;
    float scale = (float)size / WORLD_SIZE;
    Floats x = floats_mul_add(strip->ray_x, floats_all(depth * scale),
                              floats_all((view->camera.x + WORLD_BIAS) * scale - 0.5f));
    Floats y = floats_mul_add(strip->ray_y, floats_all(depth * scale),
                              floats_all((view->camera.y + WORLD_BIAS) * scale - 0.5f));
    Ints left = ints_from_floats(x), top = ints_from_floats(y);
    Ints offsets = ((top & (size - 1)) * (size + 1) + (left & (size - 1))) * 2;
    const int16_t *heights = view->world->heights + PYRAMID_START(size);
    Floats across = x - floats_from_ints(left), rows[2];
    for (int i = 0; i < 2; i++) {
        Ints pairs = lanes_load(heights + i * (size + 1), offsets);
        Floats first = floats_from_ints((Ints)((Words)pairs << 16) >> 16);
        rows[i] = floats_mul_add(floats_from_ints(pairs >> 16) - first, across, first);
    }
    return floats_mul_add(rows[1] - rows[0], y - floats_from_ints(top), rows[0]);
}

/* Of the land or the sea's surface, in HEIGHT_STEPS. */
LANES_INLINE Floats march_height(const View *view, const Strip *strip, const Slice *slice)
{
    Floats height = march_sample(view, strip, slice->depth, slice->level);
    if (slice->coarser > 0)
        height = lanes_lerp(height, march_sample(view, strip, slice->depth, slice->level + 1),
                            floats_all(slice->coarser));
    return lanes_at_least(height, 0);
}

/* Notes a face in each lane's first row that is not yet covered. A face that does not cover that
 * row is overwritten by the one that does, so no lane needs a branch. */
LANES_INLINE void march_note(Strip *strip, Ints open_rows, const Row *face)
{
    volatile Ints rows = open_rows;
    const volatile Row stored = *face;
    for (int lane = 0; lane < LANES; lane++) {
        Row *row = &strip->rows[rows[lane]];
        row->nearness[lane] = stored.nearness[lane];
        row->change[lane] = stored.change[lane];
        row->overhang[lane] = stored.overhang[lane];
    }
}

/* Carries each noted face up through the rows that it covers, and the mirror images forward. */
static inline void march_finish(const View *view, Strip *strip)
{
    Floats nearness = {0}, change = {0};
    for (Row *row = strip->rows; row < strip->rows + view->height; row++) {
        Ints noted = row->nearness >= 0;
        row->nearness = nearness = floats_select(noted, row->nearness, nearness + change);
        row->change = change = floats_select(noted, row->change, change);
    }
    for (int i = strip->mirror_count - 2; i >= 0; i--) {
        Mirror *mirror = &strip->mirrors[i];
        mirror->axis =
            floats_select(mirror->lowest < mirror[1].lowest, mirror->axis, mirror[1].axis);
        mirror->lowest = floats_min(mirror->lowest, mirror[1].lowest);
    }
}

static inline void march_strip(const View *view, Strip *strip)
{
    for (int row = 0; row <= view->height; row++) {
        strip->rows[row].nearness = floats_all(-1);
        strip->rows[row].overhang = floats_all(0);
    }
    const float top = (float)view->height, nowhere = 1e6f;
    Floats skyline = floats_all(0), last_row = floats_all(-nowhere), overhang = {0};
    Floats open_row = floats_all(0);
    float last_nearness = view->slices[0].nearness;
    for (int i = 0; i < view->slice_count; i++) {
        const Slice *slice = &view->slices[i];
        float scale = view->focal * slice->nearness;
        Floats sea_row = strip->horizon - view->camera.altitude * scale;
        Floats rise = march_height(view, strip, slice) * (scale / HEIGHT_STEPS);
        Floats row = sea_row + rise;
        strip->mirrors[i] =
            (Mirror){floats_select((rise > 0) & (slice->depth < VIEW_FADE_DEPTH ? -1 : 0),
                                   sea_row - rise, floats_all(nowhere)),
                     sea_row};

        Ints covers = row > open_row;
        overhang = floats_select(row < skyline, open_row - skyline, overhang);
        skyline = lanes_at_most(floats_max(skyline, row), top);
        if (lanes_any(covers)) {
            Row face = {.change = (slice->nearness - last_nearness) /
                                  lanes_at_least(row - last_row, 1e-3f),
                        .overhang = overhang};
            face.nearness =
                floats_mul_add(open_row - row, face.change, floats_all(slice->nearness));
            march_note(strip, ints_from_floats(open_row), &face);
            overhang = floats_select(covers, floats_all(0), overhang);
            open_row = -floats_from_ints(lanes_floor(-skyline));
        }
        last_row = row;
        last_nearness = slice->nearness;
    }
    march_note(strip, ints_from_floats(open_row), &(Row){.overhang = open_row - skyline});
    strip->skyline = skyline;
    strip->mirror_count = view->slice_count;
    march_finish(view, strip);
}
