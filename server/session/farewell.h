/* Why a session ends, and what the visitor and the log are told of it. */
#pragma once

#include "common/base/buffer.h"
#include "server/base/exit_status.h"
#include "server/session/booking.h"

typedef enum {
    ENDING_NONE,
    ENDING_LEFT,
    ENDING_GONE,
    ENDING_IDLE,
    ENDING_TIME_UP, /* for a stream, which has no keys */
    ENDING_STALLED,
    ENDING_SHUTDOWN,
    ENDING_NO_MEMORY,
} Ending;

/* Appends one line for the visitor's restored screen. `last` is the scene that was on, or none. */
void farewell_print(Buffer *out, Ending ending, const Booking *last);

ExitStatus farewell_status(Ending ending);
const char *farewell_reason(Ending ending);
