/* Any bytes from a balancer, bare and after each signature. Splitting them must change nothing, and
 * a whole header must need every byte that it took. The same bytes as a list of networks must read
 * back as they print. */
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "server/net/proxy_header.h"

static void check(bool holds)
{
    if (!holds) abort();
}

static void check_header(const char *opening, size_t length, const uint8_t *data, size_t size)
{
    ProxyHeader opened = {};
    check(proxy_header_feed(&opened, (const uint8_t *)opening, length) == length);
    ProxyHeader whole = opened, split = opened;
    size_t taken = proxy_header_feed(&whole, data, size);
    check(taken == size || (taken < size && whole.state != PROXY_INCOMPLETE));
    for (size_t at = 0; at < size; at++) {
        check((split.state == PROXY_INCOMPLETE) == (at < taken));
        check(proxy_header_feed(&split, data + at, 1) == (at < taken));
    }
    check(whole.state == split.state && whole.source.ss_family == split.source.ss_family);
    check(whole.state == PROXY_COMPLETE || whole.source.ss_family == AF_UNSPEC);
    check(whole.start[0] != 'P' || whole.size <= PROXY_LINE_MAX);
}

static void check_networks(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    Networks first, second;
    Error error;
    if (networks_parse(&first, text, &error)) {
        check(networks_parse(&second, networks_format(&first).text, &error));
        check(first.count == second.count);
        check(memcmp(first.each, second.each, first.count * sizeof(Network)) == 0);
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const OPENINGS[] = {"", "PROXY ", "PROXY TCP4 1.2.3.4 5.6.7.8",
                                           "PROXY TCP6 ::"};
    static const char BINARY[] = "\r\n\r\n\0\r\nQUIT\n";
    for (size_t i = 0; i < COUNT_OF(OPENINGS); i++)
        check_header(OPENINGS[i], strlen(OPENINGS[i]), data, size);
    check_header(BINARY, sizeof BINARY - 1, data, size);
    check_networks(data, size);
    return 0;
}
