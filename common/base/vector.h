/* Vector types for *_kernel.c files, as wide as the instruction set that the file is built for.
 * They may alias plain arrays and need no alignment. Comparisons give -1 or 0 in each lane. */
#pragma once

#include <stdint.h>

#include "common/base/isa.h"

enum { LANES = KERNEL_BYTES / 4 };

#define VECTOR_OF_KERNEL_WIDTH __attribute__((vector_size(KERNEL_BYTES), aligned(4), may_alias))
typedef float Floats VECTOR_OF_KERNEL_WIDTH;
typedef int32_t Ints VECTOR_OF_KERNEL_WIDTH;
typedef uint32_t Words VECTOR_OF_KERNEL_WIDTH;

static inline Floats floats_all(float value)
{
    return value - (Floats){};
}

static inline Ints ints_all(int32_t value)
{
    return value - (Ints){};
}

static inline Floats floats_from_ints(Ints values)
{
    return __builtin_convertvector(values, Floats);
}

/* Rounds toward zero. */
static inline Ints ints_from_floats(Floats values)
{
    return __builtin_convertvector(values, Ints);
}

static inline Ints ints_select(Ints mask, Ints yes, Ints no)
{
    return (mask & yes) | (~mask & no);
}

static inline Floats floats_select(Ints mask, Floats yes, Floats no)
{
    return (Floats)ints_select(mask, (Ints)yes, (Ints)no);
}

/* What the vector extensions cannot say is one instruction on x86: X86(min_ps) names it at this
 * build's width. Each use has a portable twin beside it. */
#if KERNEL_BYTES == 64 && defined(__AVX512F__)
#define X86(operation) _mm512_##operation
#elif KERNEL_BYTES == 32 && defined(__AVX2__)
#define X86(operation) _mm256_##operation
#elif KERNEL_BYTES == 16 && defined(__SSE2__)
#define X86(operation) _mm_##operation
#endif
#ifdef X86
#include <immintrin.h>
#endif

static inline Floats floats_min(Floats a, Floats b)
{
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return floats_select(a < b, a, b);
#endif
}

static inline Floats floats_max(Floats a, Floats b)
{
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return floats_select(a > b, a, b);
#endif
}

/* a * b + c. Fused where the CPU can, so never use it for what a seed must reproduce. */
static inline Floats floats_mul_add(Floats a, Floats b, Floats c)
{
#if defined(X86) && defined(__FMA__)
    return X86(fmadd_ps)(a, b, c);
#else
    return a * b + c;
#endif
}
