#include "server/net/metrics.h"

#include <errno.h>
#include <libwebsockets.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/clock.h"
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
    int fd;
    uv_poll_t listener;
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
        buffer_append_text(&body, "ok\n");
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

static void on_connection(uv_poll_t *listener, int status, int events)
{
    (void)status;
    (void)events;
    Metrics *metrics = listener->data;
    int fd = accept4(metrics->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (fd < 0) {
        /* Out of descriptors, it would wake the loop without end. The next probe starts it again.
         */
        if (errno != EAGAIN) uv_poll_stop(listener);
        return;
    }
    struct lws *client = lws_adopt_socket_vhost(metrics->vhost, fd); /* closes it on failure */
    if (!client) return;
    lws_set_timer_usecs(client, CONNECTION_LIFETIME);
    lws_cancel_service(metrics->context); /* the library arms its timers only after an event */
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
    if (!uv_is_active((uv_handle_t *)&metrics->listener))
        uv_poll_start(&metrics->listener, UV_READABLE, on_connection);
}

static bool create_context(Metrics *metrics)
{
    static const struct lws_protocols PROTOCOLS[] = {{.name = "http", .callback = on_client_event},
                                                     {0}};
    lws_set_log_level(0, NULL); /* it would write to standard error by itself, and block */
    const struct lws_context_creation_info setup = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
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
    if (metrics->context) metrics->vhost = lws_create_vhost(metrics->context, &setup);
    return metrics->vhost != NULL;
}

Metrics *metrics_open(uv_loop_t *loop, int fd, Counters *counters, Error *error)
{
    Metrics *metrics = malloc(sizeof *metrics);
    if (metrics) *metrics = (Metrics){.loop = loop, .counters = counters, .fd = fd};
    if (!metrics || !create_context(metrics) || uv_poll_init(loop, &metrics->listener, fd) != 0) {
        error_set(error, "cannot serve metrics; libwebsockets needs its libuv plug-in "
                         "(libwebsockets-evlib-uv on Debian)");
        /* A context that was made can only go with the loop's help, and refers to `metrics`. */
        if (metrics && metrics->context)
            lws_context_destroy(metrics->context);
        else
            free(metrics);
        close(fd);
        return NULL;
    }
    uv_timer_init(loop, &metrics->probe);
    metrics->listener.data = metrics->probe.data = metrics;
    on_probe(&metrics->probe);
    return metrics;
}

void metrics_close(Metrics *metrics)
{
    uv_close((uv_handle_t *)&metrics->probe, NULL);
    uv_close((uv_handle_t *)&metrics->listener, NULL);
    close(metrics->fd);
    lws_context_destroy(metrics->context);
}

void metrics_destroy(Metrics *metrics)
{
    if (metrics->context) lws_context_destroy(metrics->context);
    free(metrics);
}
