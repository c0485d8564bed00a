/* The 2D calls of the HTML canvas, on a Canvas. A Pen lives on the stack for one frame, and holds
 * nothing to release. Units are pixels until they are scaled, and angles are radians.
 *
 * Everything clips, and takes time by the pixels on the canvas, not by the size of the shape. As in
 * a browser, a call with an infinite or NaN argument does nothing. Edges are hard: a pixel is
 * painted if its middle is inside. */
#pragma once

#include "common/canvas/label.h"
#include "common/canvas/raster.h"
#include "common/canvas/sprite.h"

enum { PEN_SAVES_MAX = 16 };

/* What pen_save keeps. Set the first six directly. */
typedef struct {
    Color fill, stroke;
    float alpha;      /* from 0 to 1, for all but sprites */
    float line_width; /* ends and corners are round, and no line is too thin to show */
    Align align;      /* of text */
    bool dotted;      /* paint whole dots, as sprites do, so that no edge is a blend of colours */
    float scale_x, scale_y, shift_x, shift_y;
} PenStyle;

typedef struct {
    Canvas *canvas;
    PenStyle style;
    int saves;
    PenStyle saved[PEN_SAVES_MAX];
    Path path;
} Pen;

/* White, solid, one pixel wide, and with no path. */
void pen_start(Pen *pen, Canvas *canvas);

/* Saves past PEN_SAVES_MAX keep nothing, but still pair with their restores. */
void pen_save(Pen *pen);
void pen_restore(Pen *pen);
void pen_translate(Pen *pen, float x, float y);
void pen_scale(Pen *pen, float x, float y);

/* These leave the path alone. Clearing makes pixels black, and takes the text off whole cells. */
void pen_fill_rect(Pen *pen, float x, float y, float width, float height);
void pen_stroke_rect(Pen *pen, float x, float y, float width, float height);
void pen_clear_rect(Pen *pen, float x, float y, float width, float height);
void pen_pixel(Pen *pen, float x, float y);

/* A path takes PATH_POINTS_MAX points. One that needed more has `path.overflowed` set. */
void pen_begin_path(Pen *pen);
void pen_move_to(Pen *pen, float x, float y);
void pen_line_to(Pen *pen, float x, float y);
void pen_arc(Pen *pen, float x, float y, float radius, float start, float end, bool anticlockwise);
void pen_close_path(Pen *pen);
void pen_fill(Pen *pen); /* by the non-zero rule */
void pen_stroke(Pen *pen);

/* Short for beginning a path, and then filling or stroking it. */
void pen_fill_circle(Pen *pen, float x, float y, float radius);
void pen_stroke_line(Pen *pen, float from_x, float from_y, float to_x, float to_y);

/* Stretches one frame over a rectangle, in the fill colour, the stroke colour and black. */
void pen_sprite(Pen *pen, const Sprite *sprite, int frame, float x, float y, float width,
                float height);

/* The terminal's own letters, in the fill colour, from the cell that holds the point. */
[[gnu::format(printf, 4, 5)]]
void pen_text(Pen *pen, float x, float y, const char *format, ...);
