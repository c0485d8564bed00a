/* The worker threads that draw and encode frames. Every function here, and each job's `done`, runs
 * on the loop's thread. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "common/term/encoder.h"
#include "server/session/pool_queue.h"

typedef struct Pool Pool;

/* The scratch space that each worker has for itself. */
struct Workbench {
    Canvas canvas;
    EncoderScratch *encoder_scratch;
};

/* The pool keeps the loop running only while it has a job. */
Pool *pool_create(uv_loop_t *loop, int workers, Error *error);

/* No job may be left. Run the loop again afterwards. */
void pool_destroy(Pool *pool);

/* As queue_join and queue_leave. */
Party *pool_join(Pool *pool, uint64_t origin);
void pool_leave(Pool *pool, Party *party);

/* The job must stay in place until its `done`. */
void pool_submit(Pool *pool, Job *job, Urgency urgency);

/* The share of their time, from 0 to 1, for which the workers have lately been busy. */
float pool_load(Pool *pool, uint64_t now);

/* Gives a submitted job URGENCY_INPUT, if no worker has it yet. */
void pool_hurry(Pool *pool, Job *job);
