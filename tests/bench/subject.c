#include "tests/bench/subject.h"

#include <ftw.h>
#include <libgen.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/rig.h"

enum { ARGUMENTS_MAX = 64, TEXT_MAX = 32768, LOG_TAIL_BYTES = 6000 };

void subject_exec(const char *line)
{
    char self[PATH_MAX], program[PATH_MAX];
    uv_exepath(self, &(size_t){sizeof self});
    snprintf(program, sizeof program, "%s/ttyscape", dirname(self));
    char *arguments[ARGUMENTS_MAX] = {program, strtok(strdupa(line), " ")};
    for (int i = 2; i < ARGUMENTS_MAX - 1; i++) arguments[i] = strtok(nullptr, " ");

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execv(program, arguments);
    perror(program);
    fflush(stderr);
    _exit(1);
}

[[noreturn]] static void become_server(const Subject *subject, const char *options)
{
    char line[1024];
    snprintf(
        line, sizeof line,
        "serve --telnet 127.0.0.1:0 --ssh 127.0.0.1:0 --http 127.0.0.1:0 --metrics 127.0.0.1:0 "
        "--max-per-address 0 --total-rate 0 --state-dir %s %s",
        subject->folder, options);
    if (!freopen(subject->log, "w", stderr)) _exit(1);
    subject_exec(line);
}

static const char *log_tail(const Subject *subject)
{
    static char text[LOG_TAIL_BYTES + 1];
    text[0] = '\0';
    FILE *file = fopen(subject->log, "r");
    if (!file) return text;
    fseek(file, -LOG_TAIL_BYTES, SEEK_END); /* a shorter log is read from its start */
    text[fread(text, 1, LOG_TAIL_BYTES, file)] = '\0';
    fclose(file);
    return text;
}

static int announced_port(const Subject *subject, const char *name)
{
    char words[64];
    int length = snprintf(words, sizeof words, "listening on %s 127.0.0.1:", name);
    const char *found = strstr(log_tail(subject), words);
    return found && strchr(found, '\n') ? (int)strtol(found + length, nullptr, 10) : 0;
}

Subject subject_start(const char *options)
{
    Subject subject = {.folder = "/tmp/ttyscape-bench-XXXXXX"};
    if (!mkdtemp(subject.folder)) rig_fail("cannot make a folder in /tmp");
    snprintf(subject.log, sizeof subject.log, "%s/log", subject.folder);
    signal(SIGPIPE, SIG_IGN);
    fflush(stdout);
    subject.pid = fork();
    if (subject.pid < 0) rig_fail("cannot start the server");
    if (subject.pid == 0) become_server(&subject, options);

    uint64_t deadline = clock_now() + 30 * SECOND;
    while (!(subject.metrics_port = announced_port(&subject, "metrics")))
        if (!subject_is_alive(&subject) || !rig_turn(deadline))
            rig_fail("the server did not start:\n%s", log_tail(&subject));
    for (DoorKind door = 0; door < DOOR_LOCAL; door++)
        subject.ports[door] = announced_port(&subject, DOOR_NAMES[door]);
    return subject;
}

bool subject_is_alive(Subject *subject)
{
    if (subject->pid && waitpid(subject->pid, &subject->status, WNOHANG) > 0) subject->pid = 0;
    return subject->pid != 0;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

bool subject_stop(Subject *subject)
{
    bool was_alive = subject_is_alive(subject);
    if (was_alive) kill(subject->pid, SIGTERM);
    uint64_t deadline = clock_now() + 30 * SECOND;
    while (subject_is_alive(subject))
        if (!rig_turn(deadline)) kill(subject->pid, SIGKILL);

    bool in_order = was_alive && subject->status == 0;
    if (!in_order)
        fprintf(stderr, "the server ended with wait status %#x:\n%s", (unsigned)subject->status,
                log_tail(subject));
    nftw(subject->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return in_order;
}

double subject_cpu_seconds(const Subject *subject)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(subject->pid, &clock) || clock_gettime(clock, &time)) return NAN;
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

double subject_loop_seconds(const Subject *subject)
{
    char path[64], nanoseconds[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/schedstat", subject->pid, subject->pid);
    FILE *file = fopen(path, "r");
    if (!file) return NAN;
    double seconds =
        fgets(nanoseconds, sizeof nanoseconds, file) ? strtod(nanoseconds, nullptr) / 1e9 : NAN;
    fclose(file);
    return seconds;
}

static const char *scrape(const Subject *subject)
{
    static const char REQUEST[] = "GET /metrics HTTP/1.0\r\n\r\n";
    static char text[TEXT_MAX];
    size_t size = 0;
    int fd = rig_connect(subject->metrics_port);
    if (fd >= 0) {
        for (ssize_t got = write(fd, REQUEST, strlen(REQUEST)); got > 0; size += got > 0 ? got : 0)
            got = read(fd, text + size, sizeof text - 1 - size);
        close(fd);
    }
    text[size] = '\0';
    return text;
}

/* The next line after `from` that begins with `prefix`, or nullptr. */
static const char *find_line(const char *from, const char *prefix)
{
    while ((from = strchr(from, '\n')))
        if (strncmp(++from, prefix, strlen(prefix)) == 0) return from;
    return nullptr;
}

static double value_of(const char *line)
{
    return line ? strtod(line + strcspn(line, " "), nullptr) : NAN;
}

double subject_metric(const Subject *subject, const char *prefix)
{
    const char *line = find_line(scrape(subject), prefix);
    double sum = value_of(line);
    while (line && (line = find_line(line, prefix))) sum += value_of(line);
    return sum;
}

double subject_percentile(const Subject *subject, const char *histogram, double share)
{
    char prefix[96];
    const char *line = scrape(subject);
    snprintf(prefix, sizeof prefix, "%s_count", histogram);
    double count = value_of(find_line(line, prefix));
    int length = snprintf(prefix, sizeof prefix, "%s_bucket{le=\"", histogram);
    while ((line = find_line(line, prefix)))
        if (value_of(line) >= share * count) return strtod(line + length, nullptr);
    return NAN;
}
