#include "server/cli/commands.h"

extern const Command SERVE_COMMAND, PLAY_COMMAND, RENDER_COMMAND, ENCODE_COMMAND, MAP_COMMAND,
    SCORES_COMMAND;

const Command *const COMMANDS[] = {&SERVE_COMMAND,  &PLAY_COMMAND, &RENDER_COMMAND,
                                   &ENCODE_COMMAND, &MAP_COMMAND,  &SCORES_COMMAND,
                                   nullptr};
