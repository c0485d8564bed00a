/* The boards as plain text, for `ssh HOST scores`. Any thread. */
#pragma once

#include "common/base/buffer.h"
#include "common/scenes/records.h"

/* Appends printable ASCII under 80 columns. `newline` ends each line: "\r\n" suits a pty. */
void scoreboard_print(Buffer *out, const char *game, const Standings *standings,
                      const char *newline);
