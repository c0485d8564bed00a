#include "common/term/pieces.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/term/encoder.h"

/* The terminal keeps the cursor's place and the pens from one piece to the next. */
#define SAVE "\0337"
#define RESTORE "\0338"

enum {
    BODY_MAX = PIECE_MAX - (sizeof RESTORE SAVE PIECE_END - 1),
    SEQUENCE_MAX = 64, /* bytes; the longest sets two true colours */
};

/* The last place up to BODY_MAX that is inside no sequence or character. */
static size_t find_cut(const uint8_t *bytes)
{
    size_t at = BODY_MAX;
    for (; at > BODY_MAX - SEQUENCE_MAX; at--)
        if (bytes[at] == '\033') return at;
    at = BODY_MAX;
    while ((bytes[at] & 0xC0) == 0x80) at--;
    return at;
}

static void append(Buffer *out, const uint8_t *bytes, size_t count, bool lags)
{
    const size_t length = strlen(FRAME_BEGIN);
    const uint8_t *found = lags ? memmem(bytes, count, FRAME_BEGIN, length) : nullptr;
    size_t before = found ? (size_t)(found - bytes) : count;
    buffer_append(out, bytes, before);
    if (found) buffer_append(out, found + length, count - before - length);
}

void pieces_cut(Buffer *out, const uint8_t *bytes, size_t count, bool lags)
{
    while (count > BODY_MAX && count <= PIECES_TOTAL_MAX) {
        size_t size = find_cut(bytes);
        append(out, bytes, size, lags);
        buffer_append_text(out, SAVE PIECE_END RESTORE);
        bytes += size;
        count -= size;
    }
    append(out, bytes, count, lags);
}

size_t pieces_first(const uint8_t *bytes, size_t count)
{
    const uint8_t *end = memmem(bytes, MIN(count, PIECE_MAX), PIECE_END, strlen(PIECE_END));
    return end ? (size_t)(end - bytes) + strlen(PIECE_END) : count;
}
