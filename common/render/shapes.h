/* Small shapes over the finished landscape, for props_kernel.c. Each pixel takes the share of it
 * that a shape covers, so that one a pixel wide still moves smoothly. Rows count up, as in a View.
 */
#pragma once

#include <stddef.h>

#include "common/base/numbers.h"
#include "common/render/texels.h"
#include "common/render/view.h"

enum { QUADS = 4 };

constexpr float SEAM =
    0.15f; /* pixels by which faces overlap, so that nothing shows between them */
constexpr float DEPTH_BLEND = 2.0f; /* units over which land in front takes over */

typedef struct {
    float column, row;
} Dot;

typedef struct {
    const View *view;
    float depth;   /* land that is nearer hides the shape */
    float opacity; /* 0 to 1 */
} Brush;

/* The pixels whose middles lie in each lane's box. The ends are past the last. */
typedef struct {
    Ints left, right, bottom, top;
} Bounds;

LANES_INLINE Bounds shape_bounds(const View *view, Points low, Points high, float margin)
{
    return (Bounds){
        .left = ints_from_floats(lanes_at_least(low.x + (0.5f - margin), 0)),
        .right = ints_from_floats(lanes_at_most(high.x + (0.5f + margin), (float)view->width)),
        .bottom = ints_from_floats(lanes_at_least(low.y + (1 - margin), 0)),
        .top = ints_from_floats(lanes_at_most(high.y + (1 + margin), (float)view->height))};
}

LANES_INLINE Bounds shape_bounds_around(const View *view, Dot middle, Dot half, float margin)
{
    return shape_bounds(
        view, (Points){floats_all(middle.column - half.column), floats_all(middle.row - half.row)},
        (Points){floats_all(middle.column + half.column), floats_all(middle.row + half.row)},
        margin);
}

/* A brush in a vector's worth of columns. */
typedef struct {
    Color *pixels; /* these two in row 0 */
    const float *depths;
    ptrdiff_t width;
    int tier_shift;
    float depth;
    Floats opacity; /* 0 past the picture's edge */
} Sweep;

LANES_INLINE Sweep shape_sweep(const Brush *brush, int column)
{
    const View *view = brush->view;
    Ints inside = lanes_index() < view->width - column;
    return (Sweep){.pixels = view->pixels + (view->height - 1) * view->width + column,
                   .depths = view_depth_at(view, column, 0),
                   .width = view->width,
                   .tier_shift = view->tier_height - 1,
                   .depth = brush->depth,
                   .opacity = (Floats)((Ints)floats_all(brush->opacity) & inside)};
}

LANES_INLINE void shape_paint(const Sweep *sweep, int row, Texels color, Floats cover)
{
    Floats land = *(const Floats *)(sweep->depths + (row >> sweep->tier_shift) * sweep->width);
    cover *= lanes_clamp((land - sweep->depth) * (1 / DEPTH_BLEND), 0, 1) * sweep->opacity;
    Ints *pixels = (Ints *)(sweep->pixels - row * sweep->width);
    *pixels = texels_pack(texels_mix(texels_unpack(*pixels), color, cover));
}

/* Up to QUADS convex shapes, one in each of the first lanes. x is the column and y the row. */
typedef struct {
    Points corners[4];
} Quads;

/* Twice their areas: positive if the corners run anticlockwise, as on a face that is seen. */
LANES_INLINE Floats shape_areas(const Quads *quads)
{
    const Points *at = quads->corners;
    return (at[2].x - at[0].x) * (at[3].y - at[1].y) - (at[2].y - at[0].y) * (at[3].x - at[1].x);
}

/* How far inside each of its edges a pixel is: `first` in column 0 of the bottom row, and more by
 * `steps` for each column and row. An edge takes 1 to cross a square pixel, at any slant. */
typedef struct {
    Bounds bounds;
    Floats first[4];
    Points steps[4];
} Outlines;

