#include "server/net/ssh_packet_guard.h"

#include <stdint.h>
#include <string.h>

#include "server/base/log.h"

enum { SMALLEST_PACKET = 1024 }; /* real clients take 16384 or more */

/* libssh has no accessor for the size. Its private channel struct starts like this in 0.10 to 0.12.
 */
typedef struct {
    ssh_session session;
    uint32_t local_channel, local_window;
    int local_eof;
    uint32_t local_max_packet, remote_channel, remote_window;
    int remote_eof;
    uint32_t remote_max_packet;
} ChannelStart;

bool ssh_packet_guard_passes(ssh_channel channel)
{
    ChannelStart start;
    memcpy(&start, channel, sizeof start);
    if (start.session != ssh_channel_get_session(channel) ||
        start.remote_window != ssh_channel_window_size(channel)) {
        log_event(LOG_LEVEL_ERROR, "cannot serve SSH safely: libssh %s has an unknown layout",
                  ssh_version(0));
        return false;
    }
    return start.remote_max_packet >= SMALLEST_PACKET;
}
