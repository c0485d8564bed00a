/* Serves /metrics and /healthz over HTTP, and measures the loop's lag. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "server/base/counters.h"

typedef struct Metrics Metrics;

/* Takes over `fd`, a non-blocking socket that listens. The counters must outlive the result. */
Metrics *metrics_open(uv_loop_t *loop, int fd, Counters *counters, Error *error);

/* Stops listening and drops every connection. */
void metrics_close(Metrics *metrics);

/* Call it after metrics_close, once the loop has run dry. */
void metrics_destroy(Metrics *metrics);
