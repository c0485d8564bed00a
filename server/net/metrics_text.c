#include "server/net/metrics_text.h"

#include <dirent.h>
#include <inttypes.h>
#include <sys/resource.h>
#include <time.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "server/base/clock.h"

static void describe(Buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_single(Buffer *out, const char *name, const char *type, const char *help,
                         double value)
{
    describe(out, name, type, help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void write_histogram(Buffer *out, const char *name, const char *help,
                            const Histogram *histogram)
{
    describe(out, name, "histogram", help);
    uint64_t count = 0;
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++) {
        count += histogram->counts[i];
        if (HISTOGRAM_BOUNDS[i] == UINT64_MAX)
            buffer_printf(out, "%s_bucket{le=\"+Inf\"} %" PRIu64 "\n", name, count);
        else
            buffer_printf(out, "%s_bucket{le=\"%g\"} %" PRIu64 "\n", name,
                          (double)HISTOGRAM_BOUNDS[i] / SECOND, count);
    }
    buffer_printf(out, "%s_sum %.6f\n", name, (double)histogram->sum / SECOND);
    buffer_printf(out, "%s_count %" PRIu64 "\n", name, count);
}

static void write_visitors(const Counters *counters, Buffer *out)
{
    describe(out, "ttyscape_sessions", "gauge", "Sessions now.");
    for (int door = 0; door < DOOR_COUNT; door++)
        for (int scene = 0; door != DOOR_LOCAL && scene < MIN(SCENE_COUNT, COUNTED_SCENES_MAX);
             scene++)
            buffer_printf(out, "ttyscape_sessions{transport=\"%s\",scene=\"%s\"} %d\n",
                          DOOR_NAMES[door], SCENES[scene]->name, counters->sessions[door][scene]);
    describe(out, "ttyscape_visits_total", "counter", "Visits begun.");
    for (int door = 0; door < DOOR_COUNT; door++)
        if (door != DOOR_LOCAL)
            buffer_printf(out, "ttyscape_visits_total{transport=\"%s\"} %" PRIu64 "\n",
                          DOOR_NAMES[door], counters->visits[door]);
    describe(out, "ttyscape_refusals_total", "counter", "Connections turned away.");
    for (int reason = 0; reason < REFUSED_COUNT; reason++)
        buffer_printf(out, "ttyscape_refusals_total{reason=\"%s\"} %" PRIu64 "\n",
                      REFUSAL_NAMES[reason], counters->refusals[reason]);
    write_single(out, "ttyscape_connections", "gauge",
                 "Connections now, with or without a session.", counters->connections);
}

void metrics_write_counters(const Counters *counters, Buffer *out)
{
    describe(out, "ttyscape_build_info", "gauge", "The program's version.");
    buffer_append_text(out, "ttyscape_build_info{version=\"" TTYSCAPE_VERSION "\"} 1\n");
    write_visitors(counters, out);
    write_single(out, "ttyscape_frames_sent_total", "counter", "Frames sent.",
                 (double)counters->frames_sent);
    write_single(out, "ttyscape_frames_skipped_total", "counter",
                 "Frames that were due and not drawn.", (double)counters->frames_skipped);
    write_single(out, "ttyscape_sent_bytes_total", "counter",
                 "Bytes sent to terminals, before encryption.", (double)counters->bytes_sent);
    write_single(out, "ttyscape_scores_waiting", "gauge",
                 "Scores that the store has not yet taken.", counters->scores_waiting);
    write_single(out, "ttyscape_worlds", "gauge", "Worlds in memory.", counters->worlds);
    write_single(out, "ttyscape_worlds_made_total", "counter", "Worlds generated.",
                 (double)counters->worlds_made);
    write_histogram(out, "ttyscape_frame_seconds", "Time to step, draw and encode a frame.",
                    &counters->frame_time);
    write_histogram(out, "ttyscape_loop_lag_seconds", "How late the event loop's timers fire.",
                    &counters->loop_lag);
}

/* Returns -1 if they cannot be listed. */
static int count_descriptors(void)
{
    DIR *folder = opendir("/dev/fd");
    if (!folder) return -1;
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
    closedir(folder);
    return count - 1; /* the listing's own */
}

void metrics_write_process(Buffer *out)
{
    struct timespec cpu;
    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu) == 0)
        write_single(out, "process_cpu_seconds_total", "counter", "User and system CPU time.",
                     (double)cpu.tv_sec + (double)cpu.tv_nsec / 1e9);
    size_t resident;
    if (uv_resident_set_memory(&resident) == 0)
        write_single(out, "process_resident_memory_bytes", "gauge", "Resident memory.",
                     (double)resident);
    int descriptors = count_descriptors();
    if (descriptors >= 0)
        write_single(out, "process_open_fds", "gauge", "Open file descriptors.", descriptors);
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0)
        write_single(out, "process_max_fds", "gauge", "The limit on file descriptors.",
                     (double)limit.rlim_cur);
}
