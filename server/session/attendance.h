/* Decides whether anyone is still there. No I/O and no clock.
 *
 * A telnet client that answers no query and sends no key is most likely a scanner, and gets a
 * short, cheap visit. A visitor is `proven` by either, or by having come through SSH. */
#pragma once

#include <stdint.h>

#include "server/base/settings.h"

typedef struct {
    bool proven;
    uint64_t last_key; /* or the start of the visit */
    uint64_t warned_at;
} Attendance;

typedef struct {
    bool absent;
    bool thrifty;        /* spend few bytes on it */
    const char *warning; /* a constant to show now, or nullptr */
} AttendanceVerdict;

AttendanceVerdict attendance_judge(Attendance *attendance, const Settings *settings, bool in_game,
                                   uint64_t now);
