/* A connection's bytes as they are: the layer under telnet, and the way to say a last line. The
 * loop's thread only. */
#pragma once

#include "server/net/connection.h"

enum { PLAIN_READ_SIZE = 1024 };

/* Reads once, and charges the input budget. Returns the count, which may be 0. */
size_t plain_read(Connection *connection, uint8_t bytes[static PLAIN_READ_SIZE]);

size_t plain_send(Connection *connection, const uint8_t *bytes, size_t count);

/* The same, but later bytes will not share a packet with these. */
size_t plain_send_apart(Connection *connection, const uint8_t *bytes, size_t count);

void plain_finish(Connection *connection);

/* An `exchange` for a peer that has nothing to say. */
void plain_discard(Connection *connection, bool readable);

/* The fields of a Protocol that sends what it is given, and discards what it reads. */
#define PLAIN_FIELDS .exchange = plain_discard, .send = plain_send, .finish = plain_finish

extern const Protocol PLAIN_PROTOCOL;
