/* The server's steady clock. Times and spans are microseconds unless a name says otherwise. */
#pragma once

#include <stdint.h>
#include <uv.h>

constexpr uint64_t MILLISECOND = 1000;
constexpr uint64_t SECOND = 1000000;
constexpr uint64_t MINUTE = 60 * SECOND;
constexpr uint64_t NEVER = UINT64_MAX;

static inline uint64_t clock_now(void)
{
    return uv_hrtime() / 1000;
}
