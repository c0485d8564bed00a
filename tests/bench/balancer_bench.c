/* HAProxy with deploy/cluster/haproxy.cfg in front of one node: what a stream costs it, and what it
 * does to pacing. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/bench/crowd.h"
#include "tests/bench/proxy.h"
#include "tests/bench/verdict.h"

enum { COLS = 120, ROWS = 40, FPS = 30, STREAMS = 16 };

static void set_number(const char *name, const char *prefix, int number)
{
    char text[32];
    snprintf(text, sizeof text, "%s%d", prefix, number);
    setenv(name, text, true);
}

/* Leaves a listening socket for HAProxy to inherit, and returns its port. */
static int bind_door(const char *variable)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) || listen(fd, SOMAXCONN) ||
        getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
        rig_fail("cannot listen on loopback");
    set_number(variable, "fd@", fd);
    return ntohs(address.sin_port);
}

static Subject balancer_start(const Subject *node)
{
    Subject balancer = {
        .ports = {[DOOR_TELNET] = bind_door("TELNET_BIND"), [DOOR_SSH] = bind_door("SSH_BIND")}};
    bind_door("HTTP_BIND");
    set_number("NODE_TELNET_PORT", "", node->ports[DOOR_TELNET]);
    set_number("NODE_SSH_PORT", "", node->ports[DOOR_SSH]);
    set_number("NODE_HTTP_PORT", "", node->ports[DOOR_HTTP]);
    setenv("NODES", "127.0.0.1", true);
    setenv("NODES_MAX", "1", true);
    set_number("NAMESERVER", "127.0.0.1:", node->metrics_port); /* never asked about a number */
    fflush(stdout);
    balancer.pid = fork();
    if (balancer.pid < 0) rig_fail("cannot start HAProxy");
    if (balancer.pid > 0) return balancer;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    execl("/usr/sbin/haproxy", "haproxy", "-f", BALANCER_CONFIG, nullptr);
    perror("haproxy");
    _exit(1);
}

static Client *visit(DoorKind door, int port, const char *scene)
{
    Client *client = client_connect(
        (ClientSetup){.door = door, .port = port, .cols = COLS, .rows = ROWS, .command = scene});
    client_require_picture(client);
    return client;
}

static void cost(Crowd *crowd, const Subject *balancer, const char *scene, Habit habit)
{
    printf("%s, %dx%d, %d streams by SSH\n", scene, COLS, ROWS, STREAMS);
    while (crowd->count < STREAMS)
        crowd->clients[crowd->count++] = visit(DOOR_SSH, balancer->ports[DOOR_SSH], scene);
    int presses = 0;
    crowds_play(crowd, 1, habit, SECOND, &presses);
    Tally before = crowd_tally(crowd);
    double cpu_seconds = -subject_cpu_seconds(balancer);
    crowds_play(crowd, 1, habit, 5 * SECOND, &presses);
    cpu_seconds += subject_cpu_seconds(balancer);
    Tally sum = crowd_tally_since(crowd, before);
    verdict_note("bytes a frame", sum.bytes / sum.frames, "");
    verdict_note("HAProxy's CPU for a frame and its answer", cpu_seconds / sum.frames * 1e6, "us");
    verdict_note("streams for a core of HAProxy", sum.frames / cpu_seconds / FPS, "");
    while (crowd->count) crowd_dismiss(crowd);
}

static void slow_link(const Subject *balancer, int kbit, int round_trip_ms, double least_fps)
{
    printf("fly, telnet, %d kbit/s and %d ms beyond the balancer\n", kbit, round_trip_ms);
    Proxy *proxy = proxy_create(balancer->ports[DOOR_TELNET], kbit, round_trip_ms);
    Client *client = visit(DOOR_TELNET, proxy_port(proxy), "fly");
    rig_wait(3 * SECOND);
    uint64_t start = clock_now(), frames = client->mimic.frames;
    double most_queued_ms = 0;
    while (rig_turn(start + 5 * SECOND))
        most_queued_ms = fmax(most_queued_ms, proxy_queued_ms(proxy));
    verdict_at_least("frames a second",
                     (double)(client->mimic.frames - frames) * 1000 / rig_ms_since(start),
                     least_fps, "");
    verdict_note("longest queue", most_queued_ms, "ms");
    client_destroy(client);
    proxy_destroy(proxy);
}

int main(void)
{
    Crowd crowd = crowd_start("--seed 1 --proxy-from 127.0.0.1");
    Subject balancer = balancer_start(&crowd.server);
    cost(&crowd, &balancer, "fly", (Habit){.keys = "ad", .period = SECOND});
    cost(&crowd, &balancer, "run", (Habit){.keys = " ", .period = SECOND});
    slow_link(&balancer, 256, 100, 10);
    slow_link(&balancer, 2000, 200, FPS - 0.5);
    kill(balancer.pid, SIGKILL);
    waitpid(balancer.pid, nullptr, 0);
    crowd_stop(&crowd);
    return verdict_status();
}
