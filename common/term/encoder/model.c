#include "common/term/encoder/model.h"

#include <stdlib.h>

enum { WIDEST_VECTOR_CELLS = 16 };

bool model_init(Model *model, int cols, int rows)
{
    int stride = (cols + WIDEST_VECTOR_CELLS - 1) / WIDEST_VECTOR_CELLS * WIDEST_VECTOR_CELLS;
    size_t cells = (size_t)stride * (size_t)rows;
    uint32_t *words = calloc(3 * cells + MOTION_MAX, sizeof *words);
    if (!words) return false;
    *model = (Model){.cols = cols,
                     .rows = rows,
                     .stride = stride,
                     .ink = words,
                     .paper = words + cells,
                     .history = words + 2 * cells};
    return true;
}

void model_free(Model *model)
{
    free(model->ink);
    *model = (Model){};
}
