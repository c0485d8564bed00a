/* One visitor's time in front of the scenes, from taking over their screen to giving it back. A
 * session frees itself once it has ended. The loop's thread only. */
#pragma once

#include "server/net/transport.h"
#include "server/session/route.h"
#include "server/session/venue.h"

/* Takes over the transport, unless memory has run out. */
bool session_start(Venue *venue, Transport *transport, const Visit *visit, const Route *route);

/* Lets every session see whether its world is there. */
void sessions_wake(Venue *venue);

/* Ends every session with a goodbye. */
void sessions_stop(Venue *venue);
