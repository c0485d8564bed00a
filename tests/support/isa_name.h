/* Names for the instruction sets, for what tests and benchmarks print. */
#pragma once

#include "common/base/isa.h"

static inline const char *isa_name(Isa isa)
{
    static const char *const NAMES[ISA_COUNT] = {"baseline", "avx2", "avx512"};
    return NAMES[isa];
}
