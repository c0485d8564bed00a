/* What a refused visitor and the operator are told. The loop's thread only. */
#pragma once

#include "server/net/transport.h"

/* One line for the visitor, without its end. */
const char *refusal_line(Refusal refusal);

/* Counts and logs it. `cause` is NULL where the refusal says it all. */
void refusal_record(Counters *counters, const Visit *visit, Refusal refusal, const char *cause);
