/* The web door's routes, which docs/web.md lists. The loop's thread only. */
#pragma once

#include "server/net/http_connection.h"

HttpSite web_door_site(void);
