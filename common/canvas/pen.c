#include "common/canvas/pen.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "common/base/numbers.h"

constexpr double TURN = 2 * M_PI;
/* Times the root of the radius in pixels: so many sides stray a twentieth of a pixel at most. */
constexpr double SIDES_A_TURN = 10;
enum { SIDES_LEAST = 8, SIDES_MOST = 128 };
/* Pixels. It is far off any canvas, and far from overflowing an int. */
enum { FAR = 1 << 24 };

void pen_start(Pen *pen, Canvas *canvas)
{
    pen->canvas = canvas;
    pen->style = (PenStyle){.fill = 0xFFFFFF,
                            .stroke = 0xFFFFFF,
                            .alpha = 1,
                            .line_width = 1,
                            .scale_x = 1,
                            .scale_y = 1};
    pen->saves = 0;
    pen_begin_path(pen);
}

void pen_save(Pen *pen)
{
    if (pen->saves < PEN_SAVES_MAX) pen->saved[pen->saves] = pen->style;
    pen->saves++;
}

void pen_restore(Pen *pen)
{
    if (pen->saves && --pen->saves < PEN_SAVES_MAX) pen->style = pen->saved[pen->saves];
}

static void set_if_finite(float *x, float *y, float new_x, float new_y)
{
    if (isfinite(new_x) && isfinite(new_y)) *x = new_x, *y = new_y;
}

void pen_translate(Pen *pen, float x, float y)
{
    PenStyle *style = &pen->style;
    set_if_finite(&style->shift_x, &style->shift_y, style->shift_x + x * style->scale_x,
                  style->shift_y + y * style->scale_y);
}

void pen_scale(Pen *pen, float x, float y)
{
    PenStyle *style = &pen->style;
    set_if_finite(&style->scale_x, &style->scale_y, style->scale_x * x, style->scale_y * y);
}

/* In doubles, which no product of two floats overflows. */
static PathPoint place(const Pen *pen, double x, double y)
{
    return (PathPoint){.x = pen->style.shift_x + x * pen->style.scale_x,
                       .y = pen->style.shift_y + y * pen->style.scale_y};
}

static bool is_finite(PathPoint point)
{
    return isfinite(point.x + point.y);
}

static int whole(double pixels)
{
    return (int)floor(CLAMP(pixels, -FAR, FAR));
}

static Brush brush_of(const Pen *pen, Color color)
{
    const PenStyle *style = &pen->style;
    return (Brush){.canvas = pen->canvas,
                   .color = color,
                   .share = style->alpha > 0 ? (int)(MIN(style->alpha, 1) * 256) : 0,
                   .dot_width = style->dotted ? sprite_dot_width(pen->canvas->look) : 1,
                   .dot_height = style->dotted ? DOT_HEIGHT : 1};
}

static void stroke_points(const Pen *pen, const PathPoint *points, int count)
{
    Brush brush = brush_of(pen, pen->style.stroke);
    double radius = pen->style.line_width / 2;
    if (isfinite(radius))
        raster_stroke(&brush, points, count, radius * fabsf(pen->style.scale_x),
                      radius * fabsf(pen->style.scale_y));
}

typedef struct {
    PathPoint low, high;
} Box;

static bool place_box(const Pen *pen, double x, double y, double width, double height, Box *box)
{
    PathPoint a = place(pen, x, y), b = place(pen, x + width, y + height);
    *box =
        (Box){{.x = MIN(a.x, b.x), .y = MIN(a.y, b.y)}, {.x = MAX(a.x, b.x), .y = MAX(a.y, b.y)}};
    return is_finite(a) && is_finite(b);
}

void pen_fill_rect(Pen *pen, float x, float y, float width, float height)
{
    Box box;
    Brush brush = brush_of(pen, pen->style.fill);
    if (place_box(pen, x, y, width, height, &box)) raster_rect(&brush, box.low, box.high);
}

void pen_stroke_rect(Pen *pen, float x, float y, float width, float height)
{
    Box box;
    if (!place_box(pen, x, y, width, height, &box)) return;
    PathPoint corners[] = {box.low,
                           {.x = box.high.x, .y = box.low.y},
                           box.high,
                           {.x = box.low.x, .y = box.high.y},
                           box.low};
    stroke_points(pen, corners, COUNT_OF(corners));
}

void pen_clear_rect(Pen *pen, float x, float y, float width, float height)
{
    Box box;
    if (!place_box(pen, x, y, width, height, &box)) return;
    Brush brush = brush_of(pen, 0x000000);
    brush.share = 256;
    raster_rect(&brush, box.low, box.high);
    int col = -whole(-box.low.x / CELL_WIDTH), row = -whole(-box.low.y / CELL_HEIGHT);
    label_erase(pen->canvas, col, row, whole(box.high.x / CELL_WIDTH) - col,
                whole(box.high.y / CELL_HEIGHT) - row);
}

