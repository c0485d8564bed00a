#include "tests/support/unit.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/base/log.h"

/* Standard error is a pipe during each test. */
static int ends[2], real_stderr;
static char heard[1 << 19];

static int capture(void **)
{
    heard[0] = '\0';
    real_stderr = dup(STDERR_FILENO);
    return pipe(ends) != 0 || dup2(ends[1], STDERR_FILENO) < 0;
}

static int release(void **)
{
    unsetenv("JOURNAL_STREAM");
    dup2(real_stderr, STDERR_FILENO);
    return close(real_stderr) || close(ends[0]) || close(ends[1]);
}

static bool hear(int patience_ms)
{
    size_t used = strlen(heard);
    if (poll(&(struct pollfd){.fd = ends[0], .events = POLLIN}, 1, patience_ms) != 1) return false;
    ssize_t count = read(ends[0], heard + used, sizeof heard - used - 1);
    if (count > 0) heard[used + count] = '\0';
    return count > 0;
}

static void hear_until(const char *text)
{
    while (!strstr(heard, text)) assert_true(hear(10000));
}

static int count_heard(const char *text)
{
    int count = 0;
    for (const char *at = heard; (at = strstr(at, text)); at++) count++;
    return count;
}

static void nothing_is_written_before_the_start_or_after_the_stop(void **)
{
    log_event(LOG_LEVEL_ERROR, "early");
    log_start();
    log_event(LOG_LEVEL_WARNING, "in time");
    log_stop();
    log_event(LOG_LEVEL_ERROR, "late");
    hear_until("\n");
    assert_false(hear(50));
    assert_string_equal(heard + strlen("2000-01-01T00:00:00"), "Z warning: in time\n");
}

static void a_visitor_cannot_forge_a_line_or_move_the_cursor(void **)
{
    char endless[4096] = "";
    memset(endless, '\n', sizeof endless - 1);
    log_start();
    log_event(LOG_LEVEL_INFO, "name %s", "a\r\n\033[2J\x9b\\x41");
    log_event(LOG_LEVEL_INFO, "name %s", endless);
    log_stop();
    hear_until("\\x0a...\n");
    assert_int_equal(count_heard(" name a\\x0d\\x0a\\x1b[2J\\x9b\\x5cx41\n"), 1);
    assert_int_equal(count_heard("\n"), 2);
}

static void a_flood_is_summarised_and_hides_no_other_event(void **)
{
    log_start();
    for (int i = 1; i <= 1000; i++) log_event(LOG_LEVEL_INFO, "knock %d", i);
    log_event(LOG_LEVEL_ERROR, "disk full");
    log_stop();
    hear_until("left out 950 more lines like: knock 1000\n");
    assert_int_equal(count_heard("knock"), 51);
    assert_int_equal(count_heard("error: disk full\n"), 1);
}

static void the_journal_gets_a_priority_and_no_time(void **)
{
    struct stat status;
    assert_int_equal(fstat(STDERR_FILENO, &status), 0);
    char stream[48];
    snprintf(stream, sizeof stream, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    setenv("JOURNAL_STREAM", stream, 1);
    log_start();
    log_event(LOG_LEVEL_ERROR, "broken");
    log_stop();
    hear_until("\n");
    assert_string_equal(heard, "<3>broken\n");
}

static void a_reader_that_stops_costs_lines_and_never_blocks(void **)
{
    assert_true(fcntl(ends[0], F_SETPIPE_SZ, 4096) > 0);
    log_start();
    /* Six kinds, each just short of a flood, are more than the pipe and the queue can hold. */
    for (int i = 0; i < 50; i++) {
        log_event(LOG_LEVEL_INFO, "a%700d", i);
        log_event(LOG_LEVEL_INFO, "b%700d", i);
        log_event(LOG_LEVEL_INFO, "c%700d", i);
        log_event(LOG_LEVEL_INFO, "d%700d", i);
        log_event(LOG_LEVEL_INFO, "e%700d", i);
        log_event(LOG_LEVEL_INFO, "f%700d", i);
    }
    hear_until("lines: the log's reader is too slow\n");
    log_stop();
    long lost = strtol(strstr(heard, "lost ") + strlen("lost "), nullptr, 10);
    assert_int_equal(count_heard("\n") - 1 + lost, 300);
}

static void hold_up(int)
{
    if (write(STDERR_FILENO, "held\n", 5) == 5) sleep(1);
}

static void the_last_line_outlasts_a_writer_that_is_kept_from_running(void **)
{
    signal(SIGUSR1, hold_up);
    log_start();
    log_event(LOG_LEVEL_INFO, "first");
    hear_until("first\n");
    assert_false(hear(50));

    /* The signal can then go only to the writer. */
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    kill(getpid(), SIGUSR1);
    hear_until("held\n");
    log_event(LOG_LEVEL_ERROR, "last");
    log_stop();
    assert_true(hear(0));
    assert_int_equal(count_heard("error: last\n"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#define CAPTURED(test) cmocka_unit_test_setup_teardown(test, capture, release)
        CAPTURED(nothing_is_written_before_the_start_or_after_the_stop),
        CAPTURED(a_visitor_cannot_forge_a_line_or_move_the_cursor),
        CAPTURED(a_flood_is_summarised_and_hides_no_other_event),
        CAPTURED(the_journal_gets_a_priority_and_no_time),
        CAPTURED(a_reader_that_stops_costs_lines_and_never_blocks),
        CAPTURED(the_last_line_outlasts_a_writer_that_is_kept_from_running),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
