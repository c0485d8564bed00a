/* The server under test: `ttyscape serve` from the benchmark's own folder, on free loopback ports,
 * with a state folder of its own. It does not outlive the benchmark. */
#pragma once

#include <sys/types.h>

#include "server/base/counters.h"

typedef struct {
    pid_t pid; /* 0 once it has ended */
    int status;
    int ports[DOOR_COUNT], metrics_port;
    char folder[64], log[80];
} Subject;

enum { SUBJECT_DOOR_COUNT = DOOR_LOCAL }; /* the first kinds, which have ports */

/* A forked process becomes `ttyscape`, with these arguments. */
[[noreturn]] void subject_exec(const char *line);

/* `options` are further arguments with spaces between. Per-address limits and the ceiling on the
 * total bit rate are lifted, since every client comes from one address. */
Subject subject_start(const char *options);

bool subject_is_alive(Subject *subject);

/* Returns whether it ended in order. If not, the end of its log is shown. */
bool subject_stop(Subject *subject);

/* User and system time of all its threads. */
double subject_cpu_seconds(const Subject *subject);

/* The part of that which the loop's thread took. */
double subject_loop_seconds(const Subject *subject);

/* The sum of the lines of /metrics that begin with `prefix`, or NaN if it does not answer. */
double subject_metric(const Subject *subject, const char *prefix);

/* The upper bound of the histogram's bucket in which this share of its samples is reached. */
double subject_percentile(const Subject *subject, const char *histogram, double share);

static inline double subject_resident_kb(const Subject *subject)
{
    return subject_metric(subject, "process_resident_memory_bytes") / 1024;
}
