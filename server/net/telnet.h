/* A connection that speaks telnet, or nothing at all, as nc does. The loop's thread only. */
#pragma once

#include "server/net/connection.h"

/* Takes the socket, unless it returns false for want of memory. */
bool telnet_accept(Crowd *crowd, const Arrival *arrival);

/* For a connection that is refused in place of being accepted. */
extern const Protocol TELNET_UNGREETED;
