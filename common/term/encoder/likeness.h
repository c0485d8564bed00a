/* For kernels: a cell's likeness is a word that holds the brightness of four of its dots, one in
 * each row and each quadrant. */
#pragma once

#include "common/term/encoder/rows.h"

typedef uint16_t Shorts VECTOR_OF_KERNEL_WIDTH;

enum { SAMPLES = 4 };
static const int SAMPLED_DOTS[SAMPLES] = {0, 3, 4, 7};

/* A step of brightness is two levels, and a sample stands for six of the cell's channel values. */
constexpr float ERROR_OF_STEP = 2 * 2 * 6 / 2.0f;

/* From 1 to 128. */
SPECIALIZED Words brightness(Ints colors)
{
    return (Words)(((colors >> 16 & 0xFF) + (colors >> 7 & 0x1FE) + (colors & 0xFF)) >> 3) + 1;
}

SPECIALIZED Ints likeness_of(const Ints pixels[CELL_DOTS])
{
    Words likeness = {};
    UNROLLED for (int i = 0; i < SAMPLES; i++) likeness |= brightness(pixels[SAMPLED_DOTS[i]])
                                                           << 8 * i;
    return (Ints)likeness;
}

/* The sum of the squares of the steps between two likenesses. */
SPECIALIZED Ints likeness_distance(Ints a, Ints b)
{
    Shorts even = (Shorts)(a & 0xFF00FF) - (Shorts)(b & 0xFF00FF);
    Shorts odd = (Shorts)(a >> 8 & 0xFF00FF) - (Shorts)(b >> 8 & 0xFF00FF);
    Words squares = (Words)(even * even + odd * odd);
    return (Ints)((squares & UINT16_MAX) + (squares >> 16));
}

SPECIALIZED int sum_of_lanes(Ints values)
{
    int sum = 0;
    UNROLLED for (int lane = 0; lane < LANES; lane++) sum += values[lane];
    return sum;
}
