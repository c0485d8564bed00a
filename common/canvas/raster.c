/* Both filling and stroking go a row of dots at a time. They list where the row enters and leaves
 * the shape, and paint wherever it has entered more often than left, or the reverse. */
#include "common/canvas/raster.h"

#include <math.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"

/* In dots. Just past the middle, so that a shape on whole numbers has no ties. */
constexpr double SAMPLE_AT = 0.5 + 1.0 / 1024;

typedef struct {
    int x, winding;
} Crossing;

typedef struct {
    int count;
    Crossing at[2 * PATH_POINTS_MAX];
} Crossings;

typedef struct {
    double low, high;
} Range;

static const Range EMPTY = {INFINITY, -INFINITY};

static void widen(Range *range, double value)
{
    if (value < range->low) range->low = value;
    if (value > range->high) range->high = value;
}

/* The first pixel of the first dot that is sampled past `position`, or of the first dot past
 * `limit`. Every number that becomes an index passes through here. */
static int snap(double position, int dot, int limit)
{
    position = position > 0 ? MIN(position, limit) : 0;
    return (int)(position / dot + (1 - SAMPLE_AT)) * dot;
}

static int snap_x(const Brush *brush, double x)
{
    return snap(x, brush->dot_width, brush->canvas->width);
}

static int snap_y(const Brush *brush, double y)
{
    return snap(y, brush->dot_height, brush->canvas->height);
}

static void paint(const Brush *brush, int left, int top, int right, int bottom)
{
    if (brush->share >= 256)
        draw_fill_rect(brush->canvas, left, top, right - left, bottom - top, brush->color);
    else
        draw_tint_rect(brush->canvas, left, top, right - left, bottom - top, brush->color,
                       brush->share);
}

void raster_rect(const Brush *brush, PathPoint corner, PathPoint opposite)
{
    paint(brush, snap_x(brush, MIN(corner.x, opposite.x)), snap_y(brush, MIN(corner.y, opposite.y)),
          snap_x(brush, MAX(corner.x, opposite.x)), snap_y(brush, MAX(corner.y, opposite.y)));
}

static int compare_crossings(const void *first, const void *second)
{
    return ((const Crossing *)first)->x - ((const Crossing *)second)->x;
}

static void paint_row(const Brush *brush, int top, Crossings *crossings)
{
    const Crossing *at = crossings->at;
    if (crossings->count == 2) {
        paint(brush, MIN(at[0].x, at[1].x), top, MAX(at[0].x, at[1].x), top + brush->dot_height);
        return;
    }
    qsort(crossings->at, (size_t)crossings->count, sizeof *at, compare_crossings);
    for (int i = 0, winding = 0; i + 1 < crossings->count; i++)
        if ((winding += at[i].winding))
            paint(brush, at[i].x, top, at[i + 1].x, top + brush->dot_height);
}

static Range heights(const PathPoint *points, int count)
{
    Range range = EMPTY;
    for (int i = 0; i < count; i++) widen(&range, points[i].y);
    return range;
}

static bool crosses(PathPoint from, PathPoint to, double y)
{
    return (from.y <= y) != (to.y <= y);
}

/* The same in both directions, so that shapes which share an edge leave no gap. */
static double crossing_x(PathPoint from, PathPoint to, double y)
{
    return (from.x * (to.y - y) + to.x * (y - from.y)) / (to.y - from.y);
}

/* The highest point of an outline that has one part, and goes down once and up once. Else -1. */
static int find_only_peak(const PathPoint *points, int count)
{
    int peak = 0, turns = 0;
    bool was_falling = points[0].y > points[count - 1].y;
    for (int i = 0; i < count; i++) {
        if (i && points[i].starts) return -1;
        bool falls = points[i + 1 < count ? i + 1 : 0].y > points[i].y;
        turns += falls != was_falling;
        was_falling = falls;
        if (points[i].y < points[peak].y) peak = i;
    }
    return turns == 2 ? peak : -1;
}

