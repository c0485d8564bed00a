#include "server/store/pending.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/log.h"
#include "server/store/spool.h"

/* Just over the rest that a database takes after a fault. */
enum { RETRY_MS = 1100 };

/* A store that hangs may take a minute to fail, and scores should not be in memory alone so long.
 */
enum { SLOW_ANSWER_MS = 2000 };

typedef enum { FILE_NONE, FILE_WRITING, FILE_WRITTEN, FILE_FAILED } FileState;

typedef struct Save {
    Pending *pending;
    Entry entry;
    uint64_t origin;
    void *owner; /* nullptr if nobody listens */
    FileState file;
    bool is_late;    /* its player has heard that it waits, or an earlier process left it */
    bool is_settled; /* saved or refused, and out of the queue */
    bool keeps_file; /* it was refused late */
    STAILQ_ENTRY(Save) link;

    /* A thread of libuv's has these while it writes or removes the file. */
    uv_work_t work;
    bool is_written;
    Error error;
} Save;

struct Pending {
    uv_timer_t timer; /* for a slow answer, and after a failure for the next attempt */
    const Settings *settings;
    Clerk *clerk;
    Counters *counters; /* its scores_waiting is the length of `saves` */
    PendingHeard *heard;
    STAILQ_HEAD(, Save) saves;
    bool is_stalled; /* the last attempt failed, or this one is slow */
    int writing;     /* files */

    /* For the first save. */
    Errand errand;
    Reply reply;
    Spool spool;
};

static void tell(const Save *save, PendingNews news, const Standings *standings)
{
    if (save->owner) save->pending->heard(save->owner, news, save->entry.replay, standings);
}

static void free_save(Save *save)
{
    free(save->entry.replay);
    free(save);
}

static void remove_file(uv_work_t *work)
{
    const Save *save = CONTAINER_OF(work, Save, work);
    spool_remove(&save->pending->spool, &save->entry);
}

static void on_removed(uv_work_t *work, int)
{
    free_save(CONTAINER_OF(work, Save, work));
}

/* For one that this process gives up on. Returns false, and logs it, if it is lost. */
static bool leave_on_disk(const Save *save)
{
    Error error;
    if (save->file == FILE_WRITTEN || spool_write(&save->pending->spool, &save->entry, &error))
        return true;
    const Replay *replay = save->entry.replay;
    log_event(LOG_LEVEL_ERROR, "lost the score of %u by '%s' in %s on seed '%s': %s", replay->score,
              replay->nickname, replay->game, replay->seed.text, error.message);
    return false;
}

/* For one that is settled, and whose file is not being written. */
static void retire(Save *save)
{
    if (save->keeps_file && leave_on_disk(save))
        log_event(LOG_LEVEL_ERROR,
                  "the store refuses the score in %s/%s, which is left for the next start",
                  save->pending->spool.folder, save->entry.ticket);
    if (save->file == FILE_NONE || save->keeps_file)
        free_save(save);
    else
        uv_queue_work(save->pending->timer.loop, &save->work, remove_file, on_removed);
}

static void write_file(uv_work_t *work)
{
    Save *save = CONTAINER_OF(work, Save, work);
    save->is_written = spool_write(&save->pending->spool, &save->entry, &save->error);
}

/* The player hears only once the disk has answered, so that every promise is true. */
static void tell_where_it_waits(Save *save)
{
    bool was_at_risk = save->is_late;
    save->is_late = true;
    if (save->is_written) {
        if (was_at_risk)
            log_event(LOG_LEVEL_INFO, "a score that was in memory only is on disk now");
        tell(save, was_at_risk ? PENDING_OUT_OF_RISK : PENDING_WAITING, &(Standings){});
    } else if (!was_at_risk) {
        log_event(LOG_LEVEL_WARNING, "a score waits in memory only: %s", save->error.message);
        tell(save, PENDING_AT_RISK, &(Standings){});
    }
}

static void rewrite_one(Pending *pending);

static void on_written(uv_work_t *work, int)
{
    Save *save = CONTAINER_OF(work, Save, work);
    save->file = save->is_written ? FILE_WRITTEN : FILE_FAILED;
    save->pending->writing--;
    if (save->is_written) rewrite_one(save->pending);
    if (save->is_settled)
        retire(save);
    else
        tell_where_it_waits(save);
}

static void start_writing(Save *save)
{
    save->file = FILE_WRITING;
    save->pending->writing++;
    uv_queue_work(save->pending->timer.loop, &save->work, write_file, on_written);
}

/* Each success leads to the next, so a disk that stays broken costs one attempt a second. */
static void rewrite_one(Pending *pending)
{
    if (pending->writing) return;
    Save *save = STAILQ_FIRST(&pending->saves);
    while (save && save->file != FILE_FAILED) save = STAILQ_NEXT(save, link);
    if (save) start_writing(save);
}

static void stall(Pending *pending)
{
    pending->is_stalled = true;
    rewrite_one(pending);
    for (Save *save = STAILQ_FIRST(&pending->saves); save; save = STAILQ_NEXT(save, link))
        if (save->file == FILE_NONE) start_writing(save);
}

static void on_slow(uv_timer_t *timer)
{
    stall(timer->data);
}

static void on_answer(Errand *errand);

