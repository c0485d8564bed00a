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

Replay *replay_from(const Replay *heading, const Buffer *inputs)
{
    Replay *replay = inputs->failed ? nullptr : replay_create((uint32_t)inputs->size);
    if (!replay) return nullptr;
    *replay = *heading;
    replay->input_size = (uint32_t)inputs->size;
    if (inputs->size) memcpy(replay->inputs, inputs->bytes, inputs->size);
    return replay;
}
