#include "tests/bench/proxy.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "tests/bench/rig.h"

enum { READ_BYTES = 65536, BUFFER_MAX = 256 << 20, UP_KBIT = 1000000 };
enum { SLOTS = 2048 }; /* milliseconds: more than any delay */

/* One direction. Bytes are counted from the start of the connection. */
typedef struct {
    Buffer bytes; /* from `delivered` to `taken` */
    int kbit;
    bool ended;
    double taken, passed, delivered;
    double passed_by[SLOTS]; /* `passed` in each of the last milliseconds */
} Lane;

struct Proxy {
    uv_timer_t timer;
    int listener, port, server_port;
    int client, server;
    int delay_ms; /* each way */
    uint64_t now_ms;
    Lane down, up;
};

static void take(Lane *lane, int from)
{
    while (!lane->ended && lane->bytes.size < BUFFER_MAX) {
        uint8_t *room = buffer_reserve(&lane->bytes, READ_BYTES);
        if (!room) rig_fail("out of memory");
        ssize_t count = recv(from, room, READ_BYTES, MSG_DONTWAIT);
        lane->ended = count == 0 || (count < 0 && errno != EAGAIN);
        if (count <= 0) return;
        lane->bytes.size += (size_t)count;
        lane->taken += (double)count;
    }
}

static void pass(Lane *lane, uint64_t ms)
{
    lane->passed = MIN(lane->passed + lane->kbit / 8.0, lane->taken);
    lane->passed_by[ms % SLOTS] = lane->passed;
}

static void deliver(Lane *lane, int to, uint64_t passed_at_ms)
{
    size_t due = (size_t)(lane->passed_by[passed_at_ms % SLOTS] - lane->delivered);
    ssize_t count = due ? send(to, lane->bytes.bytes, due, MSG_DONTWAIT) : 0;
    if (count > 0) {
        buffer_consume(&lane->bytes, (size_t)count);
        lane->delivered += (double)count;
    }
    if (lane->ended && !lane->bytes.size) shutdown(to, SHUT_WR);
}

static void on_tick(uv_timer_t *timer)
{
    Proxy *proxy = CONTAINER_OF(timer, Proxy, timer);
    for (uint64_t now_ms = clock_now() / MILLISECOND; proxy->now_ms < now_ms;) {
        pass(&proxy->down, ++proxy->now_ms);
        pass(&proxy->up, proxy->now_ms);
    }
    if (proxy->client < 0) {
        proxy->client = accept4(proxy->listener, nullptr, nullptr, SOCK_CLOEXEC);
        if (proxy->client < 0) return;
        setsockopt(proxy->client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        proxy->server = rig_connect(proxy->server_port);
    }
    take(&proxy->down, proxy->server);
    take(&proxy->up, proxy->client);
    deliver(&proxy->down, proxy->client, proxy->now_ms - (uint64_t)proxy->delay_ms);
    deliver(&proxy->up, proxy->server, proxy->now_ms - (uint64_t)proxy->delay_ms);
}

Proxy *proxy_create(int server_port, int kbit, int round_trip_ms)
{
    Proxy *proxy = rig_allocate(sizeof *proxy);
    proxy->server_port = server_port;
    proxy->client = proxy->server = -1;
    proxy->delay_ms = round_trip_ms / 2;
    proxy->now_ms = clock_now() / MILLISECOND;
    proxy->down.kbit = kbit;
    proxy->up.kbit = UP_KBIT;

    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", 0, &address);
    proxy->listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (proxy->listener < 0 || bind(proxy->listener, (struct sockaddr *)&address, sizeof address) ||
        listen(proxy->listener, 1) ||
        getsockname(proxy->listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
        rig_fail("the proxy cannot listen");
    proxy->port = ntohs(address.sin_port);
    uv_timer_init(uv_default_loop(), &proxy->timer);
    uv_timer_start(&proxy->timer, on_tick, 1, 1);
    return proxy;
}

static void on_closed(uv_handle_t *timer)
{
    free(CONTAINER_OF(timer, Proxy, timer));
}

void proxy_destroy(Proxy *proxy)
{
    close(proxy->listener);
    if (proxy->client >= 0) close(proxy->client);
    if (proxy->server >= 0) close(proxy->server);
    buffer_free(&proxy->down.bytes);
    buffer_free(&proxy->up.bytes);
    uv_close((uv_handle_t *)&proxy->timer, on_closed);
}

int proxy_port(const Proxy *proxy)
{
    return proxy->port;
}

void proxy_set_rate(Proxy *proxy, int kbit)
{
    proxy->down.kbit = kbit;
}

double proxy_queued_bytes(const Proxy *proxy)
{
    return proxy->down.taken - proxy->down.passed;
}

double proxy_queued_ms(const Proxy *proxy)
{
    return proxy_queued_bytes(proxy) * 8 / proxy->down.kbit;
}
