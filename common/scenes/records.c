#include "common/scenes/records.h"

#include <stdlib.h>
#include <string.h>

Replay *replay_create(uint32_t input_size)
{
    Replay *replay = calloc(1, sizeof *replay + input_size);
    if (replay) replay->input_size = input_size;
    return replay;
}

Replay *replay_copy(const Replay *replay)
{
    Replay *copy = replay_create(replay->input_size);
    if (copy) memcpy(copy, replay, sizeof *replay + replay->input_size);
    return copy;
}
