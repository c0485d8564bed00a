/* How long a link's answers take with no queue in the way, and how unevenly they come. The least
 * round trip falls at once. It rises only when even small frames, soundings, stay late for a while,
 * since any other delay may be a queue of our own making. A zeroed RoundTrip knows nothing.
 * No I/O and no clock: times are microseconds. */
#pragma once

#include "server/base/clock.h"

constexpr uint64_t TIMING_NOISE = 4 * MILLISECOND;
constexpr uint64_t STANDING_QUEUE = 30 * MILLISECOND; /* a delay beyond this needs an explanation */

typedef struct {
    uint64_t answered_at; /* 0 until the first answer */
    uint64_t least, smooth;
    uint64_t fell_at; /* when `least` last fell by much */

    uint64_t jitter;     /* the most that answers have lately been held up by */
    uint64_t bunching;   /* by how much they follow each other too closely for the bit rate */
    uint64_t bunch_took; /* the first answer of the latest bunch */

    uint64_t confirmed_at; /* when an answer last came close to `least` */
    int needless_doubts;
    uint64_t late_since, least_late; /* of the soundings since then; 0 if none came late */
} RoundTrip;

typedef struct {
    uint64_t took;
    uint64_t passage; /* of its frame, at the bit rate that is allowed */
    bool sounding;
} Answer;

/* Returns true if the path has proved longer than was thought. */
bool round_trip_learn(RoundTrip *trip, Answer answer, uint64_t now);

/* Whether answers have been late for so long that it takes a sounding to tell why. */
bool round_trip_is_in_doubt(const RoundTrip *trip);

static inline uint64_t time_beyond(uint64_t time, uint64_t limit)
{
    return time > limit ? time - limit : 0;
}
