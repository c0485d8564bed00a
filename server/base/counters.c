#include "server/base/counters.h"

const char *const DOOR_NAMES[DOOR_COUNT] = {"telnet", "ssh", "http", "local"};
const char *const REFUSAL_NAMES[REFUSED_COUNT] = {
    "full", "address", "connect_rate", "handshakes", "resources", "protocol", "draining", "proxy"};

const uint64_t HISTOGRAM_BOUNDS[HISTOGRAM_BUCKETS] = {100,    250,    500,     1000,      2000,
                                                      5000,   10000,  20000,   50000,     100000,
                                                      250000, 500000, 1000000, UINT64_MAX};

void histogram_add(Histogram *histogram, uint64_t microseconds)
{
    int bucket = 0;
    while (microseconds > HISTOGRAM_BOUNDS[bucket]) bucket++;
    histogram->counts[bucket]++;
    histogram->sum += microseconds;
}
