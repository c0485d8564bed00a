/* One frame's plan, which landscape.c makes and the kernel follows. Rows count up from the bottom
 * of the picture, and depth is measured along the camera's heading.
 *
 * Land and sky are shaded in tiers, each one or two pixels high. A ridge's edge is still placed to
 * a fraction of a pixel, and props are drawn over that pixel by pixel. In a Slice and in a strip, a
 * row is a tier. */
#pragma once

#include "common/render/landscape.h"
#include "common/world/maps.h"

enum {
    VIEW_DEPTH = 1000,     /* units; nothing is drawn beyond */
    VIEW_FADE_DEPTH = 680, /* from here the land fades into the sky */
    VIEW_LANES_MAX = 16,
    CACHE_LINE = 64, /* bytes */
    /* What the kernel keeps for a strip of columns. */
    VIEW_ROW_VECTORS = 19,
    VIEW_SLICE_VECTORS = 7,
};

/* Added to positions to keep them positive, so that truncation rounds them down. */
constexpr float WORLD_BIAS = 3.0f * WORLD_SIZE;

/* The slope below level at which the sky begins, since the land ends short of the true horizon. */
constexpr float VIEW_DIP = 0.035f;

typedef enum { STYLE_NATURAL, STYLE_SIXTEEN_COLORS, STYLE_MONOCHROME } Style;

/* Where to read one level of the heights. Lengths are in that level's texels. */
typedef struct {
    const int16_t *heights;
    int mask, stride;
    float x, y;  /* of the eye */
    float scale; /* texels to a unit */
} Probe;

/* An upright plane across the view, in which the ground is sampled. */
typedef struct {
    const Probe *probes; /* its level of detail, and the next */
    float coarser;       /* the share of the second */
    float depth;
    float nearness;        /* 1 / depth */
    float nearness_change; /* from the slice before */
    float rows_per_step;   /* of height */
    float sea_drop;        /* rows below the horizon */
    float summit_rise;     /* rows above the horizon that no ground from here on passes */
    float mirrored;        /* the share of the land's height that the water shows */
} Slice;

typedef struct {
    const World *world;
    Camera camera;
    int width, height;
    Color *pixels;

    int tier_height;  /* in pixels */
    int tiers;        /* in the picture */
    float tier_focal; /* the focal length in tiers */

    float focal;   /* pixels from the eye to the picture */
    float horizon; /* its row in the middle of the picture */
    float tilt;    /* the rows that it climbs for each column */
    float forward_x, forward_y;
    float blur;       /* the pixels across that the surface is averaged over */
    float haze, mist; /* optical depth for each unit */

    Style style;
    /* For the poster styles: factors that bring the world's mean brightness to 1 in white light. */
    float land_gain[3], water_gain;

    const uint32_t *sky; /* the panorama of the size that suits, */
    int sky_rows;        /* and its height */

    Color glitter;
    int sun_tiers[2]; /* the first and last that its disc touches; none if it is behind */
    float sun_column, sun_row, sun_radius; /* in pixels */

    Probe probes[WORLD_LEVELS + 1]; /* finest first; the last is there twice */
    int slice_count;
    Slice *slices;      /* near to far */
    float *sky_columns; /* the full panorama's column for each of the picture's */
    float *skyline;     /* for each column, the row of pixels where the sky begins */
    void *strip;        /* for the kernel: its vectors for each slice, each row and one row more */

    /* What the kernel leaves for the props. */
    float *depths;              /* of the land in each column of each tier, from the bottom */
    Color *hazes[2];            /* for each column, the colour of near and of far haze */
    struct Sighting *sightings; /* room for SIGHTINGS_MAX */
} View;

static inline float *view_depth_at(const View *view, int column, int row)
{
    return &view->depths[(row >> (view->tier_height - 1)) * view->width + column];
}

typedef void DrawView(const View *view);
KERNEL_DECLARE(DrawView, draw_view);
KERNEL_DECLARE(DrawView, draw_props);