LANES_INLINE Outlines shape_outlines(const View *view, const Quads *quads)
{
    const float reach = 0.5f + SEAM;
    const Points *corners = quads->corners;
    Points low = corners[0], high = low;
    for (int i = 1; i < 4; i++) {
        low = (Points){floats_min(low.x, corners[i].x), floats_min(low.y, corners[i].y)};
        high = (Points){floats_max(high.x, corners[i].x), floats_max(high.y, corners[i].y)};
    }
    Outlines outlines;
    outlines.bounds = shape_bounds(view, low, high, reach);
    for (int i = 0; i < 4; i++) {
        Points from = corners[i], to = corners[(i + 1) % 4],
               inward = {from.y - to.y, to.x - from.x};
        Floats per_length = 1 / (lanes_abs(inward.x) + lanes_abs(inward.y) + 1e-6f);
        Points step = outlines.steps[i] = (Points){inward.x * per_length, inward.y * per_length};
        outlines.first[i] =
            floats_mul_add(floats_from_ints(outlines.bounds.bottom) - from.y, step.y,
                           floats_mul_add(-from.x, step.x, floats_all(reach)));
    }
    return outlines;
}

/* Draws those that are `chosen`, which must be anticlockwise. */
static inline void shape_quads(const Brush *brush, const Quads *quads, Ints chosen, Ints colors)
{
    Outlines outlines = shape_outlines(brush->view, quads);
    Bounds *bounds = &outlines.bounds;
    bounds->right &= chosen;
    LANES_SPILL(outlines);
    for (int quad = 0; quad < QUADS; quad++)
        for (int column = bounds->left[quad]; column < bounds->right[quad]; column += LANES) {
            Sweep sweep = shape_sweep(brush, column);
            Texels color = texels_of((Color)colors[quad]);
            Floats columns = lanes_count_from((float)column + 0.5f), inside[4];
            for (int i = 0; i < 4; i++)
                inside[i] = floats_mul_add(columns, floats_all(outlines.steps[i].x[quad]),
                                           floats_all(outlines.first[i][quad]));
            for (int row = bounds->bottom[quad], top = bounds->top[quad]; row < top; row++) {
                Floats cover = floats_all(1);
                for (int i = 0; i < 2; i++)
                    cover *= lanes_at_least(
                        lanes_at_most(inside[i], 1) + lanes_at_most(inside[i + 2], 1) - 1, 0);
                shape_paint(&sweep, row, color, cover);
                for (int i = 0; i < 4; i++) inside[i] += outlines.steps[i].y[quad];
            }
        }
}

/* A ball or a cone, that fills a box of half sizes `half`. `light` points to its lit side. */
static inline void shape_round(const Brush *brush, bool is_cone, Dot middle, Dot half, Dot light,
                               const Color shade_and_lit[2])
{
    Bounds bounds = shape_bounds_around(brush->view, middle, half, 0.5f);
    float per_column = 1 / half.column, per_row = 1 / half.row;
    for (int column = bounds.left[0]; column < bounds.right[0]; column += LANES) {
        Sweep sweep = shape_sweep(brush, column);
        Floats across = (lanes_count_from((float)column + 0.5f) - middle.column) * per_column;
        for (int row = bounds.bottom[0]; row < bounds.top[0]; row++) {
            float up = ((float)row - middle.row) * per_row;
            Floats inside;
            if (is_cone)
                inside = floats_min((0.5f - up * 0.5f - lanes_abs(across)) * half.column,
                                    (up + 1 - across * across * 0.25f) * half.row);
            else
                inside = (1 - lanes_sqrt(across * across + up * up)) * half.column;
            Floats lit = lanes_clamp(across * light.column + (up * light.row + 0.45f), 0, 1);
            shape_paint(&sweep, row,
                        texels_mix(texels_of(shade_and_lit[0]), texels_of(shade_and_lit[1]), lit),
                        lanes_clamp(inside + 0.5f, 0, 1));
        }
    }
}

/* A soft light, whose colour goes from its halo's to its core's. */
static inline void shape_glow(const Brush *brush, Dot middle, Dot half, Color halo, Color core)
{
    Bounds bounds = shape_bounds_around(brush->view, middle, half, 0);
    float per_column = 1 / half.column, per_row = 1 / half.row;
    for (int column = bounds.left[0]; column < bounds.right[0]; column += LANES) {
        Sweep sweep = shape_sweep(brush, column);
        Floats across = (lanes_count_from((float)column + 0.5f) - middle.column) * per_column;
        for (int row = bounds.bottom[0]; row < bounds.top[0]; row++) {
            float up = ((float)row - middle.row) * per_row;
            Floats inside = lanes_at_least(1 - up * up - across * across, 0);
            inside *= inside;
            shape_paint(&sweep, row, texels_mix(texels_of(halo), texels_of(core), inside), inside);
        }
    }
}
