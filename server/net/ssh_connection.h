/* A connection that speaks SSH, through libssh, and never blocks. The loop's thread only. */
#pragma once

#include "server/net/connection.h"
#include "server/net/ssh_door.h"

/* Takes the socket, unless it returns false for want of memory or of a second descriptor. The door
 * must outlive the connection. */
bool ssh_connection_accept(SshDoor *door, Crowd *crowd, const Arrival *arrival);

/* For a connection that is refused in place of being accepted. */
extern const Protocol SSH_UNGREETED;
