/* The flyover at 120x40 over slow, long and changing links, at each door. */

#include "common/base/numbers.h"
#include "tests/bench/client.h"
#include "tests/bench/proxy.h"
#include "tests/bench/subject.h"
#include "tests/bench/verdict.h"

enum { KEY_TRIALS = 10, LAG_LIMIT_MS = 500, STEP_ROUND_TRIP_MS = 60, STALL_SECONDS = 6 };
enum { GOODBYE_SECONDS = 4 };     /* the deadline is checked each second, and a goodbye waits two */
constexpr double FULL_FPS = 29.5; /* 30, within the error of counting */
constexpr double FULL_QUALITY_SHARE = 0.85; /* of the bit rate before the fall */

typedef struct {
    Proxy *proxy;
    Client *client;
} Visitor;

typedef struct {
    double fps, kbit, most_queued_ms;
    double lagged_until_ms; /* the last moment at which the queue made the lag too long */
} Span;

static Client *fly(DoorKind door, int port, bool has_screen)
{
    Client *client = client_connect((ClientSetup){.door = door,
                                                  .port = port,
                                                  .cols = 120,
                                                  .rows = 40,
                                                  .command = "fly",
                                                  .has_screen = has_screen});
    client_require_picture(client);
    return client;
}

static Visitor arrive(const Subject *server, DoorKind door, int kbit, int round_trip_ms)
{
    Proxy *proxy = proxy_create(server->ports[door], kbit, round_trip_ms);
    return (Visitor){proxy, fly(door, proxy_port(proxy), kbit < 1000)};
}

static void depart(Visitor visitor)
{
    client_destroy(visitor.client);
    proxy_destroy(visitor.proxy);
}

static Span watch(Visitor visitor, uint64_t time)
{
    Span span = {};
    Mimic before = visitor.client->mimic;
    uint64_t start = clock_now();
    while (rig_turn(start + time)) {
        double queued_ms = proxy_queued_ms(visitor.proxy);
        span.most_queued_ms = MAX(span.most_queued_ms, queued_ms);
        if (queued_ms + STEP_ROUND_TRIP_MS >= LAG_LIMIT_MS)
            span.lagged_until_ms = rig_ms_since(start);
    }
    span.fps = (double)(visitor.client->mimic.frames - before.frames) * 1000 / rig_ms_since(start);
    span.kbit = (double)(visitor.client->mimic.bytes - before.bytes) * 8 / rig_ms_since(start);
    return span;
}

/* Opens or closes the key help, and waits for the end of the frame that shows it. */
static double time_help_key(Client *client, bool opens)
{
    uint64_t start = clock_now(), frames = client->mimic.frames;
    client_press(client, '?');
    while (rig_turn(start + 3 * SECOND)) {
        if (client->mimic.frames == frames) continue;
        frames = client->mimic.frames;
        if (client_shows(client, "Esc closes") == opens) break;
    }
    return rig_ms_since(start);
}

static void narrow_link(const Subject *server, DoorKind door)
{
    printf("%s, 256 kbit/s, 100 ms\n", DOOR_NAMES[door]);
    Visitor visitor = arrive(server, door, 256, 100);
    verdict_note("longest queue in the first 3 s", watch(visitor, 3 * SECOND).most_queued_ms, "ms");
    Span span = watch(visitor, 6 * SECOND);
    verdict_at_least("frames a second", span.fps, 10, "");
    verdict_note("bit rate", span.kbit, "kbit/s");

    double times[KEY_TRIALS];
    for (int i = 0; i < KEY_TRIALS; i++) {
        times[i] = time_help_key(visitor.client, i % 2 == 0);
        rig_wait((600 + 17 * i) * MILLISECOND);
    }
    verdict_note("key to screen, median", rig_percentile(times, KEY_TRIALS, 0.5), "ms");
    verdict_at_most("key to screen, worst of 10", rig_percentile(times, KEY_TRIALS, 1), 350, "ms");

    uint64_t start = clock_now();
    client_press(visitor.client, 'q');
    while (!visitor.client->mimic.restored && rig_turn(start + 5 * SECOND)) continue;
    verdict_at_most("q to a restored terminal", rig_ms_since(start), 1000, "ms");
    depart(visitor);
}

