/* The model: one bottleneck with a queue before it, and a fixed round trip. What a frame's answer
 * takes beyond the least round trip is its delay: its own passage, its wait, and noise. Noise only
 * ever adds, so the best of the recent answers is the one to believe. If even that frame took
 * longer than its share of time, a queue stands, and the rate at which answers come is the
 * capacity. Otherwise its size over its delay says how much room there is to grow into. */
#include "server/session/link.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/session/round_trip.h"

enum { HISTORY = 128 };

/* Bytes, and bytes a second. */
enum {
    FIRST_FRAME_BYTES = 6000, /* a fifth of a second at 256 kbit/s */
    LEAST_FRAME_BYTES = 200,
    TELLING_BYTES = 1000, /* less than this is late by chance, not for want of room */
    START_RATE = 48000,
    BLIND_START_RATE = 256000,
    LEAST_RATE = 1000,
};

/* Quality falls to this fraction of the wish; then the frame rate falls to LOW_FPS; then quality
 * falls again. */
enum { QUALITY_FLOOR_DIVISOR = 12, LOW_FPS = 13 };

constexpr uint64_t RECENT = 200 * MILLISECOND;     /* the answers that count */
constexpr uint64_t BACKLOG_MAX = 70 * MILLISECOND; /* frames wait beyond this */
constexpr uint64_t DRAIN_TIME = 200 * MILLISECOND; /* frames shrink to drain a backlog in this */
constexpr uint64_t ANSWER_PATIENCE = SECOND;       /* for a first answer, or for a lost one */
constexpr uint64_t BRIEF_BLOCK = 10 * MILLISECOND; /* back-pressure that means nothing */
constexpr uint64_t BLOCK_MEMORY = 3 * SECOND;      /* blocks this close measure the capacity */
constexpr uint64_t CALM_TO_SPRINT = 3 * SECOND;

constexpr double USED_SHARE = 0.85;     /* of the capacity */
constexpr double HEADROOM = 2.5;        /* the rate grows no further past what the scene uses */
constexpr double CAREFUL_GROWTH = 0.06; /* with each round of answers */
constexpr double SPRINT_GROWTH = 1;

typedef struct {
    uint32_t mark;
    bool marked;
    bool sounding; /* kept small, to measure the round trip */
    uint32_t bytes;
    float rate; /* that was allowed then */
    uint64_t sent_at;
    uint64_t shown_at; /* 0 if it had no answer of its own */
} Frame;

struct Link {
    Frame frames[HISTORY];
    uint64_t sent, settled; /* counts of frames */
    uint64_t bytes_sent, created_at;

    double rate;         /* bytes a second that frames may use */
    uint64_t crowded_at; /* when the link last proved too slow, or 0 */

    RoundTrip trip;
    uint64_t owed_since;
    uint64_t after_sounding; /* the count of frames up to the latest */

    uint64_t blocked_at, unblocked_at; /* 0 is not now, and never */
    uint64_t unblocked_bytes;          /* that had been sent then */
};

/* What the latest answers say together. */
typedef struct {
    uint64_t least_delay;
    double speed;     /* of the frame that passed fastest */
    double delivered; /* bytes a second while the link had work */
    double offered;   /* bytes a second that the scene sent */
    double allowed;   /* the least rate that these frames had */
    double bytes;
} Recent;

static double per_second(double bytes, uint64_t span)
{
    return bytes * SECOND / (double)MAX(span, 1);
}

static uint64_t time_for(double bytes, double rate)
{
    return (uint64_t)(bytes * SECOND / rate);
}

static const Frame *frame_at(const Link *link, uint64_t number)
{
    return &link->frames[number % HISTORY];
}

static uint64_t oldest_kept(const Link *link)
{
    return link->sent - MIN(link->sent, HISTORY);
}

Link *link_create(uint64_t now)
{
    Link *link = calloc(1, sizeof *link);
    if (!link) return nullptr;
    link->created_at = now;
    link->rate = START_RATE;
    return link;
}

void link_destroy(Link *link)
{
    free(link);
}

/* Growth is careful just after the link was full, and bold once it has long had room. */
static double growth(const Link *link, uint64_t now)
{
    double calm = link->crowded_at ? (double)(now - link->crowded_at) / CALM_TO_SPRINT : 1;
    return MIN(CAREFUL_GROWTH + calm * calm, SPRINT_GROWTH);
}

static void slow_down(Link *link, double rate, uint64_t now)
{
    link->rate = MAX(rate, LEAST_RATE);
    link->crowded_at = now;
}

