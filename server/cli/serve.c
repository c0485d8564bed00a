/* `ttyscape serve`: the doors, the metrics and systemd, wired to one runtime. */
#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/cli/announce.h"
#include "server/cli/config.h"
#include "server/cli/preflight.h"
#include "server/cli/runtime.h"
#include "server/cli/systemd.h"
#include "server/net/doors.h"
#include "server/net/endpoint.h"
#include "server/net/gate.h"
#include "server/net/metrics.h"

enum {
    DESCRIPTORS_PER_CONNECTION = 2, /* over SSH or HTTP */
    DESCRIPTORS_APART = 64,         /* listeners, the store, metrics and the loop's own */
    STOP_ALLOWANCE_SECONDS = 10,    /* for the goodbyes after a drain */
};

typedef struct {
    Runtime runtime;
    const Arguments *arguments;
    Doors *doors;
    Metrics *metrics;
    uv_timer_t watchdog;
} Server;

static void raise_descriptor_limit(const Settings *settings)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    if (setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max}) == 0)
        limit.rlim_cur = limit.rlim_max;
    int askers = settings->http.ss_family == AF_UNSPEC
                     ? 0
                     : settings->max_handshakes * GATE_ASKERS_PER_HANDSHAKE;
    int needed =
        DESCRIPTORS_PER_CONNECTION * (settings->max_sessions + settings->max_handshakes + askers) +
        DESCRIPTORS_APART;
    if (limit.rlim_cur < (rlim_t)needed)
        log_event(LOG_LEVEL_WARNING,
                  "a full server needs %d file descriptors and may have %d; raise the hard limit "
                  "(ulimit -Hn, LimitNOFILE) or lower max-sessions",
                  needed, (int)limit.rlim_cur);
}

static bool load_settings(Settings *settings, const Arguments *arguments, Error *error)
{
    if (!config_load(settings, arguments, error)) return false;
    if (settings->telnet.ss_family == AF_UNSPEC && settings->ssh.ss_family == AF_UNSPEC &&
        settings->http.ss_family == AF_UNSPEC)
        return error_set(error, "telnet, ssh and http are all off, so nobody could visit");
    return true;
}

static void reload(Runtime *runtime)
{
    const Server *server = CONTAINER_OF(runtime, Server, runtime);
    systemd_notify("RELOADING=1");
    Settings fresh;
    Error error;
    if (load_settings(&fresh, server->arguments, &error)) {
        config_reload(&runtime->settings, &fresh);
        raise_descriptor_limit(&runtime->settings);
        log_event(LOG_LEVEL_INFO, "reloaded the settings");
    } else {
        log_event(LOG_LEVEL_ERROR, "kept the old settings: %s", error.message);
    }
    systemd_notify("READY=1");
}

/* So that the unit's TimeoutStopSec need not follow drain-seconds. */
static void draining(Runtime *runtime)
{
    char state[64];
    snprintf(state, sizeof state, "STOPPING=1\nEXTEND_TIMEOUT_USEC=%" PRIu64,
             (uint64_t)(runtime->settings.drain_seconds + STOP_ALLOWANCE_SECONDS) * SECOND);
    systemd_notify(state);
}

static bool is_busy(Runtime *runtime)
{
    return doors_are_replying(CONTAINER_OF(runtime, Server, runtime)->doors);
}

static void stopping(Runtime *runtime)
{
    Server *server = CONTAINER_OF(runtime, Server, runtime);
    systemd_notify("STOPPING=1");
    uv_close((uv_handle_t *)&server->watchdog, nullptr);
    if (server->doors) doors_close(server->doors);
    if (server->metrics) metrics_close(server->metrics);
}

/* A door that the operator has turned off stays shut, even if systemd holds a socket for it. */
static int unless_off(int fd, const Endpoint *door, const char *name)
{
    if (fd < 0 || door->ss_family != AF_UNSPEC) return fd;
    log_event(LOG_LEVEL_WARNING,
              "%s is off, but systemd still holds its port; mask ttyscape-%s.socket", name, name);
    close(fd);
    return -1;
}

