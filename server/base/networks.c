#include "server/base/networks.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SEPARATORS ", \t\r\n"

enum { IPV6_BITS = 128, MAPPED_PREFIX_BITS = 96, ENTRY_MAX = INET6_ADDRSTRLEN + sizeof "/128" };

static struct in6_addr mapped(struct in_addr four)
{
    struct in6_addr six = {};
    six.s6_addr32[2] = htonl(UINT16_MAX);
    six.s6_addr32[3] = four.s_addr;
    return six;
}

static struct in6_addr masked(struct in6_addr address, int prefix_bits)
{
    for (int bit = prefix_bits; bit < IPV6_BITS; bit++)
        address.s6_addr[bit / 8] &= (uint8_t)~(0x80U >> bit % 8);
    return address;
}

static bool parse_network(Network *network, const char *text, int length, Error *error)
{
    char entry[ENTRY_MAX];
    bool fits = snprintf(entry, sizeof entry, "%.*s", length, text) < ENTRY_MAX;
    char *prefix = entry;
    strsep(&prefix, "/");

    struct in_addr four;
    bool is_four = inet_pton(AF_INET, entry, &four) == 1;
    if (is_four) network->address = mapped(four);
    if (!fits || (!is_four && inet_pton(AF_INET6, entry, &network->address) != 1))
        return error_set(error,
                         "'%.*s' is not an address or range such as 10.0.0.7, 10.0.0.0/24 or "
                         "fd00::/8; give no name, port or brackets",
                         fits ? length : ENTRY_MAX, text);

    int most = is_four ? IPV6_BITS - MAPPED_PREFIX_BITS : IPV6_BITS;
    unsigned long bits = prefix ? strtoul(prefix, nullptr, 10) : (unsigned long)most;
    if (bits > (unsigned long)most ||
        (prefix && (!*prefix || prefix[strspn(prefix, "0123456789")])))
        return error_set(error, "'%.*s' needs a prefix length from 0 to %d", length, text, most);
    network->prefix_bits = IPV6_BITS - most + (int)bits;
    network->address = masked(network->address, network->prefix_bits);
    return true;
}

bool networks_parse(Networks *networks, const char *text, Error *error)
{
    Networks parsed = {};
    const char *rest = strcasecmp(text, "none") == 0 ? "" : text;
    while (*(rest += strspn(rest, SEPARATORS))) {
        if (parsed.count == NETWORKS_MAX)
            return error_set(error, "there are more than %d entries; use ranges", NETWORKS_MAX);
        size_t length = strcspn(rest, SEPARATORS);
        if (!parse_network(&parsed.each[parsed.count++], rest, (int)length, error)) return false;
        rest += length;
    }
    *networks = parsed;
    return true;
}

NetworksText networks_format(const Networks *networks)
{
    NetworksText formatted = {"none"};
    size_t used = 0;
    for (int i = 0; i < networks->count; i++) {
        const Network *network = &networks->each[i];
        bool is_four = IN6_IS_ADDR_V4MAPPED(&network->address);
        char name[INET6_ADDRSTRLEN];
        inet_ntop(is_four ? AF_INET : AF_INET6, &network->address.s6_addr32[is_four ? 3 : 0], name,
                  sizeof name);
        used += (size_t)snprintf(formatted.text + used, sizeof formatted.text - used, "%s%s/%d",
                                 i ? ", " : "", name,
                                 network->prefix_bits - (is_four ? MAPPED_PREFIX_BITS : 0));
    }
    return formatted;
}

bool networks_contain(const Networks *networks, const struct sockaddr_storage *peer)
{
    if (peer->ss_family != AF_INET && peer->ss_family != AF_INET6) return false;
    struct sockaddr_in four;
    struct sockaddr_in6 six;
    memcpy(&four, peer, sizeof four);
    memcpy(&six, peer, sizeof six);
    struct in6_addr address = peer->ss_family == AF_INET ? mapped(four.sin_addr) : six.sin6_addr;
    for (int i = 0; i < networks->count; i++) {
        const Network *network = &networks->each[i];
        /* So that an IPv6 range such as ::/0 trusts no IPv4 peer. */
        if (IN6_IS_ADDR_V4MAPPED(&address) != IN6_IS_ADDR_V4MAPPED(&network->address)) continue;
        struct in6_addr start = masked(address, network->prefix_bits);
        if (memcmp(&start, &network->address, sizeof start) == 0) return true;
    }
    return false;
}
