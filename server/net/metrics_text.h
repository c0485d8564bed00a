/* The server's figures in Prometheus's text format. The thread that owns the counters. */
#pragma once

#include "common/base/buffer.h"
#include "server/base/counters.h"

#define METRICS_CONTENT_TYPE "text/plain; version=0.0.4; charset=utf-8"

void metrics_write_counters(const Counters *counters, Buffer *out);

/* Memory, descriptors and CPU, under the names that Prometheus's own clients use. */
void metrics_write_process(Buffer *out);
