/* Socket activation, readiness and the watchdog. Each call does nothing when systemd did not start
 * the program, or the build lacks libsystemd. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/error.h"

/* Sockets that already listen, or -1. */
typedef struct {
    int telnet, ssh, http, metrics;
} PassedSockets;

/* Tells the sockets apart by their FileDescriptorName. */
bool systemd_take_sockets(PassedSockets *sockets, Error *error);

/* A line of the sd_notify protocol, such as "READY=1". */
void systemd_notify(const char *state);

/* Feeds the watchdog from the loop, so that a stuck loop gets the service restarted. */
void systemd_start_watchdog(uv_timer_t *timer);
