#include "server/session/desk_live.h"

#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"

constexpr uint64_t STALE_AFTER = 3 * SECOND;

static bool continues(const Replay *before, const Replay *after)
{
    return strcmp(before->game, after->game) == 0 && before->seed.value == after->seed.value &&
           !before->finished && after->ticks >= before->ticks;
}

void live_update(LiveRuns *live, LiveRun *run, Replay *replay, uint64_t now)
{
    if (!run->replay) LIST_INSERT_HEAD(&live->runs, run, link);
    if (!run->replay || !continues(run->replay, replay)) run->number = ++live->last_number;
    free(run->replay);
    run->replay = replay;
    run->heard_at = now;
}

void live_end(LiveRun *run)
{
    if (!run->replay) return;
    LIST_REMOVE(run, link);
    free(run->replay);
    run->replay = nullptr;
}

const LiveRun *live_find(const LiveRuns *live, const char *game, uint32_t number,
                         const LiveRun *own, uint64_t now)
{
    const LiveRun *found = nullptr;
    for (const LiveRun *run = LIST_FIRST(&live->runs); run; run = LIST_NEXT(run, link)) {
        if (run == own || now - run->heard_at > STALE_AFTER) continue;
        if (strcmp(run->replay->game, game) != 0) continue;
        /* Unsigned differences put the lower numbers after the highest. */
        if (!found || run->number - number < found->number - number) found = run;
    }
    return found;
}
