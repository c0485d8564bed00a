#include "server/net/metrics.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/http_connection.h"
#include "server/net/listener.h"
#include "server/net/metrics_text.h"

enum {
    CONNECTIONS_MAX = 16,
    PATIENCE_SECONDS = 5,
    LAG_PROBE_MS = 97, /* seldom, since each wakes the loop, and out of step with the frames */
};

/* Its connections are a crowd apart, so that they and the visitors never count against each other.
 */
struct Metrics {
    Counters *counters;
    HttpSite site;
    Listener *listener;
    int listening_fd;
    int spare_fd; /* for the library, since a server that is out of descriptors is worth a look */
    uv_timer_t probe;
    uint64_t probe_due;
    Settings own_limits;
    Counters own_counters;
    Crowd crowd;
};

static void send_page(HttpConnection *http, const Counters *counters)
{
    Buffer page = {};
    metrics_write_counters(counters, &page);
    metrics_write_process(&page);
    if (page.failed)
        http_answer_line(http, HTTP_UNAVAILABLE, "out of memory");
    else
        http_answer(http, &(HttpReply){.status = HTTP_OK,
                                       .content_type = METRICS_CONTENT_TYPE,
                                       .body = page.bytes,
                                       .size = page.size});
    buffer_free(&page);
}

static void handle(HttpConnection *http, const HttpRequest *request)
{
    const Metrics *metrics = CONTAINER_OF(http->site, Metrics, site);
    http->keeps_alive = false;
    if (strcmp(request->path, "/metrics") == 0)
        send_page(http, metrics->counters);
    else if (strcmp(request->path, "/healthz") == 0)
        http_answer_health(http, metrics->counters);
    else
        http_answer_line(http, HTTP_NOT_FOUND, "try /metrics or /healthz");
}

static void hold_spare(Metrics *metrics)
{
    if (metrics->spare_fd < 0) metrics->spare_fd = fcntl(metrics->listening_fd, F_DUPFD_CLOEXEC, 0);
}

static void release_spare(Metrics *metrics)
{
    if (metrics->spare_fd >= 0) close(metrics->spare_fd);
    metrics->spare_fd = -1;
}

static void on_accepted(void *owner, int fd, const Endpoint *peer, bool)
{
    Metrics *metrics = owner;
    Arrival arrival = {.fd = fd, .door = DOOR_HTTP, .peer = *peer, .origin = GATE_UNLIMITED};
    release_spare(metrics);
    if (!http_accept(&metrics->site, &metrics->crowd, &arrival)) close(fd);
    hold_spare(metrics);
}

/* The descriptor comes back by itself, within the connection's deadlines. */
static void on_starved(void *)
{
}

/* How late a timer fires is how long any event would have waited. */
static void on_probe(uv_timer_t *probe)
{
    Metrics *metrics = probe->data;
    hold_spare(metrics);
    uint64_t now = clock_now();
    if (metrics->probe_due)
        histogram_add(&metrics->counters->loop_lag,
                      now > metrics->probe_due ? now - metrics->probe_due : 0);
    metrics->probe_due = now + LAG_PROBE_MS * MILLISECOND;
    uv_update_time(probe->loop);
    uv_timer_start(probe, on_probe, LAG_PROBE_MS, 0);
}

Metrics *metrics_open(uv_loop_t *loop, int fd, Counters *counters, Error *error)
{
    Metrics *metrics = calloc(1, sizeof *metrics);
    if (!metrics || !http_contexts_prepare(&metrics->site.contexts)) {
        error_set(error, "cannot serve metrics: out of memory or file descriptors");
        close(fd);
        free(metrics);
        return nullptr;
    }
    ListenerEvents events = {.accepted = on_accepted, .starved = on_starved, .owner = metrics};
    metrics->listener = listener_open(loop, fd, events, error);
    if (!metrics->listener) {
        metrics_destroy(metrics);
        return nullptr;
    }
    metrics->counters = counters;
    metrics->site.handle = handle;
    metrics->listening_fd = fd;
    metrics->spare_fd = -1;
    metrics->own_limits = (Settings){.max_handshakes = CONNECTIONS_MAX / GATE_ASKERS_PER_HANDSHAKE,
                                     .handshake_seconds = PATIENCE_SECONDS,
                                     .stall_seconds = PATIENCE_SECONDS,
                                     .input_bytes_per_second = HTTP_HEAD_MAX};
    crowd_init(&metrics->crowd, loop, &metrics->own_limits, &metrics->own_counters, 0);
    uv_timer_init(loop, &metrics->probe);
    metrics->probe.data = metrics;
    on_probe(&metrics->probe);
    return metrics;
}

void metrics_close(Metrics *metrics)
{
    uv_close((uv_handle_t *)&metrics->probe, nullptr);
    release_spare(metrics);
    listener_close(metrics->listener);
    crowd_disperse(&metrics->crowd);
}

void metrics_destroy(Metrics *metrics)
{
    http_contexts_free(&metrics->site.contexts);
    free(metrics);
}
