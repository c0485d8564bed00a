/* The key that visitors know the server by. It touches the disk, so call it only at start-up. */
#pragma once

#include <libssh/libssh.h>

#include "common/base/error.h"

/* Loads the ed25519 key in the state folder, and makes one only if there is no such file. Logs its
 * fingerprint. The caller frees the key. */
ssh_key ssh_host_key_load(const char *state_dir, Error *error);
