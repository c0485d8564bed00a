#include "common/canvas/draw.h"

#include <wchar.h>

#include "common/base/numbers.h"

/* From this many pixels, the C library's widest stores are worth the call. */
enum { LONG_RUN = 16 };
static_assert(sizeof(wchar_t) == sizeof(Color), "wmemset fills pixels");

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
    int count = bounds.right - bounds.left;
    for (int line = bounds.top; line < bounds.bottom; line++) {
        Color *pixels = canvas->pixels + line * canvas->width;
        if (count >= LONG_RUN)
            wmemset((wchar_t *)pixels + bounds.left, (wchar_t)color, (size_t)count);
        else
            for (int at = 0; at < count; at++) pixels[bounds.left + at] = color;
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
