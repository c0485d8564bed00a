#include "server/net/metrics.h"

#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/clock.h"
#include "server/net/listener.h"
#include "server/net/metrics_text.h"

enum {
    DESCRIPTORS_MAX = 32, /* for connections, and two or three for the library itself */
    REQUEST_BYTES_MAX = 4096,
    REPLY_HEAD_BYTES = 256,
    LAG_PROBE_MS = 25,
};
#define CONNECTION_LIFETIME (5 * SECOND)

struct Metrics {
    struct lws_context *context; /* the library clears it when it has gone */
    struct lws_vhost *vhost;
    uv_loop_t *loop;
    Counters *counters;
    Listener *listener;
    uv_timer_t probe;
    uint64_t probe_due;
};

/* `body` starts with LWS_PRE bytes of room for the library. */
static void send_reply(struct lws *client, unsigned status, Buffer *body, bool with_body)
{
    uint8_t head[LWS_PRE + REPLY_HEAD_BYTES];
    uint8_t *start = head + LWS_PRE, *at = start, *end = head + sizeof head;
    size_t size = body->size - LWS_PRE;
    if (body->failed ||
        lws_add_http_common_headers(client, status, METRICS_CONTENT_TYPE, size, &at, end) ||
        lws_add_http_header_by_token(client, WSI_TOKEN_CONNECTION, (const uint8_t *)"close",
                                     strlen("close"), &at, end) ||
        lws_finalize_write_http_header(client, start, &at, end))
        return;
    if (with_body) lws_write(client, body->bytes + LWS_PRE, size, LWS_WRITE_HTTP_FINAL);
}

static void answer(struct lws *client, const char *path)
{
    const Metrics *metrics = lws_context_user(lws_get_context(client));
    bool is_head = lws_hdr_total_length(client, WSI_TOKEN_HEAD_URI) > 0;
    unsigned status = HTTP_STATUS_OK;
    Buffer body = {0};
    buffer_append(&body, (uint8_t[LWS_PRE]){0}, LWS_PRE);
    if (!is_head && lws_hdr_total_length(client, WSI_TOKEN_GET_URI) == 0) {
        status = HTTP_STATUS_NOT_IMPLEMENTED;
        buffer_append_text(&body, "only GET and HEAD work here\n");
    } else if (strcmp(path, "/metrics") == 0) {
        metrics_write_counters(metrics->counters, &body);
        metrics_write_process(&body);
    } else if (strcmp(path, "/healthz") == 0) {
        if (metrics->counters->draining) status = HTTP_STATUS_SERVICE_UNAVAILABLE;
        buffer_append_text(&body, metrics->counters->draining ? "draining\n" : "ok\n");
    } else {
        status = HTTP_STATUS_NOT_FOUND;
        buffer_append_text(&body, "try /metrics or /healthz\n");
    }
    send_reply(client, status, &body, !is_head);
    buffer_free(&body);
}

/* A result of -1 closes the connection, once what was written has left. */
static int on_client_event(struct lws *client, enum lws_callback_reasons reason, void *user,
                           void *in, size_t length)
{
    (void)user;
    (void)length;
    if (reason == LWS_CALLBACK_HTTP) answer(client, in);
    bool is_over = reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_TIMER ||
                   reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE;
    return is_over ? -1 : 0;
}

static void on_accepted(void *owner, int fd, const Endpoint *peer, bool is_last)
{
    (void)peer;
    (void)is_last; /* a server that is out of descriptors is worth looking at */
    const Metrics *metrics = owner;
    struct lws *client = lws_adopt_socket_vhost(metrics->vhost, fd); /* closes it on failure */
    if (!client) return;
    lws_set_timer_usecs(client, CONNECTION_LIFETIME);
    lws_cancel_service(metrics->context); /* the library arms its timers only after an event */
}

/* The descriptor comes back by itself, within CONNECTION_LIFETIME. */
static void on_starved(void *owner)
{
    (void)owner;
}

/* How late a timer fires is how long any event would have waited. */
static void on_probe(uv_timer_t *probe)
{
    Metrics *metrics = probe->data;
    uint64_t now = clock_now();
    if (metrics->probe_due)
        histogram_add(&metrics->counters->loop_lag,
                      now > metrics->probe_due ? now - metrics->probe_due : 0);
    metrics->probe_due = now + LAG_PROBE_MS * MILLISECOND;
    uv_update_time(metrics->loop);
    uv_timer_start(probe, on_probe, LAG_PROBE_MS, 0);
}

static bool create_context(Metrics *metrics)
{
    static const struct lws_protocols PROTOCOLS[] = {{.name = "http", .callback = on_client_event},
                                                     {0}};
    lws_set_log_level(0, NULL); /* it would write to standard error by itself, and block */
    const struct lws_context_creation_info setup = {
        .options = LWS_SERVER_OPTION_LIBUV,
        .vhost_name = "metrics",
        .foreign_loops = (void **)&metrics->loop,
        .pcontext = &metrics->context,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .fd_limit_per_thread = DESCRIPTORS_MAX,
        .max_http_header_data = REQUEST_BYTES_MAX,
        .uid = -1,
        .gid = -1,
        .user = metrics,
    };
    metrics->context = lws_create_context(&setup);
    if (metrics->context)
        metrics->vhost = lws_get_vhost_by_name(metrics->context, setup.vhost_name);
    return metrics->context != NULL;
}

Metrics *metrics_open(uv_loop_t *loop, int fd, Counters *counters, Error *error)
{
    Metrics *metrics = malloc(sizeof *metrics);
    if (!metrics) {
        close(fd);
        error_set(error, "out of memory");
        return NULL;
    }
    *metrics = (Metrics){.loop = loop, .counters = counters};
    ListenerEvents events = {.accepted = on_accepted, .starved = on_starved, .owner = metrics};
    metrics->listener = listener_open(loop, fd, events, error);
    if (metrics->listener && create_context(metrics)) {
        uv_timer_init(loop, &metrics->probe);
        metrics->probe.data = metrics;
        on_probe(&metrics->probe);
        return metrics;
    }
    if (metrics->listener) {
        listener_close(metrics->listener);
        error_set(error, "cannot serve metrics; libwebsockets needs its libuv plug-in "
                         "(libwebsockets-evlib-uv on Debian)");
    }
    free(metrics);
    return NULL;
}

void metrics_close(Metrics *metrics)
{
    uv_close((uv_handle_t *)&metrics->probe, NULL);
    listener_close(metrics->listener);
    lws_context_destroy(metrics->context);
}

void metrics_destroy(Metrics *metrics)
{
    if (metrics->context) lws_context_destroy(metrics->context);
    free(metrics);
}
