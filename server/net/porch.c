#include "server/net/porch.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "server/net/endpoint.h"
#include "server/net/proxy_header.h"

enum {
    HEADER_WAIT_MS = 4000, /* the specification asks for 3 s, which covers a retransmission */
    PEEK_SIZE = 1024,
};

typedef struct Waiter {
    TAILQ_ENTRY(Waiter) in_porch;
    Porch *porch;
    uv_poll_t poll;
    uint64_t deadline_ms; /* on the loop's clock */
    Arrival arrival;
    ProxyHeader header;
} Waiter;

struct Porch {
    const Settings *settings;
    PorchEvents events;
    uv_timer_t timer;
    int count;
    TAILQ_HEAD(, Waiter) waiters; /* oldest first */
};

static void free_owner(uv_handle_t *handle)
{
    free(handle->data);
}

/* The socket stays open, and the waiter lasts until the loop's next turn. */
static void leave(Waiter *waiter)
{
    TAILQ_REMOVE(&waiter->porch->waiters, waiter, in_porch);
    waiter->porch->count--;
    uv_close((uv_handle_t *)&waiter->poll, free_owner);
}

static void drop(Waiter *waiter)
{
    leave(waiter);
    close(waiter->arrival.fd);
}

static void refuse(Waiter *waiter, Refusal refusal, const char *cause)
{
    leave(waiter);
    const PorchEvents *events = &waiter->porch->events;
    events->refused(events->owner, &waiter->arrival, refusal, cause);
}

/* A health check names nobody, or in version 1 the balancer itself. */
static void let_in(Waiter *waiter)
{
    Arrival *arrival = &waiter->arrival;
    const Endpoint *source = &waiter->header.source;
    arrival->is_relayed = true;
    if (source->ss_family != AF_UNSPEC && !endpoint_same_address(source, &arrival->peer)) {
        arrival->peer = *source;
        arrival->origin = gate_address(source);
    }
    leave(waiter);
    const PorchEvents *events = &waiter->porch->events;
    events->arrived(events->owner, arrival);
}

/* Returns false if the peer has gone. */
static bool read_header(Waiter *waiter)
{
    uint8_t bytes[PEEK_SIZE];
    ssize_t count = recv(waiter->arrival.fd, bytes, sizeof bytes, MSG_PEEK);
    if (count <= 0) return count < 0 && errno == EAGAIN;
    size_t taken = proxy_header_feed(&waiter->header, bytes, (size_t)count);
    return recv(waiter->arrival.fd, bytes, taken, 0) == (ssize_t)taken;
}

static void serve(Waiter *waiter, bool has_failed)
{
    bool is_there = !has_failed && read_header(waiter);
    ProxyState state = waiter->header.state;
    if (!is_there && (has_failed || waiter->header.size == 0))
        drop(waiter); /* as a check that only connects does, every few seconds */
    else if (!is_there || state == PROXY_MALFORMED)
        refuse(waiter, REFUSED_PROXY, "its PROXY header is malformed or cut short");
    else if (state == PROXY_ABSENT)
        refuse(waiter, REFUSED_PROXY, nullptr);
    else if (state == PROXY_COMPLETE)
        let_in(waiter);
}

static void on_readable(uv_poll_t *poll, int status, int)
{
    serve(poll->data, status < 0);
}

static void refuse_overdue(uv_timer_t *timer)
{
    Porch *porch = timer->data;
    uint64_t now_ms = uv_now(timer->loop);
    Waiter *oldest;
    while ((oldest = TAILQ_FIRST(&porch->waiters)) && oldest->deadline_ms <= now_ms)
        refuse(oldest, REFUSED_PROXY,
               oldest->header.size ? "its PROXY header took too long" : nullptr);
    if (oldest) uv_timer_start(timer, refuse_overdue, oldest->deadline_ms - now_ms, 0);
}

Porch *porch_open(uv_loop_t *loop, const Settings *settings, PorchEvents events)
{
    Porch *porch = malloc(sizeof *porch);
    if (!porch) return nullptr;
    *porch = (Porch){.settings = settings, .events = events};
    TAILQ_INIT(&porch->waiters);
    uv_timer_init(loop, &porch->timer);
    porch->timer.data = porch;
    return porch;
}

void porch_enter(Porch *porch, const Arrival *arrival)
{
    uv_loop_t *loop = porch->timer.loop;
    Waiter *waiter = calloc(1, sizeof *waiter);
    if (!waiter || uv_poll_init_socket(loop, &waiter->poll, arrival->fd) != 0) {
        free(waiter);
        porch->events.refused(porch->events.owner, arrival, REFUSED_RESOURCES, nullptr);
        return;
    }
    waiter->poll.data = waiter;
    waiter->porch = porch;
    waiter->arrival = *arrival;
    waiter->deadline_ms = uv_now(loop) + HEADER_WAIT_MS;
    TAILQ_INSERT_TAIL(&porch->waiters, waiter, in_porch);
    porch->count++;
    uv_poll_start(&waiter->poll, UV_READABLE, on_readable);
    if (!uv_is_active((uv_handle_t *)&porch->timer))
        uv_timer_start(&porch->timer, refuse_overdue, HEADER_WAIT_MS, 0);

    serve(waiter, false); /* the header has usually come already */
    while (porch->count > porch->settings->max_handshakes)
        refuse(TAILQ_FIRST(&porch->waiters), REFUSED_HANDSHAKES, nullptr);
}

void porch_close(Porch *porch)
{
    while (!TAILQ_EMPTY(&porch->waiters)) drop(TAILQ_FIRST(&porch->waiters));
    uv_close((uv_handle_t *)&porch->timer, free_owner);
}
