#include "server/session/round_trip.h"

#include "common/base/numbers.h"

enum { DOUBLINGS_MAX = 3 }; /* of TRUST */

constexpr uint64_t TRUST = 1500 * MILLISECOND; /* in `least`, with no answer near it */
constexpr uint64_t SOUNDING_TIME = 300 * MILLISECOND;
constexpr uint64_t JITTER_MAX = 400 * MILLISECOND;
constexpr uint64_t JITTER_MEMORY = 5 * SECOND;

bool round_trip_is_in_doubt(const RoundTrip *trip)
{
    return trip->answered_at - trip->confirmed_at > TRUST << trip->needless_doubts;
}

/* Answers that come together were held up by something other than the bottleneck. */
static void learn_jitter(RoundTrip *trip, Answer answer, uint64_t gap)
{
    if (gap > TIMING_NOISE) trip->bunch_took = answer.took;
    uint64_t held_up = time_beyond(trip->bunch_took, answer.took);
    uint64_t forgotten = trip->jitter * MIN(gap, JITTER_MEMORY) / JITTER_MEMORY;
    trip->jitter = CLAMP(held_up, trip->jitter - forgotten, JITTER_MAX);

    uint64_t early = time_beyond(answer.passage, 2 * gap);
    trip->bunching = MIN((15 * trip->bunching + early) / 16, STANDING_QUEUE / 2);
}

/* Returns whether soundings have now been late for longer than a queue would take to drain. */
static bool stays_late(RoundTrip *trip, Answer sounding, uint64_t now)
{
    if (!trip->late_since) {
        trip->late_since = now;
        trip->least_late = sounding.took;
    }
    trip->least_late = MIN(trip->least_late, sounding.took);
    return now - trip->late_since >= SOUNDING_TIME;
}

bool round_trip_learn(RoundTrip *trip, Answer answer, uint64_t now)
{
    bool asked = answer.sounding && round_trip_is_in_doubt(trip);
    if (!trip->answered_at) trip->least = trip->smooth = answer.took;
    if (answer.took + TIMING_NOISE < trip->least) trip->fell_at = now;
    trip->least = MIN(trip->least, answer.took);
    trip->smooth = (7 * trip->smooth + answer.took) / 8;
    learn_jitter(trip, answer, now - trip->answered_at);
    trip->answered_at = now;

    bool late = answer.took >= trip->least + STANDING_QUEUE;
    if (late && !(asked && stays_late(trip, answer, now))) return false;
    /* On a narrow link only small frames come close, so soundings are taken ever more rarely. */
    if (asked) trip->needless_doubts = late ? 0 : MIN(trip->needless_doubts + 1, DOUBLINGS_MAX);
    if (late) trip->least = trip->least_late;
    trip->confirmed_at = now;
    trip->late_since = 0;
    return late;
}
