/* Addresses to listen on: their text form, and their sockets. Any thread. */
#pragma once

#include "common/base/error.h"
#include "server/base/settings.h"

typedef struct {
    char text[56];
} EndpointText;

/* Takes ADDR:PORT, [IPV6]:PORT, localhost:PORT, :PORT (every IPv4 and IPv6 address) or off. */
bool endpoint_parse(Endpoint *endpoint, const char *text, Error *error);

/* Text that endpoint_parse takes back. */
EndpointText endpoint_format(const Endpoint *endpoint);

/* The address alone, with mapped IPv4 as IPv4. "-" if it is not an internet address. */
void endpoint_format_address(const Endpoint *endpoint, char *text, size_t capacity);

/* Whatever their ports, and with mapped IPv4 as IPv4. */
bool endpoint_same_address(const Endpoint *one, const Endpoint *other);

/* Whether only this machine has the address. */
bool endpoint_is_loopback(const Endpoint *endpoint);

/* Returns a non-blocking socket that listens, or -1. On a host without IPv6, the IPv6 wildcard
 * listens on IPv4 alone. `setting` is the endpoint's name, for the error. */
int endpoint_listen(const Endpoint *endpoint, const char *setting, Error *error);

/* Fails as endpoint_listen would, but never listens. A port that is in use passes, since the server
 * that is to be replaced may have it. */
bool endpoint_check(const Endpoint *endpoint, const char *setting, Error *error);

/* Whether only one of the two could listen. */
bool endpoint_clashes(const Endpoint *one, const Endpoint *other);

/* Where a socket is bound. AF_UNSPEC if `fd` is no socket. */
Endpoint endpoint_of_socket(int fd);
