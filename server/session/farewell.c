#include "server/session/farewell.h"

#include <stdlib.h>

static const struct {
    const char *reason, *line;
    int status;
} FAREWELLS[] = {
    [ENDING_LEFT] = {"left", "Thanks for visiting.", EXIT_SUCCESS},
    [ENDING_GONE] = {"gone", "", EXIT_FAILURE},
    [ENDING_IDLE] = {"idle", "No key for a while, so goodbye for now.", EXIT_SUCCESS},
    [ENDING_STALLED] = {"stalled", "Your terminal stopped answering.", EXIT_FAILURE},
    [ENDING_SHUTDOWN] = {"shutdown", "ttyscape is shutting down. Goodbye.", EXIT_SUCCESS},
    [ENDING_NO_MEMORY] = {"out of memory", "Sorry, ttyscape ran out of memory.", EXIT_FAILURE},
};

void farewell_print(Buffer *out, Ending ending, const Booking *last)
{
    buffer_append_text(out, FAREWELLS[ending].line);
    if (last->type && !last->type->unseeded)
        buffer_printf(out, " That was %s, seed %s.", last->type->name, last->seed.text);
    buffer_append_text(out, "\r\n");
}

int farewell_status(Ending ending)
{
    return FAREWELLS[ending].status;
}

const char *farewell_reason(Ending ending)
{
    return FAREWELLS[ending].reason;
}
