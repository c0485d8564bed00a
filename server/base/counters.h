/* What the server counts for /metrics. The loop's thread alone touches it. */
#pragma once

#include <stdint.h>

typedef enum { DOOR_TELNET, DOOR_SSH, DOOR_HTTP, DOOR_LOCAL, DOOR_COUNT } DoorKind;

typedef enum {
    REFUSED_FULL,         /* max-sessions */
    REFUSED_ADDRESS,      /* max-per-address */
    REFUSED_CONNECT_RATE, /* connects-per-minute */
    REFUSED_HANDSHAKES,   /* max-handshakes */
    REFUSED_RESOURCES,    /* out of descriptors or memory */
    REFUSED_PROTOCOL,     /* a client that broke a guard or the handshake deadline */
    REFUSED_DRAINING,     /* the server is about to stop */
    REFUSED_PROXY,        /* a peer in proxy-from sent no good PROXY header */
    REFUSED_COUNT,
} Refusal;

enum { COUNTED_SCENES_MAX = 32, HISTOGRAM_BUCKETS = 14 };

extern const char *const DOOR_NAMES[DOOR_COUNT];
extern const char *const REFUSAL_NAMES[REFUSED_COUNT];

/* Upper bounds in microseconds. The last is UINT64_MAX. */
extern const uint64_t HISTOGRAM_BOUNDS[HISTOGRAM_BUCKETS];

typedef struct {
    uint64_t counts[HISTOGRAM_BUCKETS]; /* not cumulative */
    uint64_t sum;
} Histogram;

typedef struct {
    int sessions[DOOR_COUNT][COUNTED_SCENES_MAX]; /* now, by row of the scene table */
    int connections;                              /* now, with or without a session */
    int worlds;                                   /* now */
    bool draining;                                /* no visitor is taken, and /healthz fails */
    int scores_waiting;                           /* now, for the store to commit them */
    uint64_t visits[DOOR_COUNT];
    uint64_t refusals[REFUSED_COUNT];
    uint64_t frames_sent, frames_skipped, bytes_sent, worlds_made;
    Histogram frame_time, loop_lag;
} Counters;

void histogram_add(Histogram *histogram, uint64_t microseconds);
