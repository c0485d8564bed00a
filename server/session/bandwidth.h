/* Holds the ceilings on bit rate. No I/O and no clock. Rates are bytes a second. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Holds one stream of bytes to a rate, on average. A zeroed Meter owes nothing. */
typedef struct {
    uint64_t paid_until;
} Meter;

void meter_spend(Meter *meter, size_t bytes, uint64_t rate, uint64_t now);

/* The time from which more may be sent. */
uint64_t meter_opens_at(const Meter *meter);

/* Shares the server's ceiling among sessions: each may use up to `share`, which rises until either
 * everyone has what they want or the ceiling is reached. A zeroed Bandwidth is valid. */
typedef struct {
    Meter meter;
    uint64_t share;
    uint64_t window_start, window_bytes;
    bool metered; /* the meter has closed in this window */
} Bandwidth;

/* `ceiling` must not be 0. */
uint64_t bandwidth_share(Bandwidth *bandwidth, uint64_t ceiling, int sessions, uint64_t now);
void bandwidth_spend(Bandwidth *bandwidth, size_t bytes, uint64_t ceiling, uint64_t now);

static inline uint64_t rate_from_kbit(int kbit)
{
    return (uint64_t)kbit * 1000 / 8;
}