static bool open_listeners(Server *server, Error *error)
{
    Runtime *runtime = &server->runtime;
    const Settings *settings = &runtime->settings;
    PassedSockets passed;
    if (!systemd_take_sockets(&passed, error)) return false;

    int metrics_fd = passed.metrics;
    if (metrics_fd < 0 && settings->metrics.ss_family != AF_UNSPEC &&
        (metrics_fd = endpoint_listen(&settings->metrics, "metrics", error)) < 0)
        return false;
    Endpoint metrics = endpoint_of_socket(metrics_fd);
    if (metrics_fd >= 0 &&
        !(server->metrics = metrics_open(&runtime->loop, metrics_fd, &runtime->counters, error)))
        return false;

    server->doors = doors_open(
        &(DoorsSetup){
            .loop = &runtime->loop,
            .settings = settings,
            .counters = &runtime->counters,
            .lobby = host_lobby(runtime->host),
            .telnet_fd = unless_off(passed.telnet, &settings->telnet, "telnet"),
            .ssh_fd = unless_off(passed.ssh, &settings->ssh, "ssh"),
            .http_fd = unless_off(passed.http, &settings->http, "http"),
        },
        error);
    if (!server->doors) return false;
    Endpoint telnet = doors_endpoint(server->doors, DOOR_TELNET);
    Endpoint ssh = doors_endpoint(server->doors, DOOR_SSH);
    Endpoint http = doors_endpoint(server->doors, DOOR_HTTP);
    announce_doors(&telnet, &ssh, &http, &metrics);
    EndpointText ssh_text = endpoint_format(&ssh);
    const char *colon = strrchr(ssh_text.text, ':');
    host_expect_visitors(runtime->host, colon ? colon + 1 : nullptr);
    return true;
}

static bool serve(Server *server, Error *error)
{
    Runtime *runtime = &server->runtime;
    if (!config_make_state_dir(&runtime->settings, error) || !runtime_open(runtime, error))
        return false;
    uv_timer_init(&runtime->loop, &server->watchdog);
    bool is_open = open_listeners(server, error);
    if (is_open) {
        raise_descriptor_limit(&runtime->settings);
        systemd_start_watchdog(&server->watchdog);
        systemd_notify("READY=1");
    } else {
        runtime_stop(runtime);
    }
    if (!runtime_run(runtime)) return is_open;
    if (server->metrics) metrics_destroy(server->metrics);
    runtime_close(runtime);
    return is_open;
}

static ExitStatus check_and_serve(const Arguments *arguments, Error *error)
{
    static Server server = {
        .runtime = {
            .stopping = stopping, .draining = draining, .is_busy = is_busy, .reload = reload}};
    server.arguments = arguments;
    const Settings *settings = &server.runtime.settings;
    if (!load_settings(&server.runtime.settings, arguments, error)) return STATUS_USAGE;
    bool checks_start = argument_given(arguments, "check");
    if (checks_start && !preflight_check(settings, error)) return STATUS_FAILED;
    if (checks_start || argument_given(arguments, "check-values")) {
        config_print(settings, stdout);
        return STATUS_DONE;
    }
    return serve(&server, error) ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus run_serve(const Arguments *arguments, Error *error)
{
    log_start();
    ExitStatus status = check_and_serve(arguments, error);
    log_stop();
    return status;
}

const Command SERVE_COMMAND = {
    .name = "serve",
    .summary = "serve visitors over telnet, SSH and HTTP",
    .details = "Each setting is also a key in the INI file (max-sessions = 50) and a variable\n"
               "(TTYSCAPE_MAX_SESSIONS=50). Flags win, then variables, then the file.\n"
               "SIGHUP reloads the limits. SIGTERM lets games finish for drain-seconds, says\n"
               "goodbye and exits. SIGINT, or a second SIGTERM, does not wait for games.\n",
    .options = SERVE_OPTIONS,
    .run = run_serve,
};
