/* What a refused visitor and the operator are told. The loop's thread only. */
#pragma once

#include "server/net/transport.h"

/* One line for the visitor, without its end. `cause` is nullptr where the refusal says it all. A
 * visitor is told only the cause of a REFUSED_PROTOCOL; others are for the log. */
const char *refusal_line(Refusal refusal, const char *cause);

/* Counts and logs it. */
void refusal_record(Counters *counters, const Visit *visit, Refusal refusal, const char *cause);
