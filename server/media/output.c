#include "server/media/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/numbers.h"

/* For the signal handler. */
static const Output *volatile open_output;
static const char *volatile open_farewell;

static void abandon(const Output *output)
{
    if (output->target[0]) unlink(output->draft);
    const char *farewell = open_farewell;
    if (farewell && write(output->descriptor, farewell, strlen(farewell)) < 0)
        open_farewell = nullptr;
}

static void end_by_signal(int number)
{
    const Output *output = open_output;
    if (output) abandon(output);
    raise(number);
}

static void catch_signals(void)
{
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(ENDING); i++) {
        struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = SA_RESETHAND}, before;
        sigaction(ENDING[i], nullptr, &before);
        if (before.sa_handler != SIG_IGN)
            sigaction(ENDING[i], &action, nullptr); /* as under nohup */
    }
    /* Both then show as errors from write(). */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static bool fail(const Output *output, Error *error)
{
    return error_set(error, "cannot write %.300s: %s", output->name,
                     errno == EPIPE ? "the reader closed the pipe" : strerror(errno));
}

static bool is_standard_output(const struct stat *file)
{
    struct stat standard;
    return fstat(STDOUT_FILENO, &standard) == 0 && standard.st_dev == file->st_dev &&
           standard.st_ino == file->st_ino;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

/* `old` is the file that is there, if any. Returns a descriptor, or -1 with errno set. */
static int open_draft(Output *output, const char *path, const struct stat *old)
{
    char target[PATH_MAX];
    snprintf(target, sizeof target, "%s", path);
    if (old && (access(path, W_OK) != 0 || !realpath(path, target))) return -1;
    const char *slash = strrchr(target, '/');
    int folder_length = slash ? (int)(slash + 1 - target) : 0;
    snprintf(output->draft, sizeof output->draft, "%.*s.ttyscape-XXXXXX", folder_length, target);
    int descriptor = mkstemp(output->draft);
    if (descriptor < 0) return -1;
    memcpy(output->target, target, sizeof target);
    fchmod(descriptor, old ? old->st_mode & ACCESSPERMS : new_file_mode());
    return descriptor;
}

static int open_path(Output *output, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0)
        return errno == ENOENT && *path ? open_draft(output, path, nullptr) : -1;
    if (is_standard_output(&old)) return dup(STDOUT_FILENO);
    return S_ISREG(old.st_mode) ? open_draft(output, path, &old) : open(path, O_WRONLY | O_NOCTTY);
}

bool output_open(Output *output, const char *path, Error *error)
{
    bool standard = !path || strcmp(path, "-") == 0;
    *output = (Output){};
    snprintf(output->name, sizeof output->name, standard ? "%s" : "'%s'",
             standard ? "standard output" : path);
    catch_signals();
    open_output = output;
    output->descriptor = standard ? dup(STDOUT_FILENO) : open_path(output, path);
    if (output->descriptor < 0) {
        open_output = nullptr;
        return fail(output, error);
    }
    output->is_terminal = isatty(output->descriptor);
    return true;
}

bool output_write(Output *output, const void *bytes, size_t count, Error *error)
{
    for (size_t done = 0; done < count;) {
        ssize_t written = write(output->descriptor, (const char *)bytes + done, count - done);
        if (written < 0) return fail(output, error);
        done += (size_t)written;
    }
    return true;
}

void output_set_farewell(Output *output, const char *farewell)
{
    if (output->is_terminal) open_farewell = farewell;
}

bool output_close(Output *output, bool complete, Error *error)
{
    if (!complete) abandon(output);
    open_farewell = nullptr;
    bool closed = close(output->descriptor) == 0;
    if (complete &&
        (!closed || (output->target[0] && rename(output->draft, output->target) != 0))) {
        complete = fail(output, error);
        abandon(output);
    }
    open_output = nullptr;
    return complete;
}
