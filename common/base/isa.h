/* Instruction sets. A hot loop is written once, with the compiler's vector extensions, in a file
 * named *_kernel.c. The build compiles that file for each set, with KERNEL_BYTES as the width of a
 * vector, and the caller picks a build at run time:
 *
 *     typedef void Blur(Canvas *canvas);          in a header
 *     KERNEL_DECLARE(Blur, blur);
 *     void KERNEL(blur)(Canvas *canvas) {...}     in blur_kernel.c
 *     KERNEL_SELECT(blur, isa)(canvas);           in the caller
 */
#pragma once

/* The baseline is SSE2 on x86-64 and NEON on Arm. */
typedef enum { ISA_BASELINE, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa;

bool isa_supported(Isa isa);
Isa isa_best(void);

#define KERNEL_PASTE(name, isa) name##_##isa
#define KERNEL_NAME(name, isa) KERNEL_PASTE(name, isa)
#define KERNEL(name) KERNEL_NAME(name, KERNEL_ISA)

#ifdef __x86_64__
#define KERNEL_DECLARE(type, name) type name##_baseline, name##_avx2, name##_avx512
#define KERNEL_SELECT(name, isa)                                                                   \
    ((isa) == ISA_AVX512 ? name##_avx512 : (isa) == ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define KERNEL_DECLARE(type, name) type name##_baseline
#define KERNEL_SELECT(name, isa) ((void)(isa), name##_baseline)
#endif
