/* Reading and writing fields a vector at a time, for *_kernel.c files. */
#pragma once

#include "common/base/noise.h"
#include "common/world/generate.h"

LANES_INLINE float *field_row(Field field, int y)
{
    return field.values + field_index(field, 0, y);
}

/* The middles of the cells from (x, y) on, in tiles. */
LANES_INLINE Points field_points(Field field, int x, int y)
{
    float cell = 1 / (float)field.size;
    return (Points){lanes_count_from((float)x + 0.5f) * cell, floats_all(((float)y + 0.5f) * cell)};
}

LANES_INLINE Floats field_load(Field field, int x, int y)
{
    const float *row = field_row(field, y);
    if (x >= 0 && x + LANES <= field.size) return *(const Floats *)(row + x);
    return (Floats)lanes_load(row, ((lanes_index() + x) & (field.size - 1)) * 4);
}

LANES_INLINE void field_store(Field field, int x, int y, Floats values)
{
    *(Floats *)(field_row(field, y) + x) = values;
}

/* Readies a field for field_sample(). */
static inline void field_wrap(Field field)
{
    for (int y = 0; y < field.size; y++) field_row(field, y)[field.size] = field_row(field, y)[0];
}

LANES_INLINE Floats field_sample(Field field, Points at)
{
    Floats x = at.x * (float)field.size - 0.5f, y = at.y * (float)field.size - 0.5f, rows[2];
    Ints left = lanes_floor(x), top = lanes_floor(y);
    int mask = field.size - 1;
    for (int i = 0; i < 2; i++) {
        Ints indexes = ((top + i) & mask) * (field.size + 1) + (left & mask);
        LANES_SPILL(indexes);
        LanePairs pairs = lanes_load_pairs(field.values, &indexes);
        rows[i] = lanes_lerp((Floats)pairs.first, (Floats)pairs.second, x - floats_from_ints(left));
    }
    return lanes_lerp(rows[0], rows[1], y - floats_from_ints(top));
}

/* The rise per unit of a field of heights, measured `reach` cells to each side. */
LANES_INLINE Points field_slope(Field field, int x, int y, int reach)
{
    float scale = (float)field.size / (float)(2 * reach * WORLD_SIZE);
    return (Points){(field_load(field, x + reach, y) - field_load(field, x - reach, y)) * scale,
                    (field_load(field, x, y + reach) - field_load(field, x, y - reach)) * scale};
}

LANES_INLINE Floats points_length(Points points)
{
    return lanes_sqrt(points.x * points.x + points.y * points.y);
}

static inline void field_resample(Field to, Field from)
{
    field_wrap(from);
    for (int y = 0; y < to.size; y++)
        for (int x = 0; x < to.size; x += LANES)
            field_store(to, x, y, field_sample(from, field_points(to, x, y)));
}
