/* Output for a client such as curl, which may be stopped at any moment and cannot then be sent
 * anything. It is cut into pieces, and a shell can carry on after any of them. Any thread. */
#pragma once

#include "common/base/buffer.h"

/* Plain pens, and a newline that makes curl, which buffers by lines, pass the piece on. The cursor
 * ends on the last row but one: nothing scrolls, and the prompt comes under the picture. */
#define PIECE_END "\033[0m\033[9999H\033[2A\n"

enum {
    PIECE_MAX = 1200,         /* bytes; a TCP packet holds that on any IPv6 path */
    PIECES_TOTAL_MAX = 65536, /* bytes; more stays whole, since each piece costs a system call */
};

/* Appends output that draws the same. `bytes` has whole characters and sequences. If the client
 * `lags`, a stop would most likely fall inside a frame, so no synchronized update is begun: some
 * terminals would wait for its end for ever. */
void pieces_cut(Buffer *out, const uint8_t *bytes, size_t count, bool lags);

/* The size of the first piece in that output, or `count` if it does not start with one. */
size_t pieces_first(const uint8_t *bytes, size_t count);
