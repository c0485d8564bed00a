/* Callers format a line and put it in a bounded queue. A thread of the log's own writes the queue
 * out, so that a stuck reader of standard error costs lines and never time. */
#include "server/base/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/base/text.h"
#include "server/base/clock.h"

enum {
    MESSAGE_MAX = 800, /* bytes, after escaping */
    QUEUE_BYTES = 128 * 1024,
    KINDS_MAX = 64,   /* formats seen in one window; any more share the last slot */
    FLOOD_LINES = 50, /* of one kind in a window: a class that arrives at once is logged in full */
};
constexpr uint64_t FLOOD_WINDOW = 10 * SECOND;
constexpr uint64_t READER_PATIENCE = SECOND / 2;
constexpr uint64_t WRITER_PATIENCE = 5 * SECOND; /* on a busy machine, or with a slow disk */

typedef struct {
    const char *format;
    LogLevel level;
    unsigned long count;
    char last[MESSAGE_MAX];
} Kind;

static struct {
    pthread_mutex_t lock; /* guards all the rest */
    uv_cond_t changed;
    pthread_t writer;
    bool open, writer_alive, to_journal;

    char queue[QUEUE_BYTES];
    size_t queued;
    unsigned long lost;

    Kind kinds[KINDS_MAX];
    int kind_count;
    uint64_t window_end;
} logger = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The journal takes a priority in angle brackets, and keeps the time itself. */
static void format_prefix(char *prefix, size_t capacity, LogLevel level)
{
    static const char *const PRIORITIES[] = {"<3>", "<4>", "<6>"};
    static const char *const LABELS[] = {"error: ", "warning: ", ""};
    if (logger.to_journal) {
        snprintf(prefix, capacity, "%s", PRIORITIES[level]);
        return;
    }
    struct tm utc;
    gmtime_r(&(time_t){time(nullptr)}, &utc);
    size_t used = strftime(prefix, capacity, "%Y-%m-%dT%H:%M:%SZ ", &utc);
    snprintf(prefix + used, capacity - used, "%s", LABELS[level]);
}

static void enqueue(LogLevel level, const char *lead, const char *message)
{
    char prefix[48];
    format_prefix(prefix, sizeof prefix, level);
    size_t room = QUEUE_BYTES - logger.queued;
    size_t length = snprintf(logger.queue + logger.queued, room, "%s%s%s\n", prefix, lead, message);
    if (length < room)
        logger.queued += length;
    else
        logger.lost++;
    uv_cond_broadcast(&logger.changed);
}

static void end_window(void)
{
    for (int i = 0; i < logger.kind_count; i++) {
        const Kind *kind = &logger.kinds[i];
        if (kind->count <= FLOOD_LINES) continue;
        char lead[64];
        snprintf(lead, sizeof lead, "left out %lu more lines like: ", kind->count - FLOOD_LINES);
        enqueue(kind->level, lead, kind->last);
    }
    logger.kind_count = 0;
}

static Kind *find_kind(const char *format, LogLevel level)
{
    if (logger.kind_count && clock_now() >= logger.window_end) end_window();
    if (logger.kind_count == 0) logger.window_end = clock_now() + FLOOD_WINDOW;
    for (int i = 0; i < logger.kind_count; i++)
        if (logger.kinds[i].format == format || i == KINDS_MAX - 1) return &logger.kinds[i];
    Kind *kind = &logger.kinds[logger.kind_count++];
    *kind = (Kind){.format = format, .level = level};
    return kind;
}

static void escape(char message[MESSAGE_MAX], const char *text)
{
    size_t used = 0;
    for (; *text && used + sizeof "\\xff..." <= MESSAGE_MAX; text++) {
        unsigned char byte = (unsigned char)*text;
        if (text_is_printable(byte) && byte != '\\')
            message[used++] = *text;
        else
            used += snprintf(message + used, MESSAGE_MAX - used, "\\x%02x", byte);
    }
    snprintf(message + used, MESSAGE_MAX - used, "%s", *text ? "..." : "");
}

