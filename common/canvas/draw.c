#include "common/canvas/draw.h"

#include "common/base/numbers.h"

typedef struct {
    int left, top, right, bottom;
} Bounds;

static Bounds clip(const Canvas *canvas, int x, int y, int width, int height)
{
    return (Bounds){
        .left = MAX(x, 0),
        .top = MAX(y, 0),
        .right = (int)CLAMP((int64_t)x + width, 0, canvas->width),
        .bottom = (int)CLAMP((int64_t)y + height, 0, canvas->height),
    };
}

void draw_fill_rect(Canvas *canvas, int x, int y, int width, int height, Color color)
{
    Bounds bounds = clip(canvas, x, y, width, height);
    for (int line = bounds.top; line < bounds.bottom; line++) {
        Color *pixels = canvas->pixels + line * canvas->width;
        for (int at = bounds.left; at < bounds.right; at++) pixels[at] = color;
    }
}

void draw_tint_rect(Canvas *canvas, int x, int y, int width, int height, Color color, int share)
{
    Bounds bounds = clip(canvas, x, y, width, height);
    for (int line = bounds.top; line < bounds.bottom; line++) {
        Color *pixels = canvas->pixels + line * canvas->width;
        for (int at = bounds.left; at < bounds.right; at++)
            pixels[at] = color_mix(pixels[at], color, share);
    }
}
