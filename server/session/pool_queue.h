/* Which job a free worker takes next. It has no clock and no lock: times are microseconds, and the
 * pool lets one thread in at a time.
 *
 * Jobs compete by how long they have waited. Those of one address enter that contest only as fast
 * as its share of the workers' time allows. The rest get the time that nobody else wants. */
#pragma once

#include <stdint.h>
#include <sys/queue.h>

/* When workers are scarce, a later kind waits less, but none waits for ever. */
typedef enum { URGENCY_PICTURE, URGENCY_GAME, URGENCY_INPUT, URGENCY_COUNT } Urgency;

enum { BULKS = 4 }; /* classes of size */

typedef struct Job Job;
typedef struct Workbench Workbench;
typedef struct Party Party; /* the sessions of one address */
typedef TAILQ_HEAD(JobList, Job) JobList;

typedef struct {
    JobList lists[BULKS][URGENCY_COUNT]; /* oldest first */
} Lanes;

struct Job {
    void (*run)(Job *job, Workbench *bench); /* on a worker */
    void (*done)(Job *job);
    int cells;     /* that it draws, as a measure of its cost */
    bool is_novel; /* its last run says nothing of how long this one takes */
    Party *party;  /* whose share it comes out of, or nullptr for no limit */

    /* The pool's. */
    TAILQ_ENTRY(Job) in_queue;
    Lanes *lanes; /* where it waits, or nullptr */
    uint64_t queued_at;
    uint64_t took; /* the last time that it ran */
    Urgency urgency;
};

/* The fields are the queue's own. */
typedef struct {
    int workers, party_count;
    Lanes open; /* the contest */
    LIST_HEAD(, Party) parties;
    TAILQ_HEAD(, Party) backlog; /* those with jobs that have not entered it */
} PoolQueue;

void queue_init(PoolQueue *queue, int workers);

/* Counts one more session of that address. nullptr for want of memory. */
Party *queue_join(PoolQueue *queue, uint64_t origin);

/* That session must have no job out. */
void queue_leave(PoolQueue *queue, Party *party);

void queue_add(PoolQueue *queue, Job *job, Urgency urgency, uint64_t now);

/* Gives a job URGENCY_INPUT, if it still waits. */
void queue_hurry(Job *job);

/* nullptr if no job waits. */
Job *queue_take(PoolQueue *queue, uint64_t now);
