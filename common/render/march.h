/* Finds how far away the ground is in each pixel of a strip. It walks the slices front to back and
 * keeps the highest row that the ground has reached; ground that rises above that is in sight. */
#pragma once

#include <math.h>

#include "common/base/numbers.h"
#include "common/render/strip.h"

enum { MARCH_BATCH = 16 }; /* slices between checks for whether the rest are hidden */

#define NO_ROW 1e6f

/* In HEIGHT_STEPS. */
LANES_INLINE Floats march_sample(const Strip *strip, const Probe *probe)
{
    Floats x = floats_mul_add(strip->ray.x, floats_all(probe->reach), floats_all(probe->x));
    Floats y = floats_mul_add(strip->ray.y, floats_all(probe->reach), floats_all(probe->y));
    Ints left = ints_from_floats(x), top = ints_from_floats(y);
    Ints offsets = ((top & probe->mask) * probe->stride + (left & probe->mask)) * 2;
    Floats across = x - floats_from_ints(left), rows[2];
    for (int i = 0; i < 2; i++) {
        Ints pairs = lanes_load(probe->heights + i * probe->stride, offsets);
        Floats first = floats_from_ints((Ints)((Words)pairs << 16) >> 16);
        rows[i] = floats_mul_add(floats_from_ints(pairs >> 16) - first, across, first);
    }
    return floats_mul_add(rows[1] - rows[0], y - floats_from_ints(top), rows[0]);
}

LANES_INLINE Crossing march_cross(const Strip *strip, const Slice *slice)
{
    Floats height = march_sample(strip, &slice->probes[0]);
    if (slice->coarser > 0)
        height =
            lanes_lerp(height, march_sample(strip, &slice->probes[1]), floats_all(slice->coarser));
    Floats sea = strip->horizon - slice->sea_drop;
    Floats rise = lanes_at_least(height, 0) * slice->rows_per_step;
    return (Crossing){.row = sea + rise,
                      .mirror_edge =
                          floats_select(rise > 0, sea - rise * slice->mirrored, floats_all(NO_ROW)),
                      .mirror_axis = sea};
}

static inline void march_cross_all(const View *view, Strip *strip)
{
    Floats skyline = floats_all(0);
    int count = 0;
    do {
        for (int end = MIN(count + MARCH_BATCH, view->slice_count); count < end; count++) {
            strip->crossings[count] = march_cross(strip, &view->slices[count]);
            skyline = floats_max(skyline, strip->crossings[count].row);
        }
    } while (count < view->slice_count &&
             lanes_any(skyline < lanes_at_most(strip->horizon + view->slices[count].summit_rise,
                                               (float)view->tiers)));
    strip->crossing_count = count;
    strip->skyline = lanes_at_most(skyline, (float)view->tiers);
    strip->ground_rows = 0;
    for (int lane = 0; lane < LANES; lane++)
        strip->ground_rows = MAX(strip->ground_rows, (int)strip->skyline[lane] + 1);
    strip->ground_rows = MIN(strip->ground_rows, view->tiers);
}

/* Notes a face in each lane's first row that is not yet covered. A face that does not cover that
 * row is overwritten by the one that does, so no lane needs a branch. */
LANES_INLINE void march_note(Row *rows, Floats open_row, Floats nearness, Floats change,
                             Floats overhang)
{
    Ints offsets = ints_from_floats(open_row * (float)sizeof(Row));
    Floats face[3] = {nearness, change, overhang};
    LANES_SPILL(offsets);
    LANES_SPILL(face);
    for (int lane = 0; lane < LANES; lane++) {
        Row *row = (Row *)((char *)rows + (uint32_t)offsets[lane]);
        row->nearness[lane] = face[0][lane];
        row->change[lane] = face[1][lane];
        row->overhang[lane] = face[2][lane];
    }
}

static inline void march_note_faces(const View *view, const Strip *strip)
{
    for (int row = 0; row <= strip->ground_rows; row++) {
        strip->rows[row].nearness = floats_all(-1);
        strip->rows[row].overhang = floats_all(0);
    }
    Floats skyline = {0}, open_row = {0}, overhang = {0}, last_row = floats_all(-NO_ROW);
    for (int i = 0; i < strip->crossing_count; i++) {
        const Slice *slice = &view->slices[i];
        Floats row = strip->crossings[i].row;
        Ints covers = row > open_row;
        overhang = floats_select(row < skyline, open_row - skyline, overhang);
        skyline = floats_min(floats_max(skyline, row), strip->skyline);
        if (lanes_any(covers)) {
            Floats change = slice->nearness_change / lanes_at_least(row - last_row, 1e-3f);
            march_note(strip->rows, open_row,
                       floats_mul_add(open_row - row, change, floats_all(slice->nearness)), change,
                       overhang);
            overhang = floats_select(covers, floats_all(0), overhang);
            open_row = -floats_from_ints(lanes_floor(-skyline));
        }
        last_row = row;
    }
    march_note(strip->rows, open_row, floats_all(0), floats_all(0), open_row - skyline);
}

/* Carries each noted face up through the rows that it covers, and finds where they are. */
static inline void march_fill_rows(const View *view, const Strip *strip)
{
    const float tile = 1.0f / WORLD_SIZE;
    Points eye = {floats_all((view->camera.x + WORLD_BIAS) * tile),
                  floats_all((view->camera.y + WORLD_BIAS) * tile)};
    Floats nearness = {0}, change = {0};
    for (Row *row = strip->rows; row < strip->rows + strip->ground_rows; row++) {
        Ints noted = row->nearness >= 0;
        nearness = floats_select(noted, row->nearness, nearness + change);
        change = floats_select(noted, row->change, change);
        Floats depth = row->depth = 1 / lanes_at_least(nearness, 1.0f / VIEW_DEPTH);
        row->at.x = floats_mul_add(strip->ray.x * tile, depth, eye.x);
        row->at.y = floats_mul_add(strip->ray.y * tile, depth, eye.y);
    }
}

/* The ground that a pixel covers: its width, or part of its length where that is more. The length
 * is to the nearer of the rows beside it, as the other may be past a ridge. */
static inline void march_measure_rows(const View *view, const Strip *strip)
{
    strip->rows[strip->ground_rows].depth = floats_all(VIEW_DEPTH);
    float length_share = 0.5f / sqrtf((float)view->tier_height);
    Floats below = floats_all(VIEW_DEPTH);
    for (Row *row = strip->rows; row < strip->rows + strip->ground_rows; row++) {
        Floats above = row[1].depth - row->depth;
        row->footprint =
            floats_max(row->depth * (1 / view->focal), floats_min(above, below) * length_share) *
            view->blur;
        below = above;
    }
}

static inline void march_strip(const View *view, Strip *strip)
{
    march_cross_all(view, strip);
    march_note_faces(view, strip);
    march_fill_rows(view, strip);
    march_measure_rows(view, strip);
}
