#include "server/net/ssh_door.h"

#include <arpa/inet.h>
#include <libssh/ssh2.h>
#include <string.h>

#include "server/net/ssh_host_key.h"

#define SOFTWARE "ttyscape"

/* A stranger can make the server run any of these, so each takes a millisecond at most. libssh
 * skips the names that it does not know. */
#define KEY_EXCHANGES "mlkem768x25519-sha256,curve25519-sha256,curve25519-sha256@libssh.org"
#define MACS "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com"

static bool configure(ssh_bind bind)
{
    return ssh_bind_options_set(bind, SSH_BIND_OPTIONS_PROCESS_CONFIG, &(bool){false}) == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_BANNER, SOFTWARE) == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_KEY_EXCHANGE, KEY_EXCHANGES) == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_HMAC_C_S, MACS) == SSH_OK &&
           ssh_bind_options_set(bind, SSH_BIND_OPTIONS_HMAC_S_C, MACS) == SSH_OK;
}

bool ssh_door_open(SshDoor *door, const Settings *settings, Error *error)
{
    ssh_key key = ssh_host_key_load(settings, error);
    if (!key) return false;
    door->bind = ssh_bind_new();
    if (door->bind && configure(door->bind) &&
        ssh_bind_options_set(door->bind, SSH_BIND_OPTIONS_IMPORT_KEY, key) == SSH_OK)
        return true;
    ssh_key_free(key);
    return error_set(error, "cannot set up SSH: %s",
                     door->bind ? ssh_get_error(door->bind) : "out of memory");
}

void ssh_door_close(SshDoor *door)
{
    ssh_bind_free(door->bind);
}

static void append_number(Buffer *bytes, size_t number)
{
    buffer_append(bytes, &(uint32_t){htonl((uint32_t)number)}, sizeof(uint32_t));
}

/* Clients hide any text before the version line, but show a DISCONNECT (RFC 4253, 6 and 11.1). */
void ssh_door_farewell(Buffer *bytes, const char *line)
{
    enum { BLOCK = 8, LEAST_PADDING = 4 };
    static const uint8_t ZEROS[BLOCK + LEAST_PADDING];
    size_t payload = 1 + 3 * sizeof(uint32_t) + strlen(line);
    size_t unpadded = sizeof(uint32_t) + 1 + payload + LEAST_PADDING;
    size_t padding = LEAST_PADDING + (BLOCK - unpadded % BLOCK) % BLOCK;

    buffer_append_text(bytes, "SSH-2.0-" SOFTWARE "\r\n");
    append_number(bytes, 1 + payload + padding);
    buffer_append(bytes, (uint8_t[]){(uint8_t)padding, SSH2_MSG_DISCONNECT}, 2);
    append_number(bytes, SSH2_DISCONNECT_TOO_MANY_CONNECTIONS);
    append_number(bytes, strlen(line));
    buffer_append_text(bytes, line);
    append_number(bytes, 0); /* no language tag */
    buffer_append(bytes, ZEROS, padding);
}
