#include "server/cli/runtime.h"

#include <signal.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/base/log.h"

/* Enough for a goodbye over a slow link, and well inside the 10 s that Docker grants. */
enum { STOP_DEADLINE_MS = 3000 };

enum { DRAIN_CHECK_MS = 100 };

static void abandon(uv_timer_t *deadline)
{
    Runtime *runtime = CONTAINER_OF(deadline, Runtime, deadline);
    int connections = runtime->counters.connections;
    if (connections)
        log_event(LOG_LEVEL_WARNING, "not waiting for the last %d connections", connections);
    else
        log_event(LOG_LEVEL_WARNING, "not waiting for the store, or for other work under way");
    runtime->is_abandoned = true;
    uv_stop(&runtime->loop);
}

void runtime_stop(Runtime *runtime)
{
    if (runtime->is_stopping) return;
    runtime->is_stopping = true;
    if (runtime->stopping) runtime->stopping(runtime);
    host_stop(runtime->host);
    uv_timer_start(&runtime->deadline, abandon, STOP_DEADLINE_MS, 0);
}

static void check_drain(uv_timer_t *deadline)
{
    Runtime *runtime = CONTAINER_OF(deadline, Runtime, deadline);
    bool is_drained = host_is_drained(runtime->host) && !runtime->is_busy(runtime);
    if (!is_drained && clock_now() < runtime->drains_until) return;
    log_event(LOG_LEVEL_INFO, "stopping: %s", is_drained ? "drained" : "drain-seconds passed");
    runtime_stop(runtime);
}

static void start_draining(Runtime *runtime)
{
    int seconds = runtime->settings.drain_seconds;
    log_event(LOG_LEVEL_INFO, "draining for up to %d s; a second signal stops at once", seconds);
    runtime->drains_until = clock_now() + (uint64_t)seconds * SECOND;
    host_drain(runtime->host, runtime->drains_until);
    runtime->draining(runtime);
    uv_timer_start(&runtime->deadline, check_drain, 0, DRAIN_CHECK_MS);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Runtime *runtime = handle->data;
    if (runtime->is_stopping) return;
    bool is_draining = runtime->counters.draining;
    if (number == SIGHUP && runtime->reload) {
        if (!is_draining) runtime->reload(runtime);
    } else if (number == SIGTERM && runtime->draining && runtime->settings.drain_seconds &&
               !is_draining) {
        start_draining(runtime);
    } else {
        log_event(LOG_LEVEL_INFO, "stopping");
        runtime_stop(runtime);
    }
}

bool runtime_open(Runtime *runtime, Error *error)
{
    /* A closed socket, or a limit on file size, must fail one write and not end the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int fault = uv_loop_init(&runtime->loop);
    if (fault) return error_set(error, "cannot make the event loop: %s", uv_strerror(fault));
    runtime->host = host_create(&runtime->loop, &runtime->settings, &runtime->counters, error);
    if (!runtime->host) return false;

    static const int NUMBERS[COUNT_OF(runtime->signals)] = {SIGTERM, SIGINT, SIGQUIT, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        uv_signal_t *handle = &runtime->signals[i];
        uv_signal_init(&runtime->loop, handle);
        handle->data = runtime;
        uv_signal_start(handle, on_signal, NUMBERS[i]);
        uv_unref((uv_handle_t *)handle);
    }
    uv_timer_init(&runtime->loop, &runtime->deadline);
    uv_unref((uv_handle_t *)&runtime->deadline);
    return true;
}

bool runtime_run(Runtime *runtime)
{
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    if (runtime->is_abandoned) host_abandon(runtime->host);
    return !runtime->is_abandoned;
}

void runtime_close(Runtime *runtime)
{
    runtime->is_stopping = true;
    host_destroy(runtime->host);
    uv_close((uv_handle_t *)&runtime->deadline, nullptr);
    for (size_t i = 0; i < COUNT_OF(runtime->signals); i++)
        uv_close((uv_handle_t *)&runtime->signals[i], nullptr);
    uv_run(&runtime->loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&runtime->loop) != 0)
        log_event(LOG_LEVEL_ERROR, "the event loop ended with handles open");
}
