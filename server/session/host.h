/* Runs every session, and owns what they share: workers, worlds and records. The loop's thread. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "server/base/settings.h"
#include "server/net/transport.h"

typedef struct Host Host;

/* The settings and counters must outlive the host. */
Host *host_create(uv_loop_t *loop, const Settings *settings, Counters *counters, Error *error);

/* A visit's `command` is "SCENE [SEED]", "scores" or "help". */
Lobby host_lobby(Host *host);

/* Gets ready for visitors from the network. They are told of the advertised SSH port, or else of
 * `ssh_port` unless it is nullptr. */
void host_expect_visitors(Host *host, const char *ssh_port);

/* Sets the counters' `draining`. Each visitor is told, and gets a goodbye once their game is over.
 * `stops_at` is when the caller will stop the rest. */
void host_drain(Host *host, uint64_t stops_at);

/* Whether every visitor has left; and whether, besides, every score is in the store. */
bool host_is_empty(const Host *host);
bool host_is_drained(const Host *host);

/* Says goodbye to every visitor. The host keeps the loop running only while it has work. */
void host_stop(Host *host);

/* For a process that ends without letting the loop run dry: keeps the scores not yet saved. */
void host_abandon(Host *host);

/* Call it once the loop has run dry, and then run the loop again to close the host's handles. */
void host_destroy(Host *host);
