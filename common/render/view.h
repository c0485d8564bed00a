/* One frame's plan, which landscape.c makes and the kernel follows. Rows count up from the bottom
 * of the picture, and depth is measured along the camera's heading. */
#pragma once

#include "common/render/landscape.h"
#include "common/world/maps.h"

enum {
    VIEW_DEPTH = 1000,     /* units; nothing is drawn beyond */
    VIEW_FADE_DEPTH = 680, /* from here the land fades into the sky */
    VIEW_LANES_MAX = 16,
};

/* The slope below level at which the sky begins, since the land ends short of the true horizon. */
#define VIEW_DIP 0.035f

/* An upright plane across the view, in which the ground is sampled. */
typedef struct {
    float depth, nearness; /* nearness is 1 / depth */
    int level;             /* of detail */
    float coarser;         /* the share of the next level */
} Slice;

typedef struct {
    const World *world;
    Camera camera;
    int width, height;
    Color *pixels;

    float focal;   /* pixels from the eye to the picture */
    float horizon; /* its row in the middle of the picture */
    float tilt;    /* the rows that it climbs for each column */
    float forward_x, forward_y;
    float haze, mist; /* optical depth for each unit */

    bool sun_ahead;
    float sun_column, sun_row, sun_radius; /* in pixels */

    int slice_count;
    Slice *slices;      /* near to far */
    float *sky_columns; /* the panorama's column for each of the picture's */
    float *skyline;     /* for each column, the row where the kernel found the sky to begin */
    void *strip;        /* view_strip_size() bytes for the kernel */
} View;

/* What the kernel keeps for a strip of columns: four vectors a row and two a slice. */
static inline size_t view_strip_size(int height, int slice_count)
{
    return (size_t)(4 * (height + 1) + 2 * slice_count) * VIEW_LANES_MAX * sizeof(float);
}

typedef void DrawView(const View *view);
KERNEL_DECLARE(DrawView, draw_view);
