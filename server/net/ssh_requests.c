#include "server/net/ssh_requests.h"

#include <string.h>

#include "common/base/text.h"
#include "server/net/ssh_packet_guard.h"

#define USER_WITH_KEY "me"

enum { SIGN_IN_ATTEMPTS_MAX = 10 }; /* any key is taken, so real clients need three */
enum { GRANTED = 0, DENIED = 1 };

static bool count_attempt(SshRequests *requests, const char *user)
{
    Visit *visit = &requests->connection->visit;
    text_copy_printable(visit->user, sizeof visit->user, user, strlen(user));
    if (++requests->sign_in_attempts > SIGN_IN_ATTEMPTS_MAX)
        requests->connection->violation = SSH_TOO_MANY_ATTEMPTS;
    return !requests->connection->violation;
}

static int verdict(SshRequests *requests, bool welcome)
{
    requests->welcomed = welcome;
    return welcome ? SSH_AUTH_SUCCESS : SSH_AUTH_DENIED;
}

/* Clients try this method first, so nobody else is ever asked for a passphrase. */
static int on_no_credentials(ssh_session, const char *user, void *owner)
{
    return verdict(owner, count_attempt(owner, user) && strcmp(user, USER_WITH_KEY) != 0);
}

static bool sign_in(Visit *visit, ssh_key key)
{
    unsigned char *hash = nullptr;
    size_t size = 0;
    if (ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK)
        return false;
    memcpy(visit->player_key, hash, sizeof visit->player_key);
    ssh_clean_pubkey_hash(&hash);
    visit->signed_in = true;
    return true;
}

static int on_public_key(ssh_session, const char *user, ssh_key key, char signature, void *owner)
{
    SshRequests *requests = owner;
    if (!count_attempt(requests, user)) return SSH_AUTH_DENIED;
    if (signature == SSH_PUBLICKEY_STATE_NONE) return SSH_AUTH_SUCCESS; /* go on and sign */
    if (signature != SSH_PUBLICKEY_STATE_VALID) return SSH_AUTH_DENIED;
    Visit *visit = &requests->connection->visit;
    return verdict(requests, strcmp(user, USER_WITH_KEY) != 0 || sign_in(visit, key));
}

/* Whatever has no callback of its own. Keyboard-interactive lets a keyless `me` in as a guest. */
static int on_other_message(ssh_session, ssh_message message, void *owner)
{
    if (ssh_message_type(message) != SSH_REQUEST_AUTH) return DENIED;
    const char *user = ssh_message_auth_user(message);
    if (!count_attempt(owner, user ? user : "") ||
        ssh_message_subtype(message) != SSH_AUTH_METHOD_INTERACTIVE)
        return DENIED;
    ((SshRequests *)owner)->welcomed = true;
    ssh_message_auth_reply_success(message, 0);
    return GRANTED;
}

static int on_resize(ssh_session, ssh_channel, int cols, int rows, int, int, void *owner)
{
    Connection *connection = ((SshRequests *)owner)->connection;
    /* They are unsigned on the wire. */
    connection->visit.cols = (int)MIN((uint32_t)cols, UINT16_MAX);
    connection->visit.rows = (int)MIN((uint32_t)rows, UINT16_MAX);
    connection->resized = true;
    return GRANTED;
}

static int on_variable(ssh_session, ssh_channel, const char *name, const char *value, void *owner)
{
    SshRequests *requests = owner;
    Connection *connection = requests->connection;
    if (connection->ready) return DENIED;
    bool known = variables_apply(&requests->variables, name, value, &connection->visit.hints);
    return known ? GRANTED : DENIED;
}

static int on_terminal(ssh_session session, ssh_channel channel, const char *term, int cols,
                       int rows, int width, int height, void *owner)
{
    if (on_variable(session, channel, "TERM", term, owner) == DENIED) return DENIED;
    Visit *visit = &((SshRequests *)owner)->connection->visit;
    visit->has_terminal = visit->hints.interactive = visit->hints.sends_resizes = true;
    return on_resize(session, channel, cols, rows, width, height, owner);
}

static int on_command(ssh_session, ssh_channel channel, const char *command, void *owner)
{
    Connection *connection = ((SshRequests *)owner)->connection;
    if (connection->ready) return DENIED;
    if (!ssh_packet_guard_passes(channel)) {
        connection->violation = "the channel's maximum packet size is too small";
        return DENIED;
    }
    Visit *visit = &connection->visit;
    text_copy_printable(visit->command, sizeof visit->command, command, strlen(command));
    connection->ready = true;
    return GRANTED;
}

static int on_shell(ssh_session session, ssh_channel channel, void *owner)
{
    return on_command(session, channel, "", owner);
}

/* libssh would keep whatever is not taken here, without limit. */
static int on_data(ssh_session, ssh_channel, void *bytes, uint32_t count, int is_stderr,
                   void *owner)
{
    SshRequests *requests = owner;
    requests->data_bytes += count;
    if (!is_stderr && requests->connection->ready)
        buffer_append(&requests->connection->input, bytes, count);
    return (int)count;
}

static void on_channel_closed(ssh_session, ssh_channel, void *owner)
{
    Connection *connection = ((SshRequests *)owner)->connection;
    /* After a goodbye the client still has to hang up, or it reports a broken connection. */
    if (!connection->finished) connection->failure = "hung up";
}

static ssh_channel on_channel(ssh_session session, void *owner)
{
    SshRequests *requests = owner;
    if (requests->channel) return nullptr;
    requests->channel = ssh_channel_new(session);
    if (!requests->channel ||
        ssh_set_channel_callbacks(requests->channel, &requests->channel_callbacks) != SSH_OK)
        requests->connection->failure = "out of memory";
    return requests->channel;
}

void ssh_requests_attach(SshRequests *requests, ssh_session session, Connection *connection)
{
    *requests = (SshRequests){
        .connection = connection,
        .server_callbacks = {.size = sizeof requests->server_callbacks,
                             .userdata = requests,
                             .auth_none_function = on_no_credentials,
                             .auth_pubkey_function = on_public_key,
                             .channel_open_request_session_function = on_channel},
        .channel_callbacks = {.size = sizeof requests->channel_callbacks,
                              .userdata = requests,
                              .channel_data_function = on_data,
                              .channel_close_function = on_channel_closed,
                              .channel_pty_request_function = on_terminal,
                              .channel_pty_window_change_function = on_resize,
                              .channel_env_request_function = on_variable,
                              .channel_shell_request_function = on_shell,
                              .channel_exec_request_function = on_command},
    };
    ssh_set_server_callbacks(session, &requests->server_callbacks);
    ssh_set_message_callback(session, on_other_message, requests);
    ssh_set_auth_methods(session, SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
}
