/* A server under test with its visitors, and what they cost it. */
#pragma once

#include "tests/bench/client.h"
#include "tests/bench/subject.h"

enum { CROWD_MAX = 512 };

typedef struct {
    Subject server;
    Client *clients[CROWD_MAX];
    int count;
} Crowd;

/* Running totals. The loop's time is a part of the server's. */
typedef struct {
    double seconds, cpu_seconds, loop_seconds, frames, bytes;
} Tally;

/* What each visitor presses: the next of `keys`, round and round, once in each period. */
typedef struct {
    const char *keys;
    uint64_t period;
} Habit;

/* `options` are as for subject_start. */
Crowd crowd_start(const char *options);

/* Connects more visitors at once. */
void crowd_invite(Crowd *crowd, ClientSetup setup, int count);

/* Waits until the visitors from number `first` on have their first pictures. */
void crowd_await(Crowd *crowd, int first);

/* One more visitor, who has a picture. */
Client *crowd_admit(Crowd *crowd, ClientSetup setup);

/* The last to come leaves. */
void crowd_dismiss(Crowd *crowd);

void crowd_type(Crowd *crowd, int first, const char *keys);

/* The visitors of all these crowds take even turns at the habit, from press number `*presses`
 * on, for as many whole periods as cover `span`. */
void crowds_play(Crowd *crowds, int count, Habit habit, uint64_t span, int *presses);

Tally crowd_tally(const Crowd *crowd);
Tally crowd_tally_since(const Crowd *crowd, Tally before);

/* Waits, and gives the tally of that time. */
Tally crowd_watch(const Crowd *crowd, uint64_t span);

void crowd_stop(Crowd *crowd);
