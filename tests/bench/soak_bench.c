/* Many connections of every kind at once, for a long time. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "tests/bench/client.h"
#include "tests/bench/options.h"
#include "tests/bench/subject.h"
#include "tests/bench/verdict.h"

enum { CONNECTIONS_MAX = 10000, SECONDS_MAX = 86400, NEWCOMERS_MAX = 200 };
enum { ARRIVALS_PER_SECOND = 400, ROUND_MS = 20, GARBAGE_BYTES = 300 };

typedef enum { PLAYER, WATCHER, SILENT, STALLED, GARBAGE, CHURN } Role;

static const Role MIX[] = {PLAYER, WATCHER, SILENT, STALLED, GARBAGE,
                           CHURN,  WATCHER, SILENT, STALLED, PLAYER};

typedef struct {
    Client *client;
    uint64_t acts_at, leaves_at;
} Seat;

typedef struct {
    int connections, seconds;
    bool survival_only;

    Subject server;
    Random random;
    Seat *seats;
    int next_seat; /* where the search for an empty one goes on */
    double visits, frames;

    Client *newcomer;
    uint64_t newcomer_due;
    double waits[NEWCOMERS_MAX];
    int wait_count;
} Soak;

static uint64_t after_ms(Soak *soak, int least, int most)
{
    return clock_now() + (uint64_t)random_between(&soak->random, least, most) * MILLISECOND;
}

/* Silence or garbage may come at any stage of a request, or after it. */
static void begin_request(Soak *soak, Client *client)
{
    static const char *const BEGINNINGS[] = {"", "GET /fly?seed=", "GET / HTTP/1.1\r\nAccept: ",
                                             "GET /scores.json HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n",
                                             ("GET /ws HTTP/1.1\r\n" WEBSOCKET_HEADERS)};
    const char *text = BEGINNINGS[random_between(&soak->random, 0, COUNT_OF(BEGINNINGS) - 1)];
    client_send(client, text, strlen(text));
}

static void take_seat(Soak *soak, Seat *seat, Role role)
{
    static const char *const SIGHTS[] = {"fly", "fly 7", "watch"};
    static const int SIZES[][2] = {{80, 24}, {80, 24}, {120, 40}, {60, 16}};
    Random *random = &soak->random;
    DoorKind door = random_between(random, role == PLAYER ? DOOR_SSH : DOOR_TELNET, DOOR_HTTP);
    const int *size = SIZES[random_between(random, 0, COUNT_OF(SIZES) - 1)];
    const char *sight = SIGHTS[random_between(random, 0, COUNT_OF(SIGHTS) - 1)];
    *seat = (Seat){
        .client =
            client_connect((ClientSetup){.door = door,
                                         .port = soak->server.ports[door],
                                         .cols = size[0],
                                         .rows = size[1],
                                         .command = role == PLAYER ? "run" : sight,
                                         .one_way = role != PLAYER && random_between(random, 0, 1),
                                         .raw = role == SILENT || role == GARBAGE}),
        .acts_at = after_ms(soak, 200, 3000),
        .leaves_at = role == CHURN ? after_ms(soak, 0, 5000) : after_ms(soak, 40000, 200000),
    };
    /* One that does not read cannot see that it was dropped, so it leaves at about that time. */
    if (role == STALLED) seat->leaves_at = after_ms(soak, 25000, 40000);
    if (door == DOOR_HTTP && seat->client->setup.raw) begin_request(soak, seat->client);
    soak->visits++;
}

static void leave_seat(Soak *soak, Seat *seat)
{
    soak->frames += (double)seat->client->mimic.frames;
    client_destroy(seat->client);
    seat->client = nullptr;
}

static void act(Soak *soak, Seat *seat, Role role)
{
    seat->acts_at = after_ms(soak, 300, 1500);
    if (role == PLAYER) client_press(seat->client, ' ');
    if (role == STALLED && seat->client->mimic.frames) client_stop_reading(seat->client);
    if (role == CHURN && random_between(&soak->random, 0, 3) == 0) client_press(seat->client, 'q');
    if (role != GARBAGE) return;
    uint8_t bytes[GARBAGE_BYTES];
    for (int i = 0; i < GARBAGE_BYTES; i++) bytes[i] = (uint8_t)random_next(&soak->random);
    client_send(seat->client, bytes, (size_t)random_between(&soak->random, 1, GARBAGE_BYTES));
}

static void tend_seats(Soak *soak)
{
    uint64_t now = clock_now();
    int arrivals = ARRIVALS_PER_SECOND * ROUND_MS / 1000, first = soak->next_seat;
    for (int i = 0; i < soak->connections; i++) {
        int number = (first + i) % soak->connections;
        Seat *seat = &soak->seats[number];
        Role role = MIX[number % COUNT_OF(MIX)];
        if (seat->client && (seat->client->gone || now >= seat->leaves_at)) leave_seat(soak, seat);
        if (seat->client && now >= seat->acts_at) act(soak, seat, role);
        if (seat->client || arrivals-- <= 0) continue;
        take_seat(soak, seat, role);
        soak->next_seat = number + 1;
    }
}

