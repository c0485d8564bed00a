#include "server/cli/systemd.h"

#ifdef HAVE_SYSTEMD

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <systemd/sd-daemon.h>

#include "server/base/clock.h"

enum { FEEDS_PER_WATCHDOG_PERIOD = 3 };

static bool take_socket(PassedSockets *sockets, int fd, const char *name, Error *error)
{
    int *slot = strcmp(name, "telnet") == 0    ? &sockets->telnet
                : strcmp(name, "ssh") == 0     ? &sockets->ssh
                : strcmp(name, "http") == 0    ? &sockets->http
                : strcmp(name, "metrics") == 0 ? &sockets->metrics
                                               : nullptr;
    if (!slot)
        return error_set(error,
                         "systemd passed a socket named '%.60s'; set FileDescriptorName to telnet, "
                         "ssh, http or metrics",
                         name);
    if (*slot >= 0)
        return error_set(error,
                         "systemd passed two %s sockets; put an empty ListenStream= before the "
                         "one that you want",
                         name);
    if (sd_is_socket_inet(fd, AF_UNSPEC, SOCK_STREAM, 1, 0) <= 0)
        return error_set(
            error, "systemd's %s socket is no TCP listener; use ListenStream=PORT and Accept=no",
            name);
    int on = 1;
    ioctl(fd, FIONBIO, &on);
    *slot = fd;
    return true;
}

bool systemd_take_sockets(PassedSockets *sockets, Error *error)
{
    *sockets = (PassedSockets){.telnet = -1, .ssh = -1, .http = -1, .metrics = -1};
    char **names = nullptr;
    int count = sd_listen_fds_with_names(true, &names);
    bool ok = count >= 0 || error_set(error, "cannot take systemd's sockets: %s", strerror(-count));
    for (int i = 0; i < count; i++) {
        ok = ok && take_socket(sockets, SD_LISTEN_FDS_START + i, names[i], error);
        free(names[i]);
    }
    free(names);
    return ok;
}

void systemd_notify(const char *state)
{
    sd_notify(false, state);
}

static void feed_watchdog(uv_timer_t *)
{
    systemd_notify("WATCHDOG=1");
}

void systemd_start_watchdog(uv_timer_t *timer)
{
    uint64_t period = 0;
    if (sd_watchdog_enabled(false, &period) > 0)
        uv_timer_start(timer, feed_watchdog, 0,
                       period / MILLISECOND / FEEDS_PER_WATCHDOG_PERIOD + 1);
}

#else

bool systemd_take_sockets(PassedSockets *sockets, Error *)
{
    *sockets = (PassedSockets){.telnet = -1, .ssh = -1, .http = -1, .metrics = -1};
    return true;
}

void systemd_notify(const char *)
{
}

void systemd_start_watchdog(uv_timer_t *)
{
}

#endif
