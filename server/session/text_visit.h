/* Visits that get a page of plain text and no session. Each of these takes over the transport and
 * closes it. The loop's thread only. */
#pragma once

#include "server/base/exit_status.h"
#include "server/net/transport.h"
#include "server/session/desk.h"

void text_visit_help(Transport *transport, const Visit *visit);
void text_visit_scores(Transport *transport, const Visit *visit, Desk *desk, const char *game);
void text_visit_refuse(Transport *transport, const Visit *visit, const char *reason,
                       ExitStatus status);
