/* The server's steady clock. Times and spans are microseconds unless a name says otherwise. */
#pragma once

#include <stdint.h>
#include <uv.h>

#define MILLISECOND UINT64_C(1000)
#define SECOND UINT64_C(1000000)
#define MINUTE (60 * SECOND)
#define NEVER UINT64_MAX

static inline uint64_t clock_now(void)
{
    return uv_hrtime() / 1000;
}
