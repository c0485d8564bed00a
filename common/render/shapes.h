/* Small shapes over the finished landscape, for props_kernel.c. Each pixel takes the share of it
 * that a shape covers, so that one a pixel wide still moves smoothly. Rows count up, as in a View.
 */
#pragma once

#include "common/base/numbers.h"
#include "common/render/texels.h"
#include "common/render/view.h"

#define SEAM 0.15f       /* pixels by which faces overlap, so that nothing shows between them */
#define DEPTH_BLEND 2.0f /* units over which land in front takes over */

typedef struct {
    float column, row;
} Dot;

typedef struct {
    const View *view;
    float depth;   /* land that is nearer hides the shape */
    float opacity; /* 0 to 1 */
} Brush;

/* The pixels whose middles lie in a box. The ends are past the last. */
typedef struct {
    int left, right, bottom, top;
} Bounds;

LANES_INLINE Bounds shape_bounds(const View *view, Dot low, Dot high)
{
    return (Bounds){.left = MAX((int)(low.column + 0.5f), 0),
                    .right = MIN((int)(high.column + 0.5f), view->width),
                    .bottom = MAX((int)(low.row + 1), 0),
                    .top = MIN((int)(high.row + 1), view->height)};
}

LANES_INLINE void shape_paint(const Brush *brush, int column, int row, Texels color, Floats cover)
{
    const View *view = brush->view;
    int index = (view->height - 1 - row) * view->width + column;
    Floats land = *(const Floats *)view_depth_at(view, column, row);
    cover *= lanes_clamp((land - brush->depth) * (1 / DEPTH_BLEND), 0, 1) * brush->opacity;
    cover = (Floats)((Ints)cover & (lanes_index() < view->width - column));
    Ints *pixels = (Ints *)&view->pixels[index];
    *pixels = texels_pack(texels_mix(texels_unpack(*pixels), color, cover));
}

/* Twice its area: positive if the corners run anticlockwise, as they do on a face that is seen. */
LANES_INLINE float shape_quad_area(const Dot corners[4])
{
    return (corners[2].column - corners[0].column) * (corners[3].row - corners[1].row) -
           (corners[2].row - corners[0].row) * (corners[3].column - corners[1].column);
}

/* It must be convex and anticlockwise. */
static inline void shape_quad(const Brush *brush, const Dot corners[4], Color color)
{
    const float reach = 0.5f + SEAM;
    Dot low = corners[0], high = corners[0], normals[4];
    for (int i = 0; i < 4; i++) {
        Dot from = corners[i], to = corners[(i + 1) % 4];
        low = (Dot){MIN(low.column, to.column), MIN(low.row, to.row)};
        high = (Dot){MAX(high.column, to.column), MAX(high.row, to.row)};
        Dot inward = {from.row - to.row, to.column - from.column};
        /* By this measure an edge takes 1 to cross a square pixel, at any slant. */
        float per_length = 1 / (fabsf(inward.column) + fabsf(inward.row) + 1e-6f);
        normals[i] = (Dot){inward.column * per_length, inward.row * per_length};
    }
    Bounds bounds = shape_bounds(brush->view, (Dot){low.column - reach, low.row - reach},
                                 (Dot){high.column + reach, high.row + reach});
    for (int column = bounds.left; column < bounds.right; column += LANES) {
        Floats columns = lanes_count_from((float)column + 0.5f), inside[4];
        for (int i = 0; i < 4; i++)
            inside[i] = (columns - corners[i].column) * normals[i].column +
                        (((float)bounds.bottom - corners[i].row) * normals[i].row + reach);
        for (int row = bounds.bottom; row < bounds.top; row++) {
            Floats cover = floats_all(1);
            for (int i = 0; i < 2; i++)
                cover *= lanes_at_least(
                    lanes_at_most(inside[i], 1) + lanes_at_most(inside[i + 2], 1) - 1, 0);
            shape_paint(brush, column, row, texels_of(color), cover);
            for (int i = 0; i < 4; i++) inside[i] += normals[i].row;
        }
    }
}

/* A ball or a cone, that fills a box of half sizes `half`. `light` points to its lit side. */
static inline void shape_round(const Brush *brush, bool is_cone, Dot middle, Dot half, Dot light,
                               const Color shade_and_lit[2])
{
    Bounds bounds = shape_bounds(
        brush->view, (Dot){middle.column - half.column - 0.5f, middle.row - half.row - 0.5f},
        (Dot){middle.column + half.column + 0.5f, middle.row + half.row + 0.5f});
    float per_column = 1 / half.column, per_row = 1 / half.row;
    for (int column = bounds.left; column < bounds.right; column += LANES) {
        Floats across = (lanes_count_from((float)column + 0.5f) - middle.column) * per_column;
        for (int row = bounds.bottom; row < bounds.top; row++) {
            float up = ((float)row - middle.row) * per_row;
            Floats inside;
            if (is_cone)
                inside = floats_min((0.5f - up * 0.5f - lanes_abs(across)) * half.column,
                                    (up + 1 - across * across * 0.25f) * half.row);
            else
                inside = (1 - lanes_sqrt(across * across + up * up)) * half.column;
            Floats lit = lanes_clamp(across * light.column + (up * light.row + 0.45f), 0, 1);
            shape_paint(brush, column, row,
                        texels_mix(texels_of(shade_and_lit[0]), texels_of(shade_and_lit[1]), lit),
                        lanes_clamp(inside + 0.5f, 0, 1));
        }
    }
}

/* A soft light, whose colour goes from its halo's to its core's. */
static inline void shape_glow(const Brush *brush, Dot middle, Dot half, Color halo, Color core)
{
    Bounds bounds =
        shape_bounds(brush->view, (Dot){middle.column - half.column, middle.row - half.row},
                     (Dot){middle.column + half.column, middle.row + half.row});
    float per_column = 1 / half.column, per_row = 1 / half.row;
    for (int column = bounds.left; column < bounds.right; column += LANES) {
        Floats across = (lanes_count_from((float)column + 0.5f) - middle.column) * per_column;
        for (int row = bounds.bottom; row < bounds.top; row++) {
            float up = ((float)row - middle.row) * per_row;
            Floats inside = lanes_at_least(1 - up * up - across * across, 0);
            inside *= inside;
            shape_paint(brush, column, row, texels_mix(texels_of(halo), texels_of(core), inside),
                        inside);
        }
    }
}
