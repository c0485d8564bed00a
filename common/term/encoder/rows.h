/* For kernels: loading LANES neighbouring cells of one row. */
#pragma once

#include "common/base/vector.h"
#include "common/term/encoder/model.h"
#include "common/term/encoder/pens.h"

/* Every second word from `first`, of two vectors' worth. Compilers make shuffles of the loop, but
 * slow ones with AVX2. */
SPECIALIZED Ints every_second(Ints low, Ints high, int first)
{
#if defined(X86) && KERNEL_BYTES == 32
    __m256 picked = first ? _mm256_shuffle_ps((__m256)low, (__m256)high, 0xDD)
                          : _mm256_shuffle_ps((__m256)low, (__m256)high, 0x88);
    return (Ints)_mm256_permute4x64_pd((__m256d)picked, 0xD8);
#elif defined(__clang__)
    Ints pair[2] = {low, high}, picked;
    UNROLLED for (int i = 0; i < LANES; i++) picked[i] =
        pair[(2 * i + first) / LANES][(2 * i + first) % LANES];
    return picked;
#else
    return __builtin_shuffle(low, high, 2 * lanes_index() + first);
#endif
}

/* Cells past the row's end get the pixels that follow in memory. */
SPECIALIZED void load_cells(Ints dots[CELL_DOTS], const Color *pixels, int cols, int col, int row)
{
    UNROLLED for (int i = 0; i < CELL_DOTS; i++)
    {
        const Ints *line = (const Ints *)(cell_corner(pixels, cols, col, row) +
                                          i / CELL_WIDTH * cols * CELL_WIDTH);
        dots[i] = every_second(line[0], line[1], i % CELL_WIDTH);
    }
}
