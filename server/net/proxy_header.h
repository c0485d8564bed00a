/* Reads the header of HAProxy's PROXY protocol, version 1 or 2, in pieces of any size. No I/O, and
 * the memory is fixed. Any thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "server/base/settings.h"

typedef enum {
    PROXY_INCOMPLETE,
    PROXY_COMPLETE,
    PROXY_ABSENT, /* the bytes are something else */
    PROXY_MALFORMED,
} ProxyState;

enum { PROXY_LINE_MAX = 107 }; /* of version 1, and more than version 2 needs for its addresses */

/* It starts zeroed. */
typedef struct {
    ProxyState state;
    Endpoint source; /* once complete; AF_UNSPEC if it names no TCP client, as in a health check */

    size_t size;
    uint8_t start[PROXY_LINE_MAX + 1];
} ProxyHeader;

/* Returns how many of the bytes it took: all of them while the header stays incomplete, and never
 * one past its end. */
size_t proxy_header_feed(ProxyHeader *header, const uint8_t *bytes, size_t count);
