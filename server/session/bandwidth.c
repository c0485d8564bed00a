#include "server/session/bandwidth.h"

#include "common/base/numbers.h"
#include "server/base/clock.h"

/* How far a stream may run ahead of its rate: room for a scene cut without a pause after it. */
constexpr uint64_t METER_CREDIT = 200 * MILLISECOND;

constexpr uint64_t SHARE_WINDOW = 200 * MILLISECOND;

/* Shares aim a little low, so that the meter, which delays frames unevenly, seldom has to act. */
constexpr double SHARE_AIM = 0.95;
constexpr double SHARE_RISE_MOST = 1.25;

/* While the meter holds frames back, the bytes sent hide how much more was wanted. */
constexpr double SHARE_FALL_WHEN_METERED = 0.25;

void meter_spend(Meter *meter, size_t bytes, uint64_t rate, uint64_t now)
{
    meter->paid_until = MAX(meter->paid_until, now) + bytes * SECOND / rate;
}

uint64_t meter_opens_at(const Meter *meter)
{
    return meter->paid_until > METER_CREDIT ? meter->paid_until - METER_CREDIT : 0;
}

uint64_t bandwidth_share(Bandwidth *bandwidth, uint64_t ceiling, int sessions, uint64_t now)
{
    uint64_t elapsed = now - bandwidth->window_start;
    if (!bandwidth->share) bandwidth->share = ceiling;
    if (elapsed >= SHARE_WINDOW) {
        double used = (double)(bandwidth->window_bytes + 1) * SECOND / (double)elapsed;
        double change = MIN(SHARE_AIM * (double)ceiling / used, SHARE_RISE_MOST);
        if (bandwidth->metered) change = MIN(change, SHARE_FALL_WHEN_METERED);
        bandwidth->metered = false;
        bandwidth->share = (uint64_t)((double)bandwidth->share * change);
        bandwidth->window_start = now;
        bandwidth->window_bytes = 0;
    }
    uint64_t even = (uint64_t)(SHARE_AIM * (double)ceiling) / (uint64_t)MAX(sessions, 1) + 1;
    bandwidth->share = CLAMP(bandwidth->share, even, ceiling);
    return bandwidth->share;
}

void bandwidth_spend(Bandwidth *bandwidth, size_t bytes, uint64_t ceiling, uint64_t now)
{
    bandwidth->window_bytes += bytes;
    meter_spend(&bandwidth->meter, bytes, ceiling, now);
    bandwidth->metered |= meter_opens_at(&bandwidth->meter) > now;
}
