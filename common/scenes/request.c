#include "common/scenes/request.h"

#include <stdlib.h>

void reply_destroy(Reply *reply)
{
    if (reply) free(reply->replay);
    free(reply);
}

static bool outdates(const Request *newer, const Request *older)
{
    return newer->kind == REQUEST_BROADCAST && older->kind == REQUEST_BROADCAST &&
           !older->replay->finished;
}

bool outbox_post(Outbox *outbox, Request request)
{
    if (outbox->count && outdates(&request, &outbox->requests[outbox->count - 1]))
        free(outbox->requests[--outbox->count].replay);
    if (outbox->count == OUTBOX_MAX) {
        free(request.replay);
        return false;
    }
    outbox->requests[outbox->count++] = request;
    return true;
}

void outbox_clear(Outbox *outbox)
{
    while (outbox->count) free(outbox->requests[--outbox->count].replay);
}
