/* What benchmarks stand on. Those of a live server run all their clients and proxies on libuv's
 * default loop, which turns only while the benchmark waits. Times are the server's: microseconds.
 */
#pragma once

#include <stddef.h>

#include "server/base/clock.h"

/* The benchmark itself cannot go on. Exits with status 2. */
[[noreturn, gnu::format(printf, 1, 2)]]
void rig_fail(const char *format, ...);

static inline void rig_require(bool condition, const char *complaint)
{
    if (!condition) rig_fail("%s", complaint);
}

/* Zeroed memory. */
void *rig_allocate(size_t size);

/* Turns the loop once, for a millisecond or so at most. Returns whether `deadline` is still ahead.
 */
bool rig_turn(uint64_t deadline);
void rig_wait(uint64_t span);
void rig_wait_until(uint64_t deadline);

/* A blocking socket that is connected to this port on loopback, or -1. */
int rig_connect(int port);

/* Sorts the values. `share` is from 0 to 1. With no values it is infinite. */
double rig_percentile(double *values, int count, double share);

static inline double rig_ms_since(uint64_t start)
{
    return (double)(clock_now() - start) / MILLISECOND;
}
