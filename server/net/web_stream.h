/* A visit as one endless HTTP reply, for curl. The loop's thread only. */
#pragma once

#include "server/net/connection.h"

extern const Protocol WEB_STREAM_PROTOCOL;
