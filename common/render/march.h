/* Finds how far away the ground is in each pixel of a strip. It walks the slices front to back and
 * keeps the highest row that the ground has reached; ground that rises above that is in sight. */
#pragma once

#include <math.h>

#include "common/base/numbers.h"
#include "common/render/strip.h"

LANES_INLINE Ints march_offsets(Floats row)
{
    return ints_from_floats(row * (float)sizeof(Row));
}

/* Swaps the odd lanes of the first with the even lanes of the second, and so undoes itself. */
LANES_INLINE Notes march_weave(Longs first, Longs second)
{
    const uint64_t low = UINT32_MAX;
    return (Notes){{(first & low) | second << 32, first >> 32 | (second & ~low)}};
}

/* Nearness is 1 / depth, which is linear up a flat face; it is 0 for the sky. Its change to the
 * next row lends its last byte to the overhang, which is from 0 to 1. */
LANES_INLINE Notes march_notes(Floats nearness, Floats change, Floats overhang)
{
    return march_weave((Longs)nearness,
                       (Longs)(((Ints)change & ~255) | ints_from_floats(overhang * 255)));
}

/* Lists the faces that rise above all that is nearer, and last the sky. Returns their end. */
static inline const Face *march_find_faces(const View *view, Strip *strip)
{
    /* Copies that no store can alias. */
    const Strip own = *strip;
    const Swath swath = *strip->swath;
    Face *face = strip->faces;
    Floats skyline = {}, open_row = {}, overhang = {};
    for (const int *at = swath.risen; at < swath.risen + swath.risen_count; at++) {
        const Slice *slice = &view->slices[*at];
        Floats row = strip_spread(&own, swath.crossings[*at].row),
               last_row = strip_spread(&own, swath.crossings[*at - 1].row);
        overhang = floats_select(last_row < skyline, open_row - skyline, overhang);
        Floats change = slice->nearness_change / lanes_at_least(row - last_row, 1e-3f);
        Floats nearness = floats_mul_add(open_row - row, change, floats_all(slice->nearness));
        *face++ = (Face){march_offsets(open_row), march_notes(nearness, change, overhang)};
        overhang = floats_select(row > open_row, floats_all(0), overhang);
        skyline = lanes_at_most(floats_max(skyline, row), (float)view->tiers);
        open_row = -floats_from_ints(lanes_floor(-skyline));
    }
    *face = (Face){march_offsets(open_row),
                   march_notes(floats_all(0), floats_all(0), open_row - skyline)};

    strip->skyline = skyline;
    int highest = 0;
    for (int lane = 0; lane < LANES; lane++) highest = MAX(highest, (int)skyline[lane]);
    strip->ground_rows = MIN(highest + 1, view->tiers);
    return face + 1;
}

/* Notes each face in its row. One that does not cover that row is overwritten by the one that does,
 * so no lane needs a branch. */
static inline void march_note_faces(const Strip *strip, const Face *end)
{
    Row *rows = strip->rows;
    Notes blank = march_notes(floats_all(-1), floats_all(0), floats_all(0));
    for (int row = 0; row <= strip->ground_rows; row++) rows[row].notes = blank;
    for (const Face *face = strip->faces; face < end; face++)
        for (int lane = 0; lane < LANES; lane++) {
            Row *row = (Row *)((char *)rows + (uint32_t)face->offsets[lane]);
            row->notes.lanes[lane % 2][lane / 2] = face->notes.lanes[lane % 2][lane / 2];
        }
}

/* Carries each noted face up through the rows that it covers, and finds where they are. */
static inline void march_fill_rows(const View *view, const Strip *strip)
{
    const float tile = 1.0f / WORLD_SIZE;
    Points eye = {floats_all((view->camera.x + WORLD_BIAS) * tile),
                  floats_all((view->camera.y + WORLD_BIAS) * tile)};
    Floats nearness = {}, change = {};
    for (Row *row = strip->rows; row <= strip->rows + strip->ground_rows; row++) {
        Notes notes = march_weave(row->notes.lanes[0], row->notes.lanes[1]);
        Ints noted = (Floats)notes.lanes[0] >= 0;
        nearness = floats_select(noted, (Floats)notes.lanes[0], nearness + change);
        change = floats_select(noted, (Floats)notes.lanes[1], change);
        row->overhang = floats_from_ints((Ints)notes.lanes[1] & 255) * (1.0f / 255);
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
    march_note_faces(strip, march_find_faces(view, strip));
    march_fill_rows(view, strip);
    march_measure_rows(view, strip);
}
