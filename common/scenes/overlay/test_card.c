#include "common/scenes/overlay/test_card.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"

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
static Color rings(int x, int y, int side)
{
    float radius = hypotf(2 * x + 1 - side, 2 * y + 1 - side) / side;
    return radius < 0.34f ? LABEL_ACCENT : radius > 0.66f && radius < 1 ? LABEL_INK : LABEL_PANEL;
}

void test_card_draw(Canvas *canvas, int col, int row, int cols, int rows)
{
    for (int y = row; y < row + rows; y++)
        memset(canvas->text + y * canvas->cols + col, 0, (size_t)cols * sizeof *canvas->text);

    int width = cols * CELL_WIDTH, height = rows * CELL_HEIGHT;
    int rings_left = width - height, sweep_width = rings_left - 2 * CELL_WIDTH;
    Color *corner = canvas->pixels + row * CELL_HEIGHT * canvas->width + col * CELL_WIDTH;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            corner[y * canvas->width + x] =
                COLOR_VITAL | (x < sweep_width ? sweep(x, y, sweep_width, height)
                                               : rings(x - rings_left, y, height));
}
