/* Finds the visitor behind an operator's HTTP proxies. Any thread. */
#pragma once

#include "server/base/settings.h"

/* Each proxy appends its own peer to X-Forwarded-For, so `header` is read from the right for as
 * long as the last hop is among `proxies`. An entry that is no address ends the search at the
 * proxy that wrote it. */
Endpoint forwarded_visitor(const Networks *proxies, const Endpoint *peer, const char *header);
