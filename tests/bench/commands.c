#include "tests/bench/commands.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/numbers.h"
#include "tests/bench/rig.h"
#include "tests/bench/subject.h"

enum { TRIES = 2, LINE_MAX_BYTES = 256 };

const char *const TIMED_COMMANDS[TIMED_COMMAND_COUNT] = {"render", "encode", "map"};

typedef struct {
    const char *line;           /* the size goes at its end */
    const char *sizes[2];       /* the second has ten times the cells or pixels */
    int frames;                 /* to time beyond the first, or 0 for a command that has none */
    const char *film_pixels[2]; /* of the flyover that it reads */
} Trial;

static const Trial TRIALS[] = {
    {"render fly --format ansi --size", {"120x40", "380x126"}, .frames = 150},
    {"render run --format cast --size", {"120x40", "380x126"}, .frames = 300},
    {"render fly --format ppm --pixels", {"608x342", "1920x1080"}, .frames = 24},
    {"render fly --format png --pixels", {"608x342", "1920x1080"}, .frames = 0},
    {"render rays --format ppm --pixels", {"203x114", "640x360"}, .frames = 6},
    {"encode --size", {"120x40", "380x126"}, 100, {"240x160", "760x504"}},
    {"encode --size", {"120x40", "120x40"}, 30, {"608x342", "1920x1080"}},
    {"map world --format png --size", {"648x648", "2048x2048"}, .frames = 0},
    {"map town --format png --size", {"40x40", "126x126"}, .frames = 0},
    {"map cave --format json --size", {"648x648", "2048x2048"}, .frames = 0},
    {"map maze --format text --size", {"648x648", "2048x2048"}, .frames = 0},
};

typedef struct {
    double wall_ms, cpu_ms;
} Cost;

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

static Cost run(const char *line, const char *input, const char *output)
{
    fflush(stdout);
    uint64_t start = clock_now();
    pid_t pid = fork();
    if (pid == 0) {
        if (!freopen(input, "r", stdin) || !freopen(output, "w", stdout)) _exit(1);
        subject_exec(line);
    }
    int status = 0;
    struct rusage usage;
    if (pid < 0 || wait4(pid, &status, 0, &usage) < 0 || status) rig_fail("`%s` failed", line);
    return (Cost){rig_ms_since(start), milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime)};
}

/* The best of a few tries. */
static Cost time_frames(const Trial *trial, int size, int frames, int seed)
{
    char line[LINE_MAX_BYTES], film[] = "/tmp/ttyscape-bench-XXXXXX";
    int fd = mkstemp(film);
    if (fd < 0) rig_fail("cannot make a file in /tmp");
    close(fd);
    if (trial->film_pixels[size]) {
        snprintf(line, sizeof line, "render fly --format ppm --pixels %s --seed %d --frames %d",
                 trial->film_pixels[size], seed, frames);
        run(line, "/dev/null", film);
        snprintf(line, sizeof line, "%s %s", trial->line, trial->sizes[size]);
    } else {
        snprintf(line, sizeof line,
                 trial->frames ? "%s %s --seed %d --frames %d" : "%s %s --seed %d", trial->line,
                 trial->sizes[size], seed, frames);
    }
    Cost best = {INFINITY, INFINITY};
    for (int try = 0; try < TRIES; try++) {
        Cost cost = run(line, film, "/dev/null");
        best = (Cost){fmin(best.wall_ms, cost.wall_ms), fmin(best.cpu_ms, cost.cpu_ms)};
    }
    unlink(film);
    return best;
}

/* Returns the CPU time that grows with the size: a frame's, if there are frames. */
static double print_size(const Trial *trial, int size, int seed)
{
    Cost first = time_frames(trial, size, 1, seed);
    printf(" | %9s %5.0f %5.0f", trial->film_pixels[size] ?: trial->sizes[size], first.wall_ms,
           first.cpu_ms);
    if (!trial->frames) {
        printf("%12s", "");
        return first.cpu_ms;
    }
    Cost all = time_frames(trial, size, 1 + trial->frames, seed);
    double cpu_ms = (all.cpu_ms - first.cpu_ms) / trial->frames;
    printf(" %5.3g %5.3g", (all.wall_ms - first.wall_ms) / trial->frames, cpu_ms);
    return cpu_ms;
}

void commands_print_heading(void)
{
    printf("\nMilliseconds on the clock and of CPU: for all of one picture, then for each more.\n"
           "%-25s",
           "");
    for (int size = 0; size < 2; size++)
        printf(" | %9s %5s %5s %5s %5s", size ? "large" : "small", "one", "CPU", "more", "CPU");
    puts(" | growth");
}

double commands_measure(const char *command, int seed)
{
    double most = 0;
    for (const Trial *trial = TRIALS; trial < TRIALS + COUNT_OF(TRIALS); trial++) {
        if (strncmp(trial->line, command, strlen(command)) != 0) continue;
        if (trial->film_pixels[0])
            printf("encode to %-7s %-7s", trial->sizes[0], trial->sizes[1]);
        else
            printf("%-25.*s", (int)(strrchr(trial->line, ' ') - trial->line), trial->line);
        double small = print_size(trial, 0, seed), growth = print_size(trial, 1, seed) / small;
        printf(" | %.1f\n", growth);
        most = fmax(most, growth);
    }
    return most;
}
