/* The worker threads that draw and encode frames. Every function here, and each job's `done`, runs
 * on the loop's thread. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "common/base/error.h"
#include "common/term/encoder.h"

typedef struct Pool Pool;

/* The scratch space that each worker has for itself. */
typedef struct {
    Canvas canvas;
    EncoderScratch *encoder_scratch;
} Workbench;

/* When workers are scarce, a later kind waits less, but none waits for ever. */
typedef enum { URGENCY_PICTURE, URGENCY_GAME, URGENCY_INPUT, URGENCY_COUNT } Urgency;

typedef struct Job Job;
struct Job {
    void (*run)(Job *job, Workbench *bench); /* on a worker */
    void (*done)(Job *job);
    int cells;     /* that it draws, as a measure of its cost */
    bool is_novel; /* its last run says nothing of how long this one takes */

    /* The pool's. */
    TAILQ_ENTRY(Job) in_queue;
    uint64_t queued_at;
    uint64_t took; /* the last time that it ran */
    Urgency urgency;
    bool queued;
};

/* The pool keeps the loop running only while it has a job. */
Pool *pool_create(uv_loop_t *loop, int workers, Error *error);

/* No job may be left. Run the loop again afterwards. */
void pool_destroy(Pool *pool);

/* The job must stay in place until its `done`. */
void pool_submit(Pool *pool, Job *job, Urgency urgency);

/* The share of their time, from 0 to 1, for which the workers have lately been busy. */
float pool_load(Pool *pool, uint64_t now);

/* Gives a submitted job URGENCY_INPUT, if no worker has it yet. */
void pool_hurry(Pool *pool, Job *job);
