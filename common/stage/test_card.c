#include "common/stage/test_card.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/canvas/pen.h"

/* Hue runs across; the top is pale and the bottom dark. */
static Color sweep(int x, int y, int width, int height)
{
    static const Color HUES[] = {0xFF3030, 0xFFE030, 0x30E050, 0x30D8F0, 0x4060FF, 0xE040E0};
    int along = x * 256 * (int)(COUNT_OF(HUES) - 1) / width;
    Color hue = color_mix(HUES[along / 256], HUES[along / 256 + 1], along % 256);
    int shade = (2 * y + 1 - height) * 200 / height;
    return color_mix(hue, shade < 0 ? 0xFFFFFF : 0x000000, abs(shade));
}

/* Curves cut cells at every angle, so they call for most of a glyph set. */
static void draw_rings(Pen *pen)
{
    static const struct {
        float radius;
        Color color;
    } DISCS[] = {{1, LABEL_INK}, {0.66f, LABEL_PANEL}, {0.34f, LABEL_ACCENT}};
    for (size_t i = 0; i < COUNT_OF(DISCS); i++) {
        pen->style.fill = DISCS[i].color | COLOR_VITAL;
        pen_fill_circle(pen, 0, 0, DISCS[i].radius);
    }
}

void test_card_draw(Canvas *canvas, int col, int row, int cols, int rows)
{
    int width = cols * CELL_WIDTH, height = rows * CELL_HEIGHT;
    int sweep_width = width - height - 2 * CELL_WIDTH;
    label_erase(canvas, col, row, cols, rows);
    Pen pen;
    pen_start(&pen, canvas);
    pen_translate(&pen, col * CELL_WIDTH, row * CELL_HEIGHT);
    pen.style.fill = LABEL_PANEL | COLOR_VITAL;
    pen_fill_rect(&pen, 0, 0, width, height);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < sweep_width; x++) {
            pen.style.fill = sweep(x, y, sweep_width, height) | COLOR_VITAL;
            pen_pixel(&pen, x, y);
        }
    float radius = height / 2.0f;
    pen_translate(&pen, width - radius, radius);
    pen_scale(&pen, radius, radius);
    draw_rings(&pen);
}