static void offer_first(Pending *pending)
{
    const Save *save = STAILQ_FIRST(&pending->saves);
    if (!save) return;
    pending->reply = (Reply){};
    pending->errand = (Errand){.request.kind = REQUEST_SAVE,
                               .entry = &save->entry,
                               .reply = &pending->reply,
                               .done = on_answer,
                               .owner = pending};
    clerk_send(pending->clerk, &pending->errand);
    uv_timer_start(&pending->timer, on_slow, SLOW_ANSWER_MS, RETRY_MS);
}

static void on_retry(uv_timer_t *timer)
{
    offer_first(timer->data);
}

static void on_answer(Errand *errand)
{
    Pending *pending = errand->owner;
    bool is_saved = pending->reply.ok;
    if (!is_saved && !errand->is_refused) {
        stall(pending);
        uv_timer_start(&pending->timer, on_retry, RETRY_MS, 0);
        return;
    }
    Standings standings = pending->reply.standings;
    Save *save = STAILQ_FIRST(&pending->saves);
    STAILQ_REMOVE_HEAD(&pending->saves, link);
    pending->counters->scores_waiting--;
    pending->is_stalled = false;
    uv_timer_stop(&pending->timer);
    offer_first(pending);

    save->is_settled = true;
    save->keeps_file = save->is_late && !is_saved;
    if (save->is_late)
        tell(save, is_saved ? PENDING_SAVED_LATE : PENDING_REFUSED_LATE, &standings);
    else
        tell(save, is_saved ? PENDING_SAVED : PENDING_REFUSED, &standings);
    if (save->file != FILE_WRITING) retire(save);
}

static bool append(Pending *pending, Save wanted)
{
    Save *save = malloc(sizeof *save);
    if (!save) return false;
    *save = wanted;
    save->pending = pending;
    STAILQ_INSERT_TAIL(&pending->saves, save, link);
    if (pending->is_stalled && save->file == FILE_NONE) start_writing(save);
    if (++pending->counters->scores_waiting == 1) offer_first(pending);
    return true;
}

static void take_up(void *owner, Entry entry)
{
    /* Without memory for it, its file stays for the next start. */
    if (!append(owner, (Save){.entry = entry, .file = FILE_WRITTEN, .is_late = true}))
        free(entry.replay);
}

Pending *pending_create(uv_loop_t *loop, Clerk *clerk, const Settings *settings, Counters *counters,
                        PendingHeard *heard)
{
    Pending *pending = malloc(sizeof *pending);
    if (!pending) return nullptr;
    *pending = (Pending){.settings = settings,
                         .clerk = clerk,
                         .counters = counters,
                         .heard = heard,
                         .spool.store_is_named = settings->store[0]};
    snprintf(pending->spool.folder, sizeof pending->spool.folder, "%.*s/waiting",
             (int)(PATH_MAX - sizeof "/waiting"), settings->state_dir);
    STAILQ_INIT(&pending->saves);
    uv_timer_init(loop, &pending->timer);
    uv_unref((uv_handle_t *)&pending->timer);
    pending->timer.data = pending;

    spool_read(&pending->spool, take_up, pending);
    if (counters->scores_waiting)
        log_event(LOG_LEVEL_INFO, "waiting scores found in %s: %d", pending->spool.folder,
                  counters->scores_waiting);
    return pending;
}

void pending_put_away(Pending *pending)
{
    int kept = 0, lost = 0;
    for (const Save *save = STAILQ_FIRST(&pending->saves); save; save = STAILQ_NEXT(save, link)) {
        if (leave_on_disk(save))
            kept++;
        else
            lost++;
    }
    if (lost) log_event(LOG_LEVEL_ERROR, "waiting scores lost: %d", lost);
    if (kept)
        log_event(LOG_LEVEL_WARNING, "waiting scores left in %s for the next start: %d",
                  pending->spool.folder, kept);
}

static void release(uv_handle_t *handle)
{
    free(handle->data);
}

void pending_destroy(Pending *pending)
{
    pending_put_away(pending);
    for (Save *save = STAILQ_FIRST(&pending->saves), *next; save; save = next) {
        next = STAILQ_NEXT(save, link);
        free_save(save);
    }
    pending->counters->scores_waiting = 0;
    uv_close((uv_handle_t *)&pending->timer, release);
}

static bool has_room(const Pending *pending, uint64_t origin)
{
    bool is_limited = origin && pending->settings->max_per_address;
    int from_origin = 0;
    for (const Save *save = STAILQ_FIRST(&pending->saves); save; save = STAILQ_NEXT(save, link))
        from_origin += is_limited && save->origin == origin;
    return pending->counters->scores_waiting < PENDING_MAX && from_origin < PENDING_PER_ORIGIN_MAX;
}

bool pending_add(Pending *pending, Entry entry, uint64_t origin, void *owner)
{
    /* Neither the store nor the spool would take it. */
    if (entry.replay->input_size > REPLAY_INPUTS_MAX) return false;
    if (has_room(pending, origin))
        return append(pending, (Save){.entry = entry, .origin = origin, .owner = owner});
    log_event(LOG_LEVEL_WARNING, "too many scores wait for the store, so one was refused");
    return false;
}

void pending_forget(Pending *pending, const void *owner)
{
    for (Save *save = STAILQ_FIRST(&pending->saves); save; save = STAILQ_NEXT(save, link))
        if (save->owner == owner) save->owner = nullptr;
}
