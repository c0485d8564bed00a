/* A list of addresses and CIDR ranges, such as an operator's proxies. An IPv4 address and its
 * IPv6-mapped form are one address. A zeroed list is empty. Plain values; any thread. */
#pragma once

#include <netinet/in.h>

#include "common/base/error.h"

enum { NETWORKS_MAX = 64 };

typedef struct {
    struct in6_addr address; /* IPv4 is mapped; the bits past the prefix are 0 */
    int prefix_bits;         /* of all 128 */
} Network;

typedef struct {
    int count;
    Network each[NETWORKS_MAX];
} Networks;

typedef struct {
    char text[NETWORKS_MAX * (INET6_ADDRSTRLEN + sizeof "/128, ")];
} NetworksText;

/* Takes "10.0.0.0/8, ::1", with commas or spaces between, or "none". A failure changes nothing. */
bool networks_parse(Networks *networks, const char *text, Error *error);

/* Text that networks_parse takes back. */
NetworksText networks_format(const Networks *networks);

/* `peer` is an Endpoint. One that is no internet address is in no list. */
bool networks_contain(const Networks *networks, const struct sockaddr_storage *peer);
