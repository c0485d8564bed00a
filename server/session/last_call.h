/* Decides how long a visitor may stay on a server that is draining. The game that is under way may
 * be finished and its score named; one that starts later does not count. No I/O and no clock. */
#pragma once

#include <stdint.h>

#include "common/scenes/scene.h"

/* It starts zeroed. */
typedef struct {
    uint64_t leaves_at, told_at;
    bool game_is_over;
    char notice[64];
} LastCall;

typedef struct {
    bool must_leave;
    const char *notice; /* to show now, or nullptr; it lasts until the next verdict */
} LastCallVerdict;

/* `stops_at` is when the server stops, whoever is left. */
LastCallVerdict last_call_judge(LastCall *call, SceneStatus status, uint64_t stops_at,
                                uint64_t now);
