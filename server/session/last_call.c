#include "server/session/last_call.h"

#include <stdio.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"

/* To read the notice or a final score. By then a balancer sends the visitor to another server. */
constexpr uint64_t PARTING_TIME = 3 * SECOND;

LastCallVerdict last_call_judge(LastCall *call, SceneStatus status, uint64_t stops_at, uint64_t now)
{
    bool is_first = !call->leaves_at;
    call->game_is_over |= !status.playing;
    bool may_stay = !call->game_is_over || status.typing;
    if (is_first || may_stay) call->leaves_at = now + PARTING_TIME;

    LastCallVerdict verdict = {.must_leave = now >= call->leaves_at};
    if (!is_first && now - call->told_at < SECOND) return verdict;
    call->told_at = now;
    if (may_stay)
        snprintf(call->notice, sizeof call->notice, "Last game: this server stops in %d s",
                 (int)((MAX(stops_at, now) - now + SECOND / 2) / SECOND));
    else
        snprintf(call->notice, sizeof call->notice,
                 "This server is stopping. Please connect again");
    verdict.notice = call->notice;
    return verdict;
}
