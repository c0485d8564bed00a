/* Fills Settings from flags, TTYSCAPE_* variables, an INI file and the defaults, in that order of
 * precedence. The main thread only. */
#pragma once

#include "server/base/settings.h"
#include "server/cli/setting_table.h"

/* Takes the flags that the command has, as in `{CONFIG_OPTION}, {STATE_DIR_OPTION},
 * {STORE_OPTION}`. It makes no folder. A failure is STATUS_USAGE, and leaves `settings` alone. */
bool config_load(Settings *settings, const Arguments *arguments, Error *error);

/* Prints every setting as a line of an INI file. */
void config_print(const Settings *settings, FILE *out);

/* Rewrites the settings that can change while the server runs, and logs what differs. */
void config_reload(Settings *settings, const Settings *fresh);

/* Makes the state folder, with its parents, for this user alone. */
bool config_make_state_dir(const Settings *settings, Error *error);

/* Makes nothing, and fails as config_make_state_dir would. */
bool config_check_state_dir(const Settings *settings, Error *error);

/* The cores that this process may run on. */
int config_core_count(void);
