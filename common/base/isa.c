#include "common/base/isa.h"

bool isa_supported(Isa isa)
{
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (isa == ISA_AVX2) return avx2;
#ifdef MIMIC_AVX512
    if (isa == ISA_AVX512) return avx2;
#else
    if (isa == ISA_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
#endif
    return isa == ISA_BASELINE;
}

Isa isa_best(void)
{
#ifdef MIMIC_AVX512
    Isa isa = ISA_AVX2; /* the mimic is slow, and only for tests that ask for each set */
#else
    Isa isa = ISA_COUNT - 1;
#endif
    while (!isa_supported(isa)) isa--;
    return isa;
}
