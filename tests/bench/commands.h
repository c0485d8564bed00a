/* Times the commands that need no server, each on a small input and on one ten times as large. */
#pragma once

enum { TIMED_COMMAND_COUNT = 3 };

extern const char *const TIMED_COMMANDS[TIMED_COMMAND_COUNT];

void commands_print_heading(void);

/* Prints the rows of one of TIMED_COMMANDS. Returns the most that a row's CPU time grew by. */
double commands_measure(const char *command, int seed);
