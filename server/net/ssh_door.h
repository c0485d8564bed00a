/* What all SSH connections share: the host key, the algorithms, and the places for compressed
 * sessions. The loop's thread only. */
#pragma once

#include <libssh/server.h>

#include "common/base/buffer.h"
#include "common/base/error.h"
#include "server/base/settings.h"

typedef struct {
    ssh_bind bind;
    uint64_t rekey_bytes; /* the server renews a session's keys after this; 0 is as ciphers need */
    int compressed;       /* connections that have zlib, or may yet choose it */
} SshDoor;

bool ssh_door_open(SshDoor *door, const Settings *settings, Error *error);

/* Also takes a zeroed door. */
void ssh_door_close(SshDoor *door);

/* Appends all that a client needs to show `line` and leave, with no key exchange. */
void ssh_door_farewell(Buffer *bytes, const char *line);
