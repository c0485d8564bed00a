/* Fills Settings from flags, TTYSCAPE_* variables, an INI file and the defaults, in that order of
 * precedence. The main thread only. */
#pragma once

#include "server/base/settings.h"
#include "server/cli/command.h"

/* Rows for the table of a command that only needs to find the scores. */
#define CONFIG_OPTION .name = "config", .value = "FILE", .help = "read settings from this INI file"
#define STATE_DIR_OPTION                                                                           \
    .name = "state-dir", .value = "DIR",                                                           \
    .help = "the folder for the host key and scores (default: $STATE_DIRECTORY, else "             \
            "$XDG_STATE_HOME/ttyscape, else ~/.local/state/ttyscape)"
#define STORE_OPTION                                                                               \
    .name = "store", .value = "URL",                                                               \
    .help = "where scores are kept (default: SQLite in the state folder)"

/* Takes the flags that the command has, as in `{CONFIG_OPTION}, {STATE_DIR_OPTION},
 * {STORE_OPTION}`. It makes no folder. A failure is STATUS_USAGE, and leaves `settings` alone. */
bool config_load(Settings *settings, const Arguments *arguments, Error *error);
