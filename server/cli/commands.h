/* Every command of the program, in the order of --help. Constant data. */
#pragma once

#include "server/cli/command.h"

#define PROGRAM_SUMMARY "landscapes and games for terminals, over telnet, SSH and HTTP"

/* Ends with nullptr. */
extern const Command *const COMMANDS[];
