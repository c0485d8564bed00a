#include "common/canvas/canvas.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_PIXELS = CELL_WIDTH * CELL_HEIGHT };

bool canvas_begin(Canvas *canvas, int cols, int rows, Look look)
{
    size_t cells = (size_t)cols * (size_t)rows;
    if (cells > canvas->cell_capacity) {
        canvas_free(canvas);
        canvas->pixels = calloc(cells * CELL_PIXELS + CANVAS_SLACK, sizeof *canvas->pixels);
        canvas->text = calloc(cells, sizeof *canvas->text);
        if (!canvas->pixels || !canvas->text) return false;
        canvas->cell_capacity = cells;
    } else {
        memset(canvas->text, 0, cells * sizeof *canvas->text);
    }
    canvas->cols = cols;
    canvas->rows = rows;
    canvas->width = cols * CELL_WIDTH;
    canvas->height = rows * CELL_HEIGHT;
    canvas->look = look;
    canvas->load = 0;
    return true;
}

void *canvas_scratch(Canvas *canvas, size_t size)
{
    if (size > canvas->scratch_size) {
        free(canvas->scratch);
        canvas->scratch = malloc(size);
        canvas->scratch_size = canvas->scratch ? size : 0;
    }
    return canvas->scratch;
}

Color canvas_cell_mean(const Canvas *canvas, int col, int row)
{
    const Color *corner = canvas->pixels + row * CELL_HEIGHT * canvas->width + col * CELL_WIDTH;
    uint32_t red_blue = 0, green = 0;
    for (int y = 0; y < CELL_HEIGHT; y++)
        for (int x = 0; x < CELL_WIDTH; x++) {
            red_blue += corner[y * canvas->width + x] & 0xFF00FF;
            green += corner[y * canvas->width + x] & 0xFF00;
        }
    return (red_blue / CELL_PIXELS & 0xFF00FF) | (green / CELL_PIXELS & 0xFF00);
}

void canvas_free(Canvas *canvas)
{
    free(canvas->pixels);
    free(canvas->text);
    free(canvas->scratch);
    *canvas = (Canvas){};
}
