#include "server/session/pool_queue.h"

#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/bucket.h"
#include "server/base/clock.h"

enum { SMALL_CELLS = 6000 }; /* each further bulk has up to twice the cells */

/* The next job is the one whose wait, times this, is longest. A bulky picture gets fewer turns and
 * fewer favours, or a few huge windows would take the workers from everyone else. */
static const uint64_t WAIT_WEIGHTS[BULKS][URGENCY_COUNT] = {
    {32, 512, 2048}, {16, 128, 128}, {4, 32, 32}, {1, 4, 4}};

/* Of a worker's time each second. However many addresses there are, each may run several ordinary
 * sessions, so that in a crowd the weights alone decide who slows down. */
constexpr uint64_t LEAST_SHARE = SECOND / 8;

/* Of a worker's time, so that a few jobs that fall on one beat enter together. */
constexpr uint64_t SHARE_BURST = 4 * MILLISECOND;

/* A job that took longer was held up by the machine, and its address should not sit that out. */
constexpr uint64_t CHARGE_MAX = SECOND / 8;

struct Party {
    uint64_t origin;
    int sessions, held_count;
    Lanes held;
    Bucket share;
    uint64_t enters_at; /* when its share allows another job */
    LIST_ENTRY(Party) in_parties;
    TAILQ_ENTRY(Party) in_backlog;
};

static void lanes_init(Lanes *lanes)
{
    for (int bulk = 0; bulk < BULKS; bulk++)
        for (int urgency = 0; urgency < URGENCY_COUNT; urgency++)
            TAILQ_INIT(&lanes->lists[bulk][urgency]);
}

static JobList *list_of(const Job *job)
{
    int bulk = 0;
    while (bulk < BULKS - 1 && job->cells > SMALL_CELLS << bulk) bulk++;
    return &job->lanes->lists[bulk][job->urgency];
}

static void lanes_add(Lanes *lanes, Job *job)
{
    job->lanes = lanes;
    JobList *list = list_of(job);
    TAILQ_INSERT_TAIL(list, job, in_queue);
}

static void lanes_remove(Job *job)
{
    JobList *list = list_of(job);
    TAILQ_REMOVE(list, job, in_queue);
    job->lanes = nullptr;
}

static Job *lanes_take(Lanes *lanes, uint64_t now)
{
    uint64_t longest = 0;
    Job *next = nullptr;
    for (int bulk = 0; bulk < BULKS; bulk++)
        for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
            Job *job = TAILQ_FIRST(&lanes->lists[bulk][urgency]);
            if (!job) continue;
            uint64_t wait = (now - job->queued_at) * WAIT_WEIGHTS[bulk][urgency];
            if (wait >= longest) {
                longest = wait;
                next = job;
            }
        }
    if (next) lanes_remove(next);
    return next;
}

void queue_init(PoolQueue *queue, int workers)
{
    *queue = (PoolQueue){.workers = workers};
    lanes_init(&queue->open);
    TAILQ_INIT(&queue->backlog);
}

Party *queue_join(PoolQueue *queue, uint64_t origin)
{
    Party *party = LIST_FIRST(&queue->parties);
    while (party && party->origin != origin) party = LIST_NEXT(party, in_parties);
    if (!party) {
        party = calloc(1, sizeof *party);
        if (!party) return nullptr;
        party->origin = origin;
        lanes_init(&party->held);
        LIST_INSERT_HEAD(&queue->parties, party, in_parties);
        queue->party_count++;
    }
    party->sessions++;
    return party;
}

void queue_leave(PoolQueue *queue, Party *party)
{
    if (--party->sessions) return;
    LIST_REMOVE(party, in_parties);
    queue->party_count--;
    free(party);
}

void queue_add(PoolQueue *queue, Job *job, Urgency urgency, uint64_t now)
{
    Party *party = job->party;
    job->queued_at = now;
    job->urgency = urgency;
    lanes_add(party ? &party->held : &queue->open, job);
    if (party && party->held_count++ == 0) TAILQ_INSERT_TAIL(&queue->backlog, party, in_backlog);
}

void queue_hurry(Job *job)
{
    Lanes *lanes = job->lanes;
    if (!lanes) return;
    lanes_remove(job);
    job->urgency = URGENCY_INPUT;
    lanes_add(lanes, job);
}

static Job *take_held(PoolQueue *queue, Party *party, uint64_t now)
{
    if (--party->held_count == 0) TAILQ_REMOVE(&queue->backlog, party, in_backlog);
    return lanes_take(&party->held, now);
}

/* A job costs what its last run did, which evens out over a session. */
static void enter_within_share(PoolQueue *queue, Party *party, uint64_t now)
{
    uint64_t even = (uint64_t)queue->workers * SECOND / (uint64_t)queue->party_count;
    BucketRate rate = {.count = MAX(even, LEAST_SHARE), .period = SECOND, .burst = SHARE_BURST};
    while (party->held_count && party->enters_at <= now) {
        Job *job = take_held(queue, party, now);
        party->enters_at = bucket_charge(&party->share, rate, MIN(job->took, CHARGE_MAX), now);
        lanes_add(&queue->open, job);
    }
}

Job *queue_take(PoolQueue *queue, uint64_t now)
{
    for (Party *party = TAILQ_FIRST(&queue->backlog), *next; party; party = next) {
        next = TAILQ_NEXT(party, in_backlog);
        if (party->enters_at <= now) enter_within_share(queue, party, now);
    }
    Job *job = lanes_take(&queue->open, now);
    Party *party = TAILQ_FIRST(&queue->backlog);
    if (job || !party) return job;

    /* Spare time is free, and goes to each in turn. */
    TAILQ_REMOVE(&queue->backlog, party, in_backlog);
    TAILQ_INSERT_TAIL(&queue->backlog, party, in_backlog);
    return take_held(queue, party, now);
}
