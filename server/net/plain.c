#include "server/net/plain.h"

#include <errno.h>

size_t plain_read(Connection *connection, uint8_t bytes[static PLAIN_READ_SIZE])
{
    ssize_t count = recv(connection->fd, bytes, PLAIN_READ_SIZE, 0);
    if (count == 0) connection->input_ended = true;
    if (count < 0 && errno != EAGAIN) connection->failure = "hung up";
    if (count <= 0) return 0;
    connection_charge(connection, (size_t)count, (size_t)count);
    return (size_t)count;
}

static size_t send_with(Connection *connection, const uint8_t *bytes, size_t count, int flags)
{
    ssize_t sent = send(connection->fd, bytes, count, MSG_NOSIGNAL | flags);
    if (sent < 0 && errno != EAGAIN) connection->failure = "hung up";
    connection->backlog = sent == (ssize_t)count ? BACKLOG_NONE : BACKLOG_SOCKET;
    return (size_t)MAX(sent, 0);
}

size_t plain_send(Connection *connection, const uint8_t *bytes, size_t count)
{
    return send_with(connection, bytes, count, 0);
}

size_t plain_send_apart(Connection *connection, const uint8_t *bytes, size_t count)
{
    return send_with(connection, bytes, count, MSG_EOR);
}

void plain_finish(Connection *connection)
{
    shutdown(connection->fd, SHUT_WR);
}

void plain_discard(Connection *connection, bool readable)
{
    uint8_t bytes[PLAIN_READ_SIZE];
    if (readable) plain_read(connection, bytes);
}

const Protocol PLAIN_PROTOCOL = {PLAIN_FIELDS};
