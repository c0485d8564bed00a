/* `serve --check`: what would stop a start, as far as that shows without changing anything. The
 * main thread only. */
#pragma once

#include "common/base/error.h"
#include "server/base/settings.h"

/* Looks at the state folder, the addresses and the host key, in the order that a start does. */
bool preflight_check(const Settings *settings, Error *error);
