#include <string.h>

#include "common/base/numbers.h"
#include "server/net/endpoint.h"
#include "server/net/proxy_header.h"
#include "tests/support/unit.h"

#define BINARY "\r\n\r\n\0\r\nQUIT\n"
#define FOUR "\xC0\x00\x02\x07\xC0\x00\x02\x01\x30\x39\x00\x17" /* from 192.0.2.7 */
#define ZEROS "\0\0\0\0\0\0\0\0\0\0"
#define SIX_TO "\x20\x01\x0D\xB8" ZEROS "\0\1\x30\x39\x00\x17"
#define LONGEST "ffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff"
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

typedef struct {
    const uint8_t *bytes;
    size_t size;
    const char *source;
} Case;

static ProxyHeader read_in_pieces(const uint8_t *bytes, size_t size, size_t piece, size_t *taken)
{
    ProxyHeader header = {};
    *taken = 0;
    for (size_t at = 0; at < size; at += piece)
        *taken += proxy_header_feed(&header, bytes + at, MIN(piece, size - at));
    return header;
}

static void assert_all_are_read(const Case *cases, size_t count)
{
    static const char VISITORS_BYTES[] = "\r\nPROXY UNKNOWN\r\n";
    for (const Case *each = cases; each < cases + count; each++) {
        uint8_t wire[512];
        memcpy(wire, each->bytes, each->size);
        memcpy(wire + each->size, VISITORS_BYTES, sizeof VISITORS_BYTES);
        size_t size = each->size + sizeof VISITORS_BYTES, taken;
        for (size_t piece = 1; piece <= size; piece++) {
            ProxyHeader header = read_in_pieces(wire, size, piece, &taken);
            char source[INET6_ADDRSTRLEN];
            endpoint_format_address(&header.source, source, sizeof source);
            assert_int_equal(header.state, PROXY_COMPLETE);
            assert_int_equal(taken, each->size);
            assert_string_equal(source, each->source);
        }
    }
}

static void assert_all_end_as(const Case *cases, size_t count, ProxyState state)
{
    size_t taken;
    for (size_t i = 0; i < count; i++)
        if (read_in_pieces(cases[i].bytes, cases[i].size, 1, &taken).state != state)
            fail_msg("case %zu", i);
}

static void text_headers_are_read_to_their_end_and_no_further(void **)
{
    const Case cases[] = {
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 65535 0\r\n"), "192.0.2.7"},
        {BYTES("PROXY TCP6 2001:DB8::7 ::1 1 23\r\n"), "2001:db8::7"},
        {BYTES("PROXY TCP6 ::ffff:192.0.2.7 ::ffff:192.0.2.1 1 23\r\n"), "192.0.2.7"},
        {BYTES("PROXY TCP6 " LONGEST " " LONGEST " 65535 65535\r\n"), LONGEST},
        {BYTES("PROXY UNKNOWN\r\n"), "-"},
        {BYTES("PROXY UNKNOWN any\n\0thing\r\r\n"), "-"},
        {BYTES("PROXY UNKNOWN " LONGEST " " LONGEST " 65535 65535\r\n"), "-"},
    };
    assert_all_are_read(cases, COUNT_OF(cases));
}

static void binary_headers_are_read_to_their_end_and_no_further(void **)
{
    const Case cases[] = {
        {BYTES(BINARY "\x21\x11\0\x0C" FOUR), "192.0.2.7"},
        {BYTES(BINARY "\x21\x11\0\x11" FOUR "\x01\0\2h2"), "192.0.2.7"}, /* with a TLV */
        {BYTES(BINARY "\x21\x21\0\x24\x20\x01\x0D\xB8" ZEROS "\0\7" SIX_TO), "2001:db8::7"},
        {BYTES(BINARY "\x21\x21\0\x24" ZEROS "\xFF\xFF\xC0\x00\x02\x07" SIX_TO), "192.0.2.7"},
        {BYTES(BINARY "\x20\0\0\0"), "-"},
        {BYTES(BINARY "\x20\x11\0\x0C" FOUR), "-"}, /* LOCAL's addresses are ignored, */
        {BYTES(BINARY "\x20\xFF\0\0"), "-"},        /* and so is its family */
        {BYTES(BINARY "\x21\0\0\0"), "-"},
        {BYTES(BINARY "\x21\x12\0\x0C" FOUR), "-"}, /* UDP */
    };
    assert_all_are_read(cases, COUNT_OF(cases));
}

static void the_longest_binary_header_is_skipped(void **)
{
    static const uint8_t WIRE[UINT16_MAX + 100] = BINARY "\x21\x11\xFF\xFF" FOUR;
    size_t taken;
    ProxyHeader header = read_in_pieces(WIRE, sizeof WIRE, 1000, &taken);
    assert_int_equal(header.state, PROXY_COMPLETE);
    assert_int_equal(header.source.ss_family, AF_INET);
    assert_int_equal(taken, 16 + UINT16_MAX);
}

static void what_the_specification_forbids_is_malformed(void **)
{
    const Case cases[] = {
        {BYTES("PROXY \r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 1\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 1 2 \r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 1 2\0 3\r\n"), nullptr},
        {BYTES("PROXY TCP4  192.0.2.7 192.0.2.1 1 2\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.07 192.0.2.1 1 2\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.256 1 2\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 01 2\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 +1 2\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 1 65536\r\n"), nullptr},
        {BYTES("PROXY TCP4 192.0.2.7 192.0.2.1 1 2\n\r\n"), nullptr},
        {BYTES("PROXY TCP4 ::1 ::1 1 2\r\n"), nullptr},
        {BYTES("PROXY TCP6 192.0.2.7 192.0.2.1 1 2\r\n"), nullptr},
        {BYTES("PROXY UDP6 ::1 ::1 1 2\r\n"), nullptr},
        {BYTES("PROXY UNKNOWN " LONGEST " " LONGEST " 65535 655350\r\n"), nullptr},
        {BYTES(BINARY "\x11\x11\0\x0C" FOUR), nullptr},
        {BYTES(BINARY "\x22\x11\0\x0C" FOUR), nullptr},
        {BYTES(BINARY "\x21\x41\0\x0C" FOUR), nullptr},
        {BYTES(BINARY "\x21\x13\0\x0C" FOUR), nullptr},
        {BYTES(BINARY "\x21\x11\0\x0B" FOUR), nullptr},
        {BYTES(BINARY "\x21\x21\0\x0C" FOUR), nullptr},
        {BYTES(BINARY "\x21\x31\0\x0C" FOUR), nullptr},
    };
    assert_all_end_as(cases, COUNT_OF(cases), PROXY_MALFORMED);
}

static void other_protocols_are_told_from_their_first_bytes(void **)
{
    const Case cases[] = {{BYTES("S"), nullptr},    {BYTES("G"), nullptr},
                          {BYTES("PO"), nullptr},   {BYTES("\xFF"), nullptr},
                          {BYTES("\r\0"), nullptr}, {BYTES("PROXY\r"), nullptr}};
    assert_all_end_as(cases, COUNT_OF(cases), PROXY_ABSENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_headers_are_read_to_their_end_and_no_further),
        cmocka_unit_test(binary_headers_are_read_to_their_end_and_no_further),
        cmocka_unit_test(the_longest_binary_header_is_skipped),
        cmocka_unit_test(what_the_specification_forbids_is_malformed),
        cmocka_unit_test(other_protocols_are_told_from_their_first_bytes),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
