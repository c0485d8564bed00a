/* Which sites' pages may open a WebSocket. A list is the text of the setting: origins such as
 * https://example.org with commas or spaces between, or "*" for all, or "none". Any thread. */
#pragma once

#include "common/base/error.h"

bool web_origins_check(const char *list, Error *error);

/* `origin` is the header's value. */
bool web_origins_contain(const char *list, const char *origin);

/* Whether `origin` is the site that a Host header names. The scheme is not compared, since a proxy
 * may have taken TLS off. */
bool web_origin_is_host(const char *origin, const char *host);

/* Whether a Host header is an address, or a name that no site can own, such as localhost. */
bool web_host_is_local(const char *host);