void pen_pixel(Pen *pen, float x, float y)
{
    PathPoint at = place(pen, x, y);
    if (!is_finite(at)) return;
    Brush brush = brush_of(pen, pen->style.fill);
    at = (PathPoint){.x = whole(at.x) & -brush.dot_width, .y = whole(at.y) & -brush.dot_height};
    raster_rect(&brush, at, (PathPoint){.x = at.x + brush.dot_width, .y = at.y + brush.dot_height});
}

void pen_begin_path(Pen *pen)
{
    pen->path.count = pen->path.part = 0;
    pen->path.overflowed = false;
}

static void add_point(Path *path, PathPoint point, bool starts)
{
    path->overflowed |= path->count == PATH_POINTS_MAX;
    if (path->overflowed || !is_finite(point)) return;
    point.starts = starts || path->count == 0;
    if (point.starts) path->part = path->count;
    path->points[path->count++] = point;
}

void pen_move_to(Pen *pen, float x, float y)
{
    add_point(&pen->path, place(pen, x, y), true);
}

void pen_line_to(Pen *pen, float x, float y)
{
    add_point(&pen->path, place(pen, x, y), false);
}

void pen_arc(Pen *pen, float x, float y, float radius, float start, float end, bool anticlockwise)
{
    double way = anticlockwise ? -1 : 1, sweep = ((double)end - start) * way;
    if (!isfinite(sweep + x + y + radius) || radius < 0) return;
    /* 2 pi as a float is a little over a turn, and goes all the way round in either direction. */
    if (sweep < 0) sweep = TURN - (sweep == -(float)TURN ? 0 : fmod(-sweep, TURN));
    sweep = MIN(sweep, TURN);

    double pixels = (double)radius * MAX(fabsf(pen->style.scale_x), fabsf(pen->style.scale_y));
    double sides = SIDES_A_TURN * sqrt(pixels);
    int steps = 1 + (int)(CLAMP(sides, SIDES_LEAST, SIDES_MOST) * sweep / TURN);
    for (int step = 0; step <= steps; step++) {
        float angle = (float)(start + way * sweep * step / steps);
        add_point(&pen->path,
                  place(pen, x + (double)radius * cosf(angle), y + (double)radius * sinf(angle)),
                  false);
    }
}

void pen_close_path(Pen *pen)
{
    Path *path = &pen->path;
    if (!path->count) return;
    PathPoint first = path->points[path->part];
    add_point(path, first, false);
    add_point(path, first, true);
}

void pen_fill(Pen *pen)
{
    Brush brush = brush_of(pen, pen->style.fill);
    raster_fill(&brush, pen->path.points, pen->path.count);
}

void pen_stroke(Pen *pen)
{
    stroke_points(pen, pen->path.points, pen->path.count);
}

void pen_fill_circle(Pen *pen, float x, float y, float radius)
{
    pen_begin_path(pen);
    pen_arc(pen, x, y, radius, 0, (float)TURN, false);
    pen_fill(pen);
}

void pen_stroke_line(Pen *pen, float from_x, float from_y, float to_x, float to_y)
{
    pen_begin_path(pen);
    pen_move_to(pen, from_x, from_y);
    pen_line_to(pen, to_x, to_y);
    pen_stroke(pen);
}

void pen_sprite(Pen *pen, const Sprite *sprite, int frame, float x, float y, float width,
                float height)
{
    Box box;
    if (!place_box(pen, x, y, width, height, &box)) return;
    SpritePlace at = {.frame = frame,
                      .x = whole(box.low.x + 0.5),
                      .y = whole(box.low.y + 0.5),
                      .inks = {pen->style.fill, pen->style.stroke, 0x000000}};
    at.width = whole(box.high.x + 0.5) - at.x;
    at.height = whole(box.high.y + 0.5) - at.y;
    if (at.width && at.height) sprite_draw(pen->canvas, sprite, &at);
}

void pen_text(Pen *pen, float x, float y, const char *format, ...)
{
    PathPoint at = place(pen, x, y);
    if (!is_finite(at)) return;
    char text[LABEL_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    LabelStyle style = {.fg = pen->style.fill,
                        .bg = COLOR_CLEAR,
                        .align = pen->style.align,
                        .fade = 256 - brush_of(pen, 0).share};
    label_print(pen->canvas, whole(at.x / CELL_WIDTH), whole(at.y / CELL_HEIGHT), style, "%s",
                text);
}
