/* The terminal that the program runs in, as a transport, for `play`. The loop's thread only. */
#pragma once

#include <uv.h>

#include "common/base/error.h"
#include "server/net/transport.h"

/* Puts the terminal in raw mode until the transport ends, and describes it in `visit`. */
Transport *local_open(uv_loop_t *loop, Visit *visit, Error *error);
