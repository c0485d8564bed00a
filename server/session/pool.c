#include "server/session/pool.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"

constexpr uint64_t LOAD_PERIOD = 250 * MILLISECOND;

/* A finished job may wait this long for others, so that the loop wakes once for them all. */
constexpr uint64_t DELIVERY_WAIT = 2 * MILLISECOND;

typedef struct {
    Pool *pool;
    uv_thread_t thread;
    Workbench bench;
} Worker;

struct Pool {
    uv_async_t wake_loop;

    /* The loop's alone. */
    int jobs_out;
    uint64_t load_at, busy_since; /* when the load was last worked out, and the jobs' time since */
    float load;

    uv_mutex_t lock;
    uv_cond_t wake_worker;
    PoolQueue queue;
    JobList finished;
    uint64_t deliver_by; /* for the finished jobs */
    bool stopping;

    int worker_count;
    Worker workers[];
};

static void finish_job(Pool *pool, Job *job, uint64_t started)
{
    uint64_t now = clock_now();
    job->took = now - started;
    pool->deliver_by =
        MIN(pool->deliver_by, job->urgency == URGENCY_INPUT ? now : now + DELIVERY_WAIT);
    TAILQ_INSERT_TAIL(&pool->finished, job, in_queue);
}

/* A key's frame may cost anything. */
static bool may_outlast(const Job *job, uint64_t deadline, uint64_t now)
{
    return job->is_novel || job->urgency == URGENCY_INPUT || now + job->took >= deadline;
}

static void work(void *argument)
{
    Worker *worker = argument;
    Pool *pool = worker->pool;
    uv_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        uint64_t now = clock_now();
        Job *job = queue_take(&pool->queue, now);
        bool delivers =
            pool->deliver_by != NEVER && (!job || may_outlast(job, pool->deliver_by, now));
        if (!job && !delivers) {
            uv_cond_wait(&pool->wake_worker, &pool->lock);
            continue;
        }
        if (delivers) pool->deliver_by = NEVER;
        uv_mutex_unlock(&pool->lock);
        if (delivers) uv_async_send(&pool->wake_loop);
        if (job) job->run(job, &worker->bench);
        uv_mutex_lock(&pool->lock);
        if (job) finish_job(pool, job, now);
    }
    uv_mutex_unlock(&pool->lock);
}

static void on_finished(uv_async_t *handle)
{
    Pool *pool = CONTAINER_OF(handle, Pool, wake_loop);
    JobList finished = TAILQ_HEAD_INITIALIZER(finished);
    uv_mutex_lock(&pool->lock);
    TAILQ_CONCAT(&finished, &pool->finished, in_queue);
    uv_mutex_unlock(&pool->lock);

    for (Job *job; (job = TAILQ_FIRST(&finished));) {
        TAILQ_REMOVE(&finished, job, in_queue);
        pool->jobs_out--;
        pool->busy_since += job->took;
        job->done(job);
    }
    if (pool->jobs_out == 0) uv_unref((uv_handle_t *)handle);
}

static int start_worker(Pool *pool)
{
    Worker *worker = &pool->workers[pool->worker_count];
    *worker = (Worker){.pool = pool, .bench.encoder_scratch = encoder_scratch_create()};
    if (!worker->bench.encoder_scratch) return UV_ENOMEM;
    int status = uv_thread_create(&worker->thread, work, worker);
    if (status < 0) {
        encoder_scratch_destroy(worker->bench.encoder_scratch);
        return status;
    }
    pool->worker_count++;
    return 0;
}

Pool *pool_create(uv_loop_t *loop, int workers, Error *error)
{
    Pool *pool = calloc(1, sizeof *pool + (size_t)workers * sizeof(Worker));
    int status = pool ? uv_async_init(loop, &pool->wake_loop, on_finished) : UV_ENOMEM;
    if (status < 0) {
        free(pool);
        error_set(error, "cannot start the workers: %s", uv_strerror(status));
        return nullptr;
    }
    uv_unref((uv_handle_t *)&pool->wake_loop);
    uv_mutex_init(&pool->lock);
    uv_cond_init(&pool->wake_worker);
    queue_init(&pool->queue, workers);
    TAILQ_INIT(&pool->finished);
    pool->deliver_by = NEVER;
    pool->load_at = clock_now();

    while (status == 0 && pool->worker_count < workers) status = start_worker(pool);
    if (status < 0) {
        pool_destroy(pool);
        error_set(error, "cannot start %d workers: %s", workers, uv_strerror(status));
        return nullptr;
    }
    return pool;
}

static void on_closed(uv_handle_t *handle)
{
    free(CONTAINER_OF(handle, Pool, wake_loop));
}

void pool_destroy(Pool *pool)
{
    uv_mutex_lock(&pool->lock);
    pool->stopping = true;
    uv_cond_broadcast(&pool->wake_worker);
    uv_mutex_unlock(&pool->lock);
    for (Worker *worker = pool->workers; worker < pool->workers + pool->worker_count; worker++) {
        uv_thread_join(&worker->thread);
        canvas_free(&worker->bench.canvas);
        encoder_scratch_destroy(worker->bench.encoder_scratch);
    }
    uv_cond_destroy(&pool->wake_worker);
    uv_mutex_destroy(&pool->lock);
    uv_close((uv_handle_t *)&pool->wake_loop, on_closed);
}

Party *pool_join(Pool *pool, uint64_t origin)
{
    uv_mutex_lock(&pool->lock);
    Party *party = queue_join(&pool->queue, origin);
    uv_mutex_unlock(&pool->lock);
    return party;
}

void pool_leave(Pool *pool, Party *party)
{
    uv_mutex_lock(&pool->lock);
    queue_leave(&pool->queue, party);
    uv_mutex_unlock(&pool->lock);
}

void pool_submit(Pool *pool, Job *job, Urgency urgency)
{
    if (pool->jobs_out++ == 0) uv_ref((uv_handle_t *)&pool->wake_loop);
    uint64_t now = clock_now();
    uv_mutex_lock(&pool->lock);
    queue_add(&pool->queue, job, urgency, now);
    uv_mutex_unlock(&pool->lock);
    uv_cond_signal(&pool->wake_worker);
}

float pool_load(Pool *pool, uint64_t now)
{
    if (now >= pool->load_at + LOAD_PERIOD) {
        float capacity = (float)(now - pool->load_at) * (float)pool->worker_count;
        pool->load = MIN((float)pool->busy_since / capacity, 1);
        pool->load_at = now;
        pool->busy_since = 0;
    }
    return pool->load;
}

void pool_hurry(Pool *pool, Job *job)
{
    uv_mutex_lock(&pool->lock);
    queue_hurry(job);
    uv_mutex_unlock(&pool->lock);
}