static void tend_newcomer(Soak *soak)
{
    Client *client = soak->newcomer;
    if (client && (client->mimic.first_picture_at || client->gone ||
                   clock_now() > client->connected_at + 10 * SECOND)) {
        soak->waits[soak->wait_count++] = client_await_picture(client, 0);
        client_destroy(client);
        soak->newcomer = nullptr;
    }
    if (soak->newcomer || clock_now() < soak->newcomer_due || soak->wait_count == NEWCOMERS_MAX)
        return;
    DoorKind door = soak->wait_count % SUBJECT_DOOR_COUNT;
    soak->newcomer = client_connect((ClientSetup){
        .door = door, .port = soak->server.ports[door], .cols = 120, .rows = 40, .command = "run"});
    soak->newcomer_due = clock_now() + MAX(SECOND, soak->seconds * SECOND / NEWCOMERS_MAX);
}

/* Runs for a part of the whole time, and returns the server's largest size in it, in MB. */
static double endure(Soak *soak, double share)
{
    double most_kb = 0;
    uint64_t end = clock_now() + (uint64_t)(share * soak->seconds * SECOND), weigh_at = 0;
    while (clock_now() < end && subject_is_alive(&soak->server)) {
        tend_seats(soak);
        tend_newcomer(soak);
        rig_wait(ROUND_MS * MILLISECOND);
        if (clock_now() < weigh_at) continue;
        most_kb = fmax(most_kb, subject_resident_kb(&soak->server));
        weigh_at = clock_now() + 2 * SECOND;
    }
    return most_kb / 1024;
}

static void judge_service(Soak *soak, double middle_mb, double late_mb)
{
    double lag = subject_percentile(&soak->server, "ttyscape_loop_lag_seconds", 0.99);
    verdict_at_most("loop lag, 99th percentile, no more than", lag * 1000, 20, "ms");
    verdict_note("newcomer's first picture, median",
                 rig_percentile(soak->waits, soak->wait_count, 0.5), "ms");
    verdict_at_most("newcomer's first picture, worst",
                    rig_percentile(soak->waits, soak->wait_count, 1), 1000, "ms");
    verdict_note("memory in the second third", middle_mb, "MB");
    verdict_at_most("memory in the last third", late_mb, 1.1 * middle_mb, "MB");
}

/* A door may open some for good at its first visit. */
static double count_idle_descriptors(const Subject *server)
{
    for (DoorKind door = 0; door < DOOR_LOCAL; door++) {
        Client *client = client_connect((ClientSetup){
            .door = door, .port = server->ports[door], .cols = 80, .rows = 24, .command = "fly"});
        client_require_picture(client);
        client_destroy(client);
    }
    uint64_t deadline = clock_now() + MINUTE;
    while (subject_metric(server, "ttyscape_connections") != 0 && rig_turn(deadline)) continue;
    rig_wait(SECOND);
    return subject_metric(server, "process_open_fds");
}

static void judge_leaks(Soak *soak, double idle_descriptors)
{
    for (int i = 0; i < soak->connections; i++)
        if (soak->seats[i].client) leave_seat(soak, &soak->seats[i]);
    if (soak->newcomer) client_destroy(soak->newcomer);
    Subject *server = &soak->server;
    uint64_t deadline = clock_now() + MINUTE;
    double left = 0;
    do {
        rig_wait(SECOND / 2);
        left = subject_metric(server, "process_open_fds") - idle_descriptors;
    } while (left != 0 && subject_is_alive(server) && clock_now() < deadline);

    verdict_note("visits", soak->visits, "");
    verdict_at_least("frames delivered", soak->frames, soak->connections, "");
    verdict_at_most("descriptors left over", left, 0, "");
    verdict_at_most("sessions left over", subject_metric(server, "ttyscape_sessions{"), 0, "");
    /* Under AddressSanitizer a leak also makes the exit status a failure. */
    verdict_at_most("crashes and failed exits", !subject_stop(server), 0, "");
}

static const Option OPTIONS[] = {
    {.name = "connections", .value = "N", .help = "at one time", .fallback = "2000"},
    {.name = "seconds", .value = "N", .help = "how long", .fallback = "600"},
    {.name = "survival-only", .help = "judge crashes and leaks but not speed, for sanitizers"},
    {},
};

static Soak read_options(int argc, char **argv)
{
    static const Command COMMAND = {
        .name = "soak_bench", .summary = "hold many mixed connections", .options = OPTIONS};
    Arguments arguments = options_read(&COMMAND, argc, argv);
    return (Soak){.connections = option_number(&arguments, "connections", CONNECTIONS_MAX),
                  .seconds = option_number(&arguments, "seconds", SECONDS_MAX),
                  .survival_only = argument_given(&arguments, "survival-only"),
                  .random = random_start(1, 0)};
}

int main(int argc, char **argv)
{
    Soak soak = read_options(argc, argv);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);

    /* The caps stand above the load, so that it is carried and not just refused. */
    char options[128];
    int cap = 2 * soak.connections + 10;
    snprintf(options, sizeof options, "--max-sessions %d --max-handshakes %d --world-cache-mb 64",
             cap, cap);
    soak.server = subject_start(options);
    soak.seats = rig_allocate((size_t)soak.connections * sizeof *soak.seats);
    printf("%d connections for %d s\n", soak.connections, soak.seconds);
    double idle_descriptors = count_idle_descriptors(&soak.server);

    endure(&soak, 1 / 3.0);
    double middle_mb = endure(&soak, 1 / 3.0), late_mb = endure(&soak, 1 / 3.0);
    verdict_note("connections at the end", subject_metric(&soak.server, "ttyscape_connections"),
                 "");
    verdict_note("sessions at the end", subject_metric(&soak.server, "ttyscape_sessions{"), "");
    if (!soak.survival_only) judge_service(&soak, middle_mb, late_mb);
    judge_leaks(&soak, idle_descriptors);
    free(soak.seats);
    return verdict_status();
}