static void long_link(const Subject *server, DoorKind door)
{
    printf("%s, 2 Mbit/s, 200 ms\n", DOOR_NAMES[door]);
    Visitor visitor = arrive(server, door, 2000, 200);
    verdict_note("longest queue in the first 3 s", watch(visitor, 3 * SECOND).most_queued_ms, "ms");
    Span span = watch(visitor, 10 * SECOND);
    verdict_at_least("frames a second", span.fps, FULL_FPS, "");
    verdict_at_most("longest queue, a frame's own passage included", span.most_queued_ms, 100,
                    "ms");
    verdict_note("bit rate", span.kbit, "kbit/s");
    depart(visitor);
}

static void changing_link(const Subject *server, DoorKind door)
{
    printf("%s, 20 Mbit/s to 500 kbit/s and back, %d ms\n", DOOR_NAMES[door], STEP_ROUND_TRIP_MS);
    Visitor visitor = arrive(server, door, 20000, STEP_ROUND_TRIP_MS);
    watch(visitor, 2 * SECOND);
    double full_kbit = watch(visitor, 2 * SECOND).kbit;
    verdict_note("bit rate before", full_kbit, "kbit/s");

    proxy_set_rate(visitor.proxy, 500);
    Span span = watch(visitor, 6 * SECOND);
    verdict_at_most("until the lag is under 500 ms again", span.lagged_until_ms, 3000, "ms");

    proxy_set_rate(visitor.proxy, 20000);
    uint64_t start = clock_now();
    while (watch(visitor, SECOND / 3).kbit < FULL_QUALITY_SHARE * full_kbit &&
           clock_now() < start + 15 * SECOND)
        continue;
    verdict_at_most("until quality is full again", rig_ms_since(start), 5000, "ms");
    depart(visitor);
}

/* Behind the proxy only the missing answers show the stall; without it, the socket fills too. */
static void stalled_clients(const Subject *server, DoorKind door)
{
    printf("%s, two clients stop reading (deadline %d s)\n", DOOR_NAMES[door], STALL_SECONDS);
    Visitor hidden = arrive(server, door, 20000, 20), other = arrive(server, door, 20000, 20);
    Client *direct = fly(door, server->ports[door], false);
    rig_wait(2 * SECOND);

    double resident_kb = subject_resident_kb(server);
    uint64_t start = clock_now();
    proxy_set_rate(hidden.proxy, 0);
    client_stop_reading(direct);
    Span span = watch(other, (STALL_SECONDS - 1) * SECOND);
    verdict_at_most("growth of the server", subject_resident_kb(server) - resident_kb, 512, "KB");
    verdict_note("sent into the stopped proxy", proxy_queued_bytes(hidden.proxy) / 1024, "KB");
    verdict_at_least("frames a second for a third client", span.fps, FULL_FPS, "");
    while (subject_metric(server, "ttyscape_sessions{") != 1 && clock_now() < start + MINUTE)
        rig_wait(100 * MILLISECOND);
    verdict_at_most("until both are dropped", rig_ms_since(start) / 1000,
                    STALL_SECONDS + GOODBYE_SECONDS, "s");
    client_destroy(direct);
    depart(hidden);
    depart(other);
}

int main(void)
{
    char options[64];
    snprintf(options, sizeof options, "--seed 1 --stall-seconds %d", STALL_SECONDS);
    Subject server = subject_start(options);
    for (DoorKind door = DOOR_TELNET; door < DOOR_LOCAL; door++) {
        narrow_link(&server, door);
        long_link(&server, door);
        changing_link(&server, door);
        stalled_clients(&server, door);
    }
    return subject_stop(&server) ? verdict_status() : 1;
}
