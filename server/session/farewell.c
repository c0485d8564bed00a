#include "server/session/farewell.h"

static const struct {
    const char *reason, *line;
    ExitStatus status;
} FAREWELLS[] = {
    [ENDING_LEFT] = {"left", "Thanks for visiting.", STATUS_DONE},
    [ENDING_GONE] = {"gone", "", STATUS_FAILED},
    [ENDING_IDLE] = {"idle", "No key for a while, so goodbye for now.", STATUS_DONE},
    [ENDING_TIME_UP] = {"time up", "Time is up, so goodbye for now.", STATUS_DONE},
    [ENDING_STALLED] = {"stalled", "Your terminal stopped answering.", STATUS_FAILED},
    [ENDING_SHUTDOWN] = {"shutdown", "ttyscape is shutting down. Goodbye.", STATUS_DONE},
    [ENDING_NO_MEMORY] = {"out of memory", "Sorry, ttyscape ran out of memory.", STATUS_FAILED},
};

void farewell_print(Buffer *out, Ending ending, const Booking *last)
{
    buffer_append_text(out, FAREWELLS[ending].line);
    if (last->type && !last->type->unseeded)
        buffer_printf(out, " That was %s, seed %s.", last->type->name, last->seed.text);
    buffer_append_text(out, "\r\n");
}

ExitStatus farewell_status(Ending ending)
{
    return FAREWELLS[ending].status;
}

const char *farewell_reason(Ending ending)
{
    return FAREWELLS[ending].reason;
}