/* Most shapes are such, and each row meets only the edge that each side has come down to. */
static void fill_from_peak(const Brush *brush, const PathPoint *points, int count, int peak,
                           Range range)
{
    int upper[2] = {peak, peak}, lower[2] = {peak, peak};
    for (int top = snap_y(brush, range.low), end = snap_y(brush, range.high); top < end;
         top += brush->dot_height) {
        double y = top + SAMPLE_AT * brush->dot_height;
        if (y < range.low || y >= range.high) continue;
        int x[2];
        for (int side = 0; side < 2; side++) {
            while (points[lower[side]].y <= y) {
                int at = upper[side] = lower[side];
                lower[side] = side ? (at ? at : count) - 1 : at + 1 < count ? at + 1 : 0;
            }
            x[side] = snap_x(brush, crossing_x(points[upper[side]], points[lower[side]], y));
        }
        paint(brush, MIN(x[0], x[1]), top, MAX(x[0], x[1]), top + brush->dot_height);
    }
}

void raster_fill(const Brush *brush, const PathPoint *points, int count)
{
    Range range = heights(points, count);
    int peak = count ? find_only_peak(points, count) : -1;
    if (peak >= 0) {
        fill_from_peak(brush, points, count, peak, range);
        return;
    }
    Crossings crossings;
    for (int top = snap_y(brush, range.low), end = snap_y(brush, range.high); top < end;
         top += brush->dot_height) {
        double y = top + SAMPLE_AT * brush->dot_height;
        crossings.count = 0;
        for (int i = 0, part = 0; i < count; i++) {
            if (points[i].starts) part = i;
            PathPoint from = points[i];
            PathPoint to = points[i + 1 == count || points[i + 1].starts ? part : i + 1];
            if (crosses(from, to, y))
                crossings.at[crossings.count++] =
                    (Crossing){snap_x(brush, crossing_x(from, to, y)), from.y < to.y ? 1 : -1};
        }
        paint_row(brush, top, &crossings);
    }
}

/* Where a line that is drawn with a round nib of radius 1 meets the row at y = 0. */
static Range cut_line(PathPoint from, PathPoint to)
{
    Range cut = EMPTY;
    double length = sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
    for (int side = -1; side <= 1; side += 2) {
        if (fabs(from.y) < 1) widen(&cut, from.x + side * sqrt(1 - from.y * from.y));
        if (fabs(to.y) < 1) widen(&cut, to.x + side * sqrt(1 - to.y * to.y));
        if (length == 0) continue;
        double aside_x = side * (from.y - to.y) / length, aside_y = side * (to.x - from.x) / length;
        PathPoint start = {.x = from.x + aside_x, .y = from.y + aside_y};
        PathPoint end = {.x = to.x + aside_x, .y = to.y + aside_y};
        if (crosses(start, end, 0)) widen(&cut, crossing_x(start, end, 0));
    }
    return cut;
}

void raster_stroke(const Brush *brush, const PathPoint *points, int count, double radius_x,
                   double radius_y)
{
    radius_x = MAX(radius_x, brush->dot_width / 2.0);
    radius_y = MAX(radius_y, brush->dot_height / 2.0);
    Range range = heights(points, count);
    Crossings crossings;
    for (int top = snap_y(brush, range.low - radius_y), end = snap_y(brush, range.high + radius_y);
         top < end; top += brush->dot_height) {
        double y = top + SAMPLE_AT * brush->dot_height;
        crossings.count = 0;
        for (int i = 1; i < count; i++) {
            PathPoint from = points[i - 1], to = points[i];
            if (to.starts || MIN(from.y, to.y) > y + radius_y || MAX(from.y, to.y) < y - radius_y)
                continue;
            Range cut = cut_line((PathPoint){.x = from.x / radius_x, .y = (from.y - y) / radius_y},
                                 (PathPoint){.x = to.x / radius_x, .y = (to.y - y) / radius_y});
            if (cut.low > cut.high) continue;
            crossings.at[crossings.count++] = (Crossing){snap_x(brush, cut.low * radius_x), 1};
            crossings.at[crossings.count++] = (Crossing){snap_x(brush, cut.high * radius_x), -1};
        }
        paint_row(brush, top, &crossings);
    }
}
