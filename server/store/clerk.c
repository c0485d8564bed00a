#include "server/store/clerk.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/log.h"

enum { WAITING_READS_MAX = 2048 };

typedef STAILQ_HEAD(Errands, Errand) Errands;

struct Clerk {
    uv_async_t wake_loop;
    int out; /* errands not yet handed back */
    uv_thread_t thread;

    /* An errand like any other, so that the loop waits for it and clerk_destroy never has to. */
    Errand first_look;
    Reply first_reply;

    uv_mutex_t lock; /* guards this group */
    uv_cond_t wake_thread;
    Errands waiting, finished;
    int waiting_count;
    bool stopping;

    /* The thread's alone. Reads and saves each have a fault, as a full disk stops only saves. */
    Store *store;
    Error read_fault, save_fault;
};

/* Logs a change for better or worse. `error` is nullptr for a success. */
static void note_outcome(Error *fault, const char *action, const Error *error)
{
    if (error && strcmp(fault->message, error->message) != 0)
        log_event(LOG_LEVEL_ERROR, "scores cannot be %s, and play goes on: %s", action,
                  error->message);
    if (!error && fault->message[0]) log_event(LOG_LEVEL_INFO, "scores can be %s again", action);
    *fault = error ? *error : (Error){};
}

static bool answer(Clerk *clerk, const Errand *errand, Error *error)
{
    Store *store = clerk->store;
    if (errand == &clerk->first_look) return store_check(store, error);
    const Request *request = &errand->request;
    Reply *reply = errand->reply;
    switch (request->kind) {
    case REQUEST_SAVE:
        return store_save(store, errand->entry, time(nullptr), &reply->standings, error);
    case REQUEST_GHOST:
        return store_ghost(store, request->game, request->rules, &request->seed, &reply->replay,
                           error);
    case REQUEST_REPLAY:
        reply->index = request->index;
        return store_best_replay(store, request->game, request->rules, &reply->index,
                                 &reply->replay, error);
    default:
        return store_standings(store, errand->key, request->game, time(nullptr), &reply->standings,
                               error);
    }
}

/* nullptr means that it is time to stop. */
static Errand *await_errand(Clerk *clerk)
{
    uv_mutex_lock(&clerk->lock);
    while (!clerk->waiting_count && !clerk->stopping)
        uv_cond_wait(&clerk->wake_thread, &clerk->lock);
    Errand *errand = STAILQ_FIRST(&clerk->waiting);
    if (errand) {
        STAILQ_REMOVE_HEAD(&clerk->waiting, link);
        clerk->waiting_count--;
    }
    uv_mutex_unlock(&clerk->lock);
    return errand;
}

static void finish(Clerk *clerk, Errand *errand)
{
    uv_mutex_lock(&clerk->lock);
    STAILQ_INSERT_TAIL(&clerk->finished, errand, link);
    uv_mutex_unlock(&clerk->lock);
    uv_async_send(&clerk->wake_loop);
}

static void work(void *argument)
{
    Clerk *clerk = argument;
    Error error;
    for (Errand *errand; (errand = await_errand(clerk));) {
        bool ok = errand->reply->ok = answer(clerk, errand, &error);
        errand->is_refused = !ok && store_has_refused(clerk->store);
        if (errand->request.kind == REQUEST_SAVE)
            note_outcome(&clerk->save_fault, "saved", ok ? nullptr : &error);
        else
            note_outcome(&clerk->read_fault, "read", ok ? nullptr : &error);
        finish(clerk, errand);
    }
}

static void hand_back(uv_async_t *handle)
{
    Clerk *clerk = handle->data;
    uv_mutex_lock(&clerk->lock);
    Errand *errand = STAILQ_FIRST(&clerk->finished);
    STAILQ_INIT(&clerk->finished);
    uv_mutex_unlock(&clerk->lock);

    for (Errand *next; errand; errand = next) {
        next = STAILQ_NEXT(errand, link);
        if (--clerk->out == 0) uv_unref((uv_handle_t *)handle);
        if (errand != &clerk->first_look) errand->done(errand);
    }
}

static void release(uv_handle_t *handle)
{
    Clerk *clerk = handle->data;
    uv_cond_destroy(&clerk->wake_thread);
    uv_mutex_destroy(&clerk->lock);
    store_destroy(clerk->store);
    free(clerk);
}

Clerk *clerk_create(uv_loop_t *loop, Store *store, Error *error)
{
    Clerk *clerk = calloc(1, sizeof *clerk);
    int status = clerk ? uv_async_init(loop, &clerk->wake_loop, hand_back) : UV_ENOMEM;
    if (status != 0) {
        store_destroy(store);
        free(clerk);
    } else {
        clerk->wake_loop.data = clerk;
        clerk->store = store;
        STAILQ_INIT(&clerk->waiting);
        STAILQ_INIT(&clerk->finished);
        uv_unref((uv_handle_t *)&clerk->wake_loop);
        uv_mutex_init(&clerk->lock);
        uv_cond_init(&clerk->wake_thread);
        status = uv_thread_create(&clerk->thread, work, clerk);
        if (status == 0) {
            clerk->first_look =
                (Errand){.request.kind = REQUEST_STANDINGS, .reply = &clerk->first_reply};
            clerk_send(clerk, &clerk->first_look);
            return clerk;
        }
        uv_close((uv_handle_t *)&clerk->wake_loop, release);
    }
    error_set(error, "cannot start the store's thread: %s", uv_strerror(status));
    return nullptr;
}

void clerk_destroy(Clerk *clerk)
{
    uv_mutex_lock(&clerk->lock);
    clerk->stopping = true;
    uv_cond_signal(&clerk->wake_thread);
    uv_mutex_unlock(&clerk->lock);
    uv_thread_join(&clerk->thread);
    uv_close((uv_handle_t *)&clerk->wake_loop, release);
}

static void count_out(Clerk *clerk)
{
    clerk->out++;
    uv_ref((uv_handle_t *)&clerk->wake_loop);
}

void clerk_send(Clerk *clerk, Errand *errand)
{
    count_out(clerk);
    bool is_save = errand->request.kind == REQUEST_SAVE;
    uv_mutex_lock(&clerk->lock);
    bool fits = is_save || clerk->waiting_count < WAITING_READS_MAX;
    if (fits) {
        if (is_save)
            STAILQ_INSERT_HEAD(&clerk->waiting, errand, link);
        else
            STAILQ_INSERT_TAIL(&clerk->waiting, errand, link);
        clerk->waiting_count++;
        uv_cond_signal(&clerk->wake_thread);
    }
    uv_mutex_unlock(&clerk->lock);
    if (fits) return;
    log_event(LOG_LEVEL_WARNING, "the store is too far behind, so a request was refused");
    finish(clerk, errand);
}

void clerk_return(Clerk *clerk, Errand *errand)
{
    count_out(clerk);
    finish(clerk, errand);
}
