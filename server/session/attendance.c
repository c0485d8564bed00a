#include "server/session/attendance.h"

#include "common/base/numbers.h"
#include "server/base/clock.h"

constexpr uint64_t ANSWER_WAIT = 3 * SECOND; /* any terminal has answered by then */
constexpr uint64_t UNPROVEN_VISIT = 30 * SECOND;
constexpr uint64_t WARNING_LEAD = 20 * SECOND;
constexpr uint64_t WARNING_REPEAT = 4 * SECOND;

AttendanceVerdict attendance_judge(Attendance *attendance, const Settings *settings, bool in_game,
                                   uint64_t now)
{
    uint64_t limit =
        (uint64_t)(in_game ? settings->idle_seconds : settings->watch_seconds) * SECOND;
    if (!attendance->proven) limit = MIN(limit, UNPROVEN_VISIT);
    uint64_t quiet = now - MIN(attendance->last_key, now); /* a lone Escape is stamped later */
    AttendanceVerdict verdict = {.absent = quiet >= limit,
                                 .thrifty = !attendance->proven && quiet > ANSWER_WAIT};

    bool ending = quiet + MIN(WARNING_LEAD, limit / 2) >= limit;
    if ((ending || verdict.thrifty) && now - attendance->warned_at >= WARNING_REPEAT) {
        attendance->warned_at = now;
        verdict.warning = attendance->proven ? "Still there? Press a key to stay"
                                             : "Press Enter to stay, and for the full picture";
    }
    return verdict;
}
