/* Refuses a channel whose client asks for tiny packets. One write to such a channel can spin in
 * libssh for seconds, or cost dozens of times the bytes. The loop's thread only. */
#pragma once

#include <libssh/libssh.h>

/* Also false if this libssh keeps the size where the guard cannot find it, which is logged. */
bool ssh_packet_guard_passes(ssh_channel channel);
