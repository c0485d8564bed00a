/* Samples the ground's height in each slice, for a swath of one or two strips at once. Two strips
 * share the lanes' samples, which then lie about a tier's height apart. */
#pragma once

#include "common/base/lanes.h"
#include "common/base/numbers.h"
#include "common/render/view.h"

enum { SWATH_BATCH = 32 }; /* slices between checks for whether the rest are hidden */

constexpr float NO_ROW = 1e6f;
constexpr float MIRROR_HANDOVER = 0.04f; /* radians */

/* The ground in one slice. */
typedef struct {
    Floats row;
    /* The land's mirror image, from this slice on: the row that it reaches down to, and the row of
     * sea level under the land that reaches that far. */
    Floats mirror_edge, mirror_axis;
} Crossing;

/* Where to read the heights, and how far each lane lies within its texel. */
typedef struct {
    Ints offsets; /* in bytes */
    Points within;
} Sounding;

/* Lines of sight through some of the picture's columns. */
typedef struct {
    Floats across;  /* their slope to the right of the heading */
    Points ray;     /* the way across the map for each unit of depth */
    Floats horizon; /* its row */
} Sights;

typedef struct {
    int column;          /* the first, which the first lane samples */
    float spacing;       /* columns from lane to lane; the last lane samples the last column */
    int first_slice;     /* those before it are all below the picture */
    int crossing_count;  /* the slices from here on are all hidden */
    Crossing *crossings; /* for each slice, and one before the first */
    int risen_count;
    int *risen; /* the slices in which some ground rises above all that is nearer */
} Swath;

LANES_INLINE Sights sights_through(const View *view, Floats columns)
{
    Floats from_middle = columns - (float)view->width / 2, across = from_middle / view->focal;
    return (Sights){.across = across,
                    .ray = {view->forward_x + across * view->forward_y,
                            view->forward_y - across * view->forward_x},
                    .horizon =
                        (view->horizon + from_middle * view->tilt) / (float)view->tier_height};
}

/* Gets a sample ready, and starts to fetch what it will need. */
LANES_INLINE void swath_aim(Sounding *sounding, Points ray, float depth, const Probe *probe)
{
    Floats reach = floats_all(depth * probe->scale);
    Floats x = floats_mul_add(ray.x, reach, floats_all(probe->x));
    Floats y = floats_mul_add(ray.y, reach, floats_all(probe->y));
    Ints left = ints_from_floats(x), top = ints_from_floats(y);
    *sounding = (Sounding){((top & probe->mask) * probe->stride + (left & probe->mask)) * 2,
                           {x - floats_from_ints(left), y - floats_from_ints(top)}};
    LANES_SPILL(sounding->offsets);
    const char *near = (const char *)probe->heights,
               *far = (const char *)(probe->heights + probe->stride);
    for (int lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(near + (uint32_t)sounding->offsets[lane]);
        __builtin_prefetch(far + (uint32_t)sounding->offsets[lane]);
    }
}

/* In HEIGHT_STEPS. */
LANES_INLINE Floats swath_sample(const Sounding *sounding, const Probe *probe)
{
    Floats rows[2];
    for (int i = 0; i < 2; i++) {
        Ints pairs = lanes_load_from(probe->heights + i * probe->stride, &sounding->offsets);
        Floats first = floats_from_ints((Ints)((Words)pairs << 16) >> 16);
        rows[i] = floats_mul_add(floats_from_ints(pairs >> 16) - first, sounding->within.x, first);
    }
    return floats_mul_add(rows[1] - rows[0], sounding->within.y, rows[0]);
}

LANES_INLINE Crossing swath_cross(const Sights *sights, const Slice *slice,
                                  const Sounding soundings[2])
{
    Floats height = swath_sample(&soundings[0], &slice->probes[0]);
    if (slice->coarser > 0)
        height = lanes_lerp(height, swath_sample(&soundings[1], &slice->probes[1]),
                            floats_all(slice->coarser));
    Floats sea = sights->horizon - slice->sea_drop;
    Floats rise = lanes_at_least(height, 0) * slice->rows_per_step;
    return (Crossing){.row = sea + rise,
                      .mirror_edge =
                          floats_select(rise > 0, sea - rise * slice->mirrored, floats_all(NO_ROW)),
                      .mirror_axis = sea};
}