static Recent look_back(const Link *link, uint64_t now)
{
    Recent recent = {.least_delay = NEVER, .allowed = link->rate};
    uint64_t first = link->settled, previous_answer = 0, busy = 0;
    for (; first > oldest_kept(link); first--) {
        uint64_t shown_at = frame_at(link, first - 1)->shown_at;
        if (shown_at && now - shown_at > RECENT + link->trip.jitter) {
            previous_answer = shown_at;
            break;
        }
    }
    for (uint64_t number = first; number < link->settled; number++) {
        const Frame *frame = frame_at(link, number);
        recent.bytes += frame->bytes;
        recent.allowed = MIN(recent.allowed, frame->rate);
        if (!frame->shown_at) continue;
        uint64_t earliest = frame->sent_at + link->trip.least;
        uint64_t delay = time_beyond(frame->shown_at, earliest);
        recent.least_delay = MIN(recent.least_delay, delay);
        /* Where answers come in bunches, even the best of a few was held up a little. */
        uint64_t passage = time_beyond(delay, link->trip.bunching) + TIMING_NOISE;
        recent.speed = MAX(recent.speed, per_second(frame->bytes, passage));
        busy += time_beyond(frame->shown_at, MAX(earliest, previous_answer));
        previous_answer = frame->shown_at;
    }
    uint64_t from = first > oldest_kept(link) ? frame_at(link, first - 1)->sent_at
                                              : frame_at(link, first)->sent_at;
    recent.offered = per_second(recent.bytes, frame_at(link, link->settled - 1)->sent_at - from);
    recent.delivered = per_second(recent.bytes, busy);
    return recent;
}

/* One small frame mostly settles a doubt. If it does not, all are small until one does. */
static bool needs_sounding(const Link *link)
{
    return round_trip_is_in_doubt(&link->trip) &&
           (link->trip.late_since || link->settled >= link->after_sounding);
}

static void learn_rate(Link *link, const Frame *frame, uint64_t now)
{
    Recent recent = look_back(link, now);
    if (recent.least_delay > STANDING_QUEUE && recent.speed < link->rate) {
        if (recent.bytes >= TELLING_BYTES || link->rate < TELLING_BYTES * LOW_FPS)
            slow_down(link, MIN(USED_SHARE * recent.delivered, frame->rate), now);
        return;
    }
    /* While the round trip still falls, a queue that was taken for part of it is draining. */
    if (link->crowded_at && now - link->trip.fell_at < 2 * RECENT) return;

    double grown = (link->crowded_at ? recent.allowed : frame->rate) * (1 + growth(link, now));
    double proven = USED_SHARE * per_second(frame->bytes, now - frame->sent_at + TIMING_NOISE);
    grown = MIN(grown, MIN(USED_SHARE * recent.speed, HEADROOM * recent.offered));
    link->rate = MAX(link->rate, MAX(grown, proven));
}

void link_shown(Link *link, uint32_t mark, uint64_t now)
{
    uint64_t number = link->settled;
    while (number < link->sent && frame_at(link, number)->mark != mark) number++;
    if (number == link->sent) return;

    Frame *frame = &link->frames[number % HISTORY];
    frame->shown_at = now;
    link->settled = number + 1;
    link->owed_since = now;
    Answer answer = {.took = now - frame->sent_at,
                     .passage = time_for(frame->bytes, link->rate),
                     .sounding = frame->sounding};
    if (round_trip_learn(&link->trip, answer, now)) link->crowded_at = 0;
    learn_rate(link, frame, now);
}

/* Whether only back-pressure is left to go by. */
static bool is_blind(const Link *link, uint64_t now)
{
    if (link->trip.answered_at || !link->sent) return false;
    /* On a long link, a telnet client can be asked only after the first few frames. */
    bool marked = frame_at(link, link->sent - 1)->marked;
    return now - link->created_at > (marked ? ANSWER_PATIENCE : ANSWER_PATIENCE / 2);
}

static void grow_blindly(Link *link, size_t bytes, uint64_t now)
{
    uint64_t gap = now - frame_at(link, link->sent - 1)->sent_at;
    if (!link->crowded_at) link->rate = MAX(link->rate, BLIND_START_RATE);
    if (link->rate < HEADROOM * per_second((double)bytes, gap))
        link->rate *= 1 + growth(link, now) * (double)MIN(gap, RECENT) / (2 * RECENT);
}

void link_sent(Link *link, uint32_t mark, bool marked, size_t bytes, uint64_t now)
{
    if (is_blind(link, now)) grow_blindly(link, bytes, now);
    if (link->settled == link->sent) link->owed_since = now;
    bool sounding = needs_sounding(link);
    if (sounding) link->after_sounding = link->sent + 1;
    link->frames[link->sent++ % HISTORY] = (Frame){.mark = mark,
                                                   .marked = marked,
                                                   .sounding = sounding,
                                                   .bytes = (uint32_t)bytes,
                                                   .rate = (float)link->rate,
                                                   .sent_at = now};
    link->settled = MAX(link->settled, oldest_kept(link));
    link->bytes_sent += bytes;
}

void link_blocked(Link *link, uint64_t now)
{
    if (!link->blocked_at) link->blocked_at = now;
}

