/* Turns outlines into pixels, for pen.h. Coordinates are pixels and may have any value. */
#pragma once

#include "common/canvas/canvas.h"

enum { PATH_POINTS_MAX = 1024 };

typedef struct {
    double x, y;
    bool starts; /* a new part of the path: no line leads here */
} PathPoint;

typedef struct {
    int count;
    int part; /* where the last part starts */
    bool overflowed;
    PathPoint points[PATH_POINTS_MAX];
} Path;

/* Paints whole dots: those whose middles are inside a shape. */
typedef struct {
    Canvas *canvas;
    Color color;
    int share; /* 256 is solid */
    int dot_width, dot_height;
} Brush;

void raster_rect(const Brush *brush, PathPoint corner, PathPoint opposite);

/* The next two take at most PATH_POINTS_MAX points, and paint no dot twice. */
void raster_fill(const Brush *brush, const PathPoint *points, int count);

/* Draws along the points with a nib that is an ellipse of these radii, and at least a dot. */
void raster_stroke(const Brush *brush, const PathPoint *points, int count, double radius_x,
                   double radius_y);
