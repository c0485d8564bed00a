/* Any bytes from a telnet client. Splitting them must change nothing, replies must stay in
 * proportion, and afterwards a key must still get through. */
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "server/net/telnet_parser.h"

enum { OWN_REQUESTS_SIZE = 21 }; /* the greeting, and asking for the terminal type */

typedef struct {
    TelnetParser parser;
    Buffer keys, replies;
} Outcome;

static void check(bool holds)
{
    if (!holds) abort();
}

static void feed(Outcome *outcome, const void *bytes, size_t count)
{
    Buffer *keys = &outcome->keys;
    uint8_t *end = memcpy(buffer_reserve(keys, count), bytes, count);
    keys->size += telnet_parser_feed(&outcome->parser, end, count, &outcome->replies);
}

static Outcome parse(const uint8_t *data, size_t size, size_t piece)
{
    Outcome outcome = {};
    telnet_parser_start(&outcome.parser, &outcome.replies);
    for (size_t at = 0; at < size; at += piece) feed(&outcome, data + at, MIN(piece, size - at));
    check(outcome.replies.size <= size + OWN_REQUESTS_SIZE);

    static const char RECOVERY[] = "xx\377\360q";
    feed(&outcome, RECOVERY, strlen(RECOVERY));
    check(outcome.keys.size > 0 && outcome.keys.bytes[outcome.keys.size - 1] == 'q');
    return outcome;
}

static void check_same_and_free(Buffer *one, Buffer *other)
{
    check(one->size == other->size && memcmp(one->bytes, other->bytes, one->size) == 0);
    buffer_free(one);
    buffer_free(other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Outcome whole = parse(data, size, size), split = parse(data, size, 1);
    const TelnetParser *parser = &whole.parser;
    check(parser->cols == split.parser.cols && parser->rows == split.parser.rows);
    check(parser->cols == (uint16_t)parser->cols && parser->rows == (uint16_t)parser->rows);
    check(strcmp(parser->hints.term, split.parser.hints.term) == 0);
    for (const char *letter = parser->hints.term; *letter; letter++)
        check(text_is_printable((unsigned char)*letter));
    check_same_and_free(&whole.keys, &split.keys);
    check_same_and_free(&whole.replies, &split.replies);
    return 0;
}
