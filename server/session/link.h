/* Adaptive bit rate for one session. From when frames were sent and when the terminal said it had
 * them, it estimates the round trip and the throughput, and plans the next frame so that little
 * waits in queues that the server cannot see. No I/O and no clock: times are microseconds. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Link Link;

/* What the session would like, on a perfect link. */
typedef struct {
    int fps;
    size_t frame_bytes;
} LinkWish;

typedef struct {
    /* The link has no room for a frame before this time. An acknowledgement may bring it forward.
     */
    uint64_t not_before;
    size_t frame_bytes;
} LinkPlan;

typedef struct {
    int round_trip_ms; /* with its queues, or -1 if the terminal does not answer */
    int kbit_per_second, fps;
} LinkStats;

Link *link_create(uint64_t now);
void link_destroy(Link *link);

/* The session keeps to `wish.fps` itself, apart from frames that answer a key. */
LinkPlan link_plan(Link *link, LinkWish wish, uint64_t now);

/* Marks count up by one with each frame. `marked` says that a query followed this one.
 * Send the greeting, before any picture, as a marked frame too: its answer gives the bare round
 * trip, which on a narrow link no picture does. */
void link_sent(Link *link, uint32_t mark, bool marked, size_t bytes, uint64_t now);
void link_shown(Link *link, uint32_t mark, uint64_t now);

/* A frame was due, but the transport had no room; and then it had room again. */
void link_blocked(Link *link, uint64_t now);
void link_unblocked(Link *link, uint64_t now);

/* For how long a terminal that does answer has owed an answer with no sign of progress. */
uint64_t link_silence(const Link *link, uint64_t now);

LinkStats link_stats(const Link *link, uint64_t now);
