/* Tells the operator where the server listens and how to visit it, in the log. Any thread. */
#pragma once

#include "server/base/settings.h"

/* The endpoints are the real ones; any may be off. */
void announce_doors(const Endpoint *telnet, const Endpoint *ssh, const Endpoint *http,
                    const Endpoint *metrics);
