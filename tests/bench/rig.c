#include "tests/bench/rig.h"

#include <math.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

void rig_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

void *rig_allocate(size_t size)
{
    void *memory = calloc(1, size);
    if (!memory) rig_fail("out of memory");
    return memory;
}

static void on_tick(uv_timer_t *ticker)
{
    uv_stop(ticker->loop);
}

bool rig_turn(uint64_t deadline)
{
    static uv_timer_t ticker;
    if (!ticker.loop) {
        uv_timer_init(uv_default_loop(), &ticker);
        uv_timer_start(&ticker, on_tick, 1, 1);
    }
    uv_run(uv_default_loop(), UV_RUN_ONCE);
    return clock_now() < deadline;
}

void rig_wait_until(uint64_t deadline)
{
    while (clock_now() < deadline) rig_turn(deadline);
}

void rig_wait(uint64_t span)
{
    rig_wait_until(clock_now() + span);
}

int rig_connect(int port)
{
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", port, &address);
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (fd < 0) rig_fail("cannot open a socket; is `ulimit -n` too low?");
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    struct timeval patience = {.tv_sec = 5};
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0) return fd;
    close(fd);
    return -1;
}

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double rig_percentile(double *values, int count, double share)
{
    if (!count) return INFINITY;
    qsort(values, (size_t)count, sizeof *values, compare);
    return values[lround(share * (count - 1))];
}
