/* A slow link delivers whole packets, and curl passes on what it gets. So with one piece to a
 * packet, the terminal is fit for a shell whenever curl is waiting, which is when Ctrl-C comes. */
#include "server/net/web_stream.h"

#include "common/term/pieces.h"
#include "server/net/plain.h"

static void write_pieces(Connection *connection, const uint8_t *bytes, size_t count)
{
    Buffer pieces = {};
    pieces_cut(&pieces, bytes, count, connection->has_lagged);
    connection_send_buffer(connection, &pieces);
}

static size_t send_pieces(Connection *connection, const uint8_t *bytes, size_t count)
{
    size_t sent = 0;
    do sent += plain_send_apart(connection, bytes + sent, pieces_first(bytes + sent, count - sent));
    while (sent < count && connection->backlog == BACKLOG_NONE);
    return sent;
}

const Protocol WEB_STREAM_PROTOCOL = {
    .exchange = plain_discard, .send = send_pieces, .finish = plain_finish, .write = write_pieces};
