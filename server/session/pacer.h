/* Decides when a session's next frame is drawn and how many bytes it may take, from the frame rate,
 * the ceiling on its bit rate and what its link can carry. No I/O and no clock. */
#pragma once

#include "server/base/bucket.h"
#include "server/session/bandwidth.h"
#include "server/session/link.h"

enum {
    PACER_HISTORY = 64,   /* frames; more than a link ever has in flight */
    PACER_FPS_LEAST = 10, /* to which a low ceiling may bring the frame rate */
};

typedef struct {
    Link *link;
    Meter meter;
    Bucket prompt_frames;
    uint64_t rate, period; /* as last planned */
    uint64_t last_at;      /* the moment that the last frame showed */
    uint64_t earlier_at;   /* and the frame before it */

    uint32_t mark;                   /* of the last frame sent */
    uint64_t moments[PACER_HISTORY]; /* that recent frames showed, by mark */
    uint64_t seen_moment, seen_lag;  /* of the last frame that the terminal acknowledged */
} Pacer;

typedef struct {
    int fps, cells;
    uint64_t rate; /* bytes a second */
    uint64_t not_before;
    bool prompt; /* a key waits: its frame may come early, if pacer_allow_prompt would agree */
} PacerWish;

typedef struct {
    uint64_t at; /* when the frame may be drawn */
    size_t budget;
} PacerPlan;

PacerPlan pacer_plan(Pacer *pacer, PacerWish wish, uint64_t now);

/* The first moment from this one on at which other sessions' frames fall too. */
uint64_t pacer_beat(const Pacer *pacer, uint64_t moment);

/* The planned frame is being drawn. Returns the moment that it should show. */
uint64_t pacer_begin(Pacer *pacer, PacerPlan plan, uint64_t now);

/* The frame that was begun sent nothing. If it came early, the next keeps its old time. */
void pacer_unchanged(Pacer *pacer);

/* How many frames at `fps` have been due since the last one, not counting the one due now. */
uint64_t pacer_frames_missed(const Pacer *pacer, int fps, uint64_t now);

/* Whether a key may have a job of its own now. Keys have a budget, or a flood would buy CPU. */
bool pacer_allow_prompt(Pacer *pacer, uint64_t now);

/* Bytes that showed `moment` went out, followed by a query for `mark` + 1 if `marked`. */
void pacer_sent(Pacer *pacer, uint64_t moment, bool marked, size_t bytes, uint64_t now);
void pacer_shown(Pacer *pacer, uint32_t mark, uint64_t now);

/* How old the picture was that the visitor saw as they pressed a key that arrives now. */
uint64_t pacer_input_age(const Pacer *pacer, uint64_t now);