void link_unblocked(Link *link, uint64_t now)
{
    uint64_t blocked_for = link->blocked_at ? now - link->blocked_at : 0;
    link->blocked_at = 0;
    if (link->trip.answered_at || blocked_for < BRIEF_BLOCK) return;

    /* The buffers were as full at the last unblocking as now, so what went in between came out. */
    uint64_t span = now - link->unblocked_at;
    bool measured = link->unblocked_at && span - blocked_for < BLOCK_MEMORY;
    double capacity = measured
                          ? per_second((double)(link->bytes_sent - link->unblocked_bytes), span)
                          : link->rate;
    slow_down(link, MIN(USED_SHARE * capacity, link->rate), now);
    link->unblocked_at = now;
    link->unblocked_bytes = link->bytes_sent;
}

typedef struct {
    uint64_t clear_at; /* when the bottleneck should have passed all that is in flight */
    uint64_t overdue;  /* the oldest answer, beyond the usual jitter */
} Backlog;

static Backlog foresee(const Link *link, uint64_t now)
{
    Backlog backlog = {};
    if (!link->trip.answered_at) return backlog;
    int marked = 0;
    backlog.clear_at = time_beyond(link->trip.answered_at, link->trip.least + link->trip.jitter);
    for (uint64_t number = link->settled; number < link->sent; number++) {
        const Frame *frame = frame_at(link, number);
        uint64_t passage = time_for(frame->bytes, link->rate / USED_SHARE);
        backlog.clear_at = MAX(backlog.clear_at, frame->sent_at) + passage;
        if (frame->marked && !marked++)
            backlog.overdue =
                time_beyond(now, backlog.clear_at + link->trip.least + link->trip.jitter);
    }
    /* One answer may be lost, and only a further frame can show that. */
    if (marked < 2) backlog.overdue = MIN(backlog.overdue, BACKLOG_MAX);
    return backlog;
}

LinkPlan link_plan(Link *link, LinkWish wish, uint64_t now)
{
    if (link->bytes_sent < TELLING_BYTES)
        return (LinkPlan){.frame_bytes = MIN(wish.frame_bytes, FIRST_FRAME_BYTES)};

    double share = link->rate / wish.fps;
    double quality_floor = (double)wish.frame_bytes / QUALITY_FLOOR_DIVISOR;
    double bytes = MAX(share, MIN(quality_floor, link->rate / LOW_FPS));
    /* Until the link has shown itself too slow, the frame rate stays. */
    bytes = link->crowded_at ? MAX(bytes, LEAST_FRAME_BYTES) : share;

    uint64_t last_sent_at = frame_at(link, link->sent - 1)->sent_at;
    Backlog backlog = foresee(link, now);
    LinkPlan plan = {.not_before = time_beyond(backlog.clear_at, BACKLOG_MAX)};
    if (bytes > share) {
        double last_bytes = MIN(frame_at(link, link->sent - 1)->bytes, bytes);
        plan.not_before = MAX(plan.not_before, last_sent_at + time_for(last_bytes, link->rate));
    }
    if (needs_sounding(link)) {
        bytes = 0;
        uint64_t rest = time_for(LEAST_FRAME_BYTES, link->rate);
        plan.not_before = MAX(plan.not_before, backlog.clear_at + rest);
    }
    if (backlog.overdue > BACKLOG_MAX) {
        /* The answers may only be lost, so small frames go on, at doubling intervals. */
        bytes = 0;
        uint64_t pause = MIN(time_beyond(last_sent_at, link->owed_since), ANSWER_PATIENCE);
        plan.not_before = MAX(plan.not_before, last_sent_at + pause);
    }

    uint64_t excess =
        time_beyond(time_beyond(backlog.clear_at, now) + backlog.overdue, STANDING_QUEUE);
    bytes = MIN(bytes, (double)wish.frame_bytes);
    bytes *= 1 - (double)MIN(excess, DRAIN_TIME) / DRAIN_TIME;
    plan.frame_bytes = MIN(MAX((size_t)bytes, LEAST_FRAME_BYTES), wish.frame_bytes);
    return plan;
}

uint64_t link_silence(const Link *link, uint64_t now)
{
    if (!link->trip.answered_at) return 0;
    for (uint64_t number = link->settled; number < link->sent; number++)
        if (frame_at(link, number)->marked) return now - link->owed_since;
    return 0;
}

LinkStats link_stats(const Link *link, uint64_t now)
{
    double frames = 0, bytes = 0;
    for (uint64_t number = oldest_kept(link); number < link->sent; number++) {
        const Frame *frame = frame_at(link, number);
        if (now - frame->sent_at >= SECOND) continue;
        frames++;
        bytes += frame->bytes;
    }
    uint64_t span = CLAMP(now - link->created_at, RECENT, SECOND);
    return (LinkStats){
        .round_trip_ms = link->trip.answered_at ? (int)(link->trip.smooth / MILLISECOND) : -1,
        .kbit_per_second = (int)(per_second(bytes, span) * 8 / 1000),
        .fps = (int)per_second(frames, span),
    };
}