/* Passes over the near slices in which even the ceiling is below the picture. A ceiling answers
 * for a whole swath while that is narrow, and the heights are the finest. */
static inline int swath_first_slice(const View *view, const Swath *swath, const Sights *sights)
{
    const float half_span = MAX(swath->spacing * LANES / 2, CEILING_SIDE);
    const float reach = MIN((CEILING_SIDE - 1) * view->focal / half_span, VIEW_FADE_DEPTH);
    float east = (sights->ray.x[0] + sights->ray.x[LANES - 1]) / 2,
          north = (sights->ray.y[0] + sights->ray.y[LANES - 1]) / 2;
    float horizon = MAX(sights->horizon[0], sights->horizon[LANES - 1]);
    const Slice *slice = view->slices;
    for (; slice->depth < reach; slice++) {
        unsigned x = (unsigned)(int)(view->camera.x + WORLD_BIAS + east * slice->depth),
                 y = (unsigned)(int)(view->camera.y + WORLD_BIAS + north * slice->depth);
        float ceiling =
            view->world->ceilings[y / CEILING_SIDE % CEILINGS][x / CEILING_SIDE % CEILINGS];
        if (horizon + ceiling * slice->rows_per_step > slice->sea_drop) break;
    }
    return MAX((int)(slice - view->slices) - 1, 0);
}

static inline void swath_cross_all(const View *view, Swath *swath)
{
    Sights sights =
        sights_through(view, lanes_count_from(0) * swath->spacing + ((float)swath->column + 0.5f));
    Floats skyline = floats_all(0);
    int count = swath->first_slice = swath_first_slice(view, swath, &sights), risen = 0;
    swath->crossings[count - 1].row = floats_all(-NO_ROW);
    do {
        int first = count, end = MIN((count / SWATH_BATCH + 1) * SWATH_BATCH, view->slice_count);
        Sounding soundings[SWATH_BATCH][2];
        for (int i = first; i < end; i++) {
            const Slice *slice = &view->slices[i];
            swath_aim(&soundings[i - first][0], sights.ray, slice->depth, &slice->probes[0]);
            if (slice->coarser > 0)
                swath_aim(&soundings[i - first][1], sights.ray, slice->depth, &slice->probes[1]);
        }
        for (; count < end; count++)
            swath->crossings[count] =
                swath_cross(&sights, &view->slices[count], soundings[count - first]);
        for (int i = first; i < end; i++) {
            swath->risen[risen] = i;
            risen += lanes_any(swath->crossings[i].row > skyline);
            skyline = floats_max(skyline, swath->crossings[i].row);
        }
    } while (count < view->slice_count &&
             lanes_any(skyline < lanes_at_most(sights.horizon + view->slices[count].summit_rise,
                                               (float)view->tiers)));
    swath->crossing_count = count;
    swath->risen_count = risen;
}

/* Gives each slice the mirror image that reaches lowest of its own and those behind it. The axis
 * passes from one ridge to the next by degrees, or it would leave an upright seam. */
static inline void swath_gather_mirrors(const View *view, const Swath *swath)
{
    float per_row = 1 / (view->tier_focal * MIRROR_HANDOVER);
    Crossing behind = swath->crossings[swath->crossing_count - 1];
    for (int i = swath->crossing_count - 2; i >= swath->first_slice; i--) {
        Crossing *crossing = &swath->crossings[i];
        Floats shortfall =
            lanes_clamp((crossing->mirror_edge - behind.mirror_edge) * per_row, 0, 1);
        crossing->mirror_axis = behind.mirror_axis =
            floats_mul_add(behind.mirror_axis, shortfall, crossing->mirror_axis * (1 - shortfall));
        crossing->mirror_edge = behind.mirror_edge =
            floats_min(crossing->mirror_edge, behind.mirror_edge);
    }
}
