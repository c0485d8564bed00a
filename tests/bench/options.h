/* A benchmark's command line. A wrong one ends the benchmark. */
#pragma once

#include "server/cli/values.h"

/* It answers --help by itself. */
Arguments options_read(const Command *command, int argc, char **argv);

/* From 1 to `most`, or 0 if it has no fallback and is not given. */
int option_number(const Arguments *arguments, const char *name, int most);

/* Marks in `picked` which of `words` the option lists, with commas between. Without the option,
 * they all are. */
void option_pick(const Arguments *arguments, const char *name, const char *const *words, int count,
                 bool *picked);
