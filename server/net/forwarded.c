#include "server/net/forwarded.h"

#include <arpa/inet.h>
#include <string.h>

#include "common/base/text.h"
#include "server/net/endpoint.h"

/* Takes an address, alone or with a port as some balancers write it. */
static bool parse_hop(Endpoint *hop, const char *text)
{
    struct sockaddr_in four = {.sin_family = AF_INET};
    struct sockaddr_in6 six = {.sin6_family = AF_INET6};
    *hop = (Endpoint){};
    if (inet_pton(AF_INET, text, &four.sin_addr) == 1) return memcpy(hop, &four, sizeof four);
    if (inet_pton(AF_INET6, text, &six.sin6_addr) == 1) return memcpy(hop, &six, sizeof six);
    Error ignored;
    return strspn(text, "[0123456789") && endpoint_parse(hop, text, &ignored);
}

static bool is_separator(char letter)
{
    return letter == ',' || letter == ' ' || letter == '\t';
}

Endpoint forwarded_visitor(const Networks *proxies, const Endpoint *peer, const char *header)
{
    Endpoint visitor = *peer;
    for (const char *start = header + strlen(header); networks_contain(proxies, &visitor);) {
        while (start > header && is_separator(start[-1])) start--;
        const char *end = start;
        while (start > header && !is_separator(start[-1])) start--;
        char text[sizeof(EndpointText) + 1]; /* so that one that is cut short is no address */
        text_copy_printable(text, sizeof text, start, (size_t)(end - start));
        Endpoint hop;
        if (!parse_hop(&hop, text)) break;
        visitor = hop;
    }
    return visitor;
}
