/* For kernels: loading LANES neighbouring cells of one row. */
#pragma once

#include "common/base/vector.h"
#include "common/term/encoder/model.h"
#include "common/term/encoder/pens.h"

/* Every second word from `first`, of two vectors' worth. Compilers make shuffles of the loop. */
SPECIALIZED Ints every_second(const Color *words, int first)
{
    Ints pair[2] = {*(const Ints *)words, *(const Ints *)(words + LANES)};
#ifdef __clang__
    Ints picked;
    UNROLLED for (int i = 0; i < LANES; i++) picked[i] =
        pair[(2 * i + first) / LANES][(2 * i + first) % LANES];
    return picked;
#else
    Ints indexes;
    UNROLLED for (int i = 0; i < LANES; i++) indexes[i] = 2 * i + first;
    return __builtin_shuffle(pair[0], pair[1], indexes);
#endif
}

/* Cells past the row's end get the pixels that follow in memory. */
SPECIALIZED void load_cells(Ints dots[CELL_DOTS], const Color *pixels, int cols, int col, int row)
{
    const Color *corner = pixels + (row * CELL_HEIGHT * cols + col) * CELL_WIDTH;
    UNROLLED for (int i = 0; i < CELL_DOTS; i++) dots[i] =
        every_second(corner + i / CELL_WIDTH * cols * CELL_WIDTH, i % CELL_WIDTH);
}