void log_event(LogLevel level, const char *format, ...)
{
    char text[MESSAGE_MAX], message[MESSAGE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    escape(message, text);

    pthread_mutex_lock(&logger.lock);
    if (logger.open) {
        Kind *kind = find_kind(format, level);
        if (++kind->count <= FLOOD_LINES)
            enqueue(level, "", message);
        else
            memcpy(kind->last, message, MESSAGE_MAX);
    }
    pthread_mutex_unlock(&logger.lock);
}

static void write_all(const char *bytes, size_t count)
{
    while (count) {
        ssize_t written = write(STDERR_FILENO, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return;
        }
    }
}

/* Callers only append, so the queue's front is the writer's own while the lock is released. */
static void write_queue(void)
{
    size_t count = logger.queued;
    pthread_mutex_unlock(&logger.lock);
    write_all(logger.queue, count);
    pthread_mutex_lock(&logger.lock);
    logger.queued -= count;
    memmove(logger.queue, logger.queue + count, logger.queued);

    if (logger.lost && logger.queued < QUEUE_BYTES / 2) {
        char message[80];
        snprintf(message, sizeof message, "lost %lu lines: the log's reader is too slow",
                 logger.lost);
        logger.lost = 0;
        enqueue(LOG_LEVEL_WARNING, "", message);
    }
}

/* Returns false at once if the time has passed. */
static bool wait_until(uint64_t time)
{
    uint64_t now = clock_now();
    if (now < time) uv_cond_timedwait(&logger.changed, &logger.lock, (time - now) * 1000);
    return now < time;
}

static void *run_writer(void *unused)
{
    pthread_mutex_lock(&logger.lock);
    while (logger.open || logger.queued) {
        if (logger.queued)
            write_queue();
        else if (logger.kind_count == 0)
            uv_cond_wait(&logger.changed, &logger.lock);
        else if (!wait_until(logger.window_end))
            end_window();
    }
    logger.writer_alive = false;
    uv_cond_broadcast(&logger.changed);
    pthread_mutex_unlock(&logger.lock);
    return unused;
}

static bool stderr_is_journal(void)
{
    const char *stream = getenv("JOURNAL_STREAM");
    struct stat status;
    if (!stream || fstat(STDERR_FILENO, &status) != 0) return false;
    char identity[48];
    snprintf(identity, sizeof identity, "%ju:%ju", (uintmax_t)status.st_dev,
             (uintmax_t)status.st_ino);
    return strcmp(stream, identity) == 0;
}

void log_start(void)
{
    pthread_mutex_lock(&logger.lock);
    if (!logger.writer_alive && uv_cond_init(&logger.changed) == 0) {
        logger.to_journal = stderr_is_journal();
        logger.writer_alive = pthread_create(&logger.writer, nullptr, run_writer, nullptr) == 0;
        logger.open = logger.writer_alive;
    }
    pthread_mutex_unlock(&logger.lock);
}

static bool stderr_has_room(void)
{
    return poll(&(struct pollfd){.fd = STDERR_FILENO, .events = POLLOUT}, 1, 0) == 1;
}

/* The last line often says why the program ends, so only a stuck reader cuts the wait short. */
static void await_writer(void)
{
    uint64_t gives_up_at = clock_now() + WRITER_PATIENCE;
    do {
        uint64_t looks_at = clock_now() + READER_PATIENCE;
        while (logger.writer_alive && wait_until(looks_at)) continue;
    } while (logger.writer_alive && stderr_has_room() && clock_now() < gives_up_at);
}

void log_stop(void)
{
    pthread_mutex_lock(&logger.lock);
    if (logger.open) {
        end_window();
        logger.open = false;
        uv_cond_broadcast(&logger.changed);
        await_writer();
        pthread_detach(logger.writer);
        if (!logger.writer_alive) uv_cond_destroy(&logger.changed);
    }
    pthread_mutex_unlock(&logger.lock);
}
