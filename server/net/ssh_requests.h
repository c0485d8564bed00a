/* Answers what an SSH client asks for: signing in, one session channel, and its terminal. All else
 * is refused. The answers only record into the connection, as libssh cannot be re-entered. The
 * loop's thread only. */
#pragma once

#include <libssh/callbacks.h>
#include <libssh/server.h>

#include "server/net/connection.h"
#include "server/net/variables.h"

#define SSH_TOO_MANY_ATTEMPTS "too many attempts to sign in"

typedef struct {
    bool welcomed;       /* the client has signed in */
    ssh_channel channel; /* nullptr until the client opens it; the session owns it */
    size_t data_bytes;   /* received on the channel, in all */

    Connection *connection;
    int sign_in_attempts;
    Variables variables;
    struct ssh_server_callbacks_struct server_callbacks;
    struct ssh_channel_callbacks_struct channel_callbacks;
} SshRequests;

/* `requests` must outlive the session. */
void ssh_requests_attach(SshRequests *requests, ssh_session session, Connection *connection);
