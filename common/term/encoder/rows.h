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

SPECIALIZED Ints lane_numbers(void)
{
    Ints numbers;
    UNROLLED for (int i = 0; i < LANES; i++) numbers[i] = i;
    return numbers;
}

SPECIALIZED bool any_lane(Ints mask)
{
#if defined(X86) && KERNEL_BYTES < 64
    return X86(movemask_ps)((Floats)mask) != 0;
#else
    int any = 0;
    UNROLLED for (int i = 0; i < LANES; i++) any |= mask[i];
    return any != 0;
#endif
}
