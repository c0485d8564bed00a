/* A strip of the picture's columns, one to a lane, as the landscape kernel's passes work on it.
 * Each pass is a short loop of its own, so that the CPU can overlap many of its turns. */
#pragma once

#include "common/render/swath.h"
#include "common/render/texels.h"

typedef uint64_t Longs VECTOR_OF_KERNEL_WIDTH;

/* What march.h knows of a face where it meets a row, in a form that one move a lane can copy. */
typedef struct {
    Longs lanes[2]; /* the even ones, and the odd */
} Notes;

/* What is seen at the bottom edge of a row's pixels. */
typedef struct {
    Notes notes;
    Floats overhang; /* the share of the pixel below that also shows this, past a ridge */
    Floats depth, footprint;
    Points at;         /* on the map, in tiles */
    Tap taps[2];       /* what the next pass is to read, */
    Ints second_share; /* and the share of the second colour in its blend, 0 to 255 */
    Halves grain;
    Ints color;
    Floats haze; /* the share that is air */
} Row;

/* The ground between two slices, where it meets each lane's first row that is not yet covered. */
typedef struct {
    Ints offsets; /* of that row, in bytes */
    Notes notes;
} Face;

static_assert(sizeof(Crossing) + sizeof(Face) + sizeof(int) <= VIEW_SLICE_VECTORS * sizeof(Floats),
              "slices fit the scratch");
static_assert(sizeof(Row) <= VIEW_ROW_VECTORS * sizeof(Floats), "rows fit the scratch");

typedef struct {
    Floats columns;    /* their middles */
    Points ray;        /* the way across the map for each unit of depth */
    Floats stretch;    /* the length of that way */
    Floats horizon;    /* its row */
    Floats row_slope;  /* of the line of sight, for each row above the horizon */
    Floats off_sun;    /* the square of the chord from the sun's bearing */
    Floats sky_column; /* of the panorama, and the same made ready for filtering */
    Ints sky_index;
    Halves sky_weight;
    Texels far_haze, near_haze;

    const Swath *swath;
    Ints swath_lane;    /* the one to the left of each column, */
    Floats swath_share; /* and the share of the next */

    Floats skyline;  /* the highest row that the ground reaches */
    int ground_rows; /* those from here up are all sky */
    Row *rows;       /* and one more above the picture */
    Face *faces;     /* room for one more than the slices */
} Strip;

/* A vector of the swath's, in each of the strip's columns. */
LANES_INLINE Floats strip_spread(const Strip *strip, Floats values)
{
    Floats left = lanes_pick(values, strip->swath_lane);
    return floats_mul_add(lanes_pick(values, strip->swath_lane + 1) - left, strip->swath_share,
                          left);
}

/* Of the lines of sight through a row. */
LANES_INLINE Floats strip_slope(const Strip *strip, int row)
{
    return ((float)row - strip->horizon) * strip->row_slope;
}

/* In the panorama, `slope` above its horizon. */
LANES_INLINE Tap strip_sky_tap(const View *view, const Strip *strip, Floats slope)
{
    slope = lanes_clamp(slope, 0, 20);
    Ints row = ints_from_floats(slope * ((float)view->sky_rows * 256) / (slope + SKY_MIDDLE));
    Ints index = strip->sky_index + (row >> 8);
    return (Tap){index, index + view->sky_rows, texels_weight(row & 255), strip->sky_weight};
}

LANES_INLINE Texels strip_sky(const View *view, const Strip *strip, Floats slope)
{
    return texels_read_now(view->sky, strip_sky_tap(view, strip, slope));
}
