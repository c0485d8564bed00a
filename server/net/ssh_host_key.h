/* The key that visitors know the server by. It touches the disk, so call it only at start-up. */
#pragma once

#include <libssh/libssh.h>

#include "common/base/error.h"
#include "server/base/settings.h"

/* Loads the ed25519 key that `host-key` names, or else the one in the state folder, which is made
 * if there is no such file. Logs its fingerprint. The caller frees the key. */
ssh_key ssh_host_key_load(const Settings *settings, Error *error);

/* Makes and logs nothing, and fails for a key that ssh_host_key_load would refuse. */
bool ssh_host_key_check(const Settings *settings, Error *error);
