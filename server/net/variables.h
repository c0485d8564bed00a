/* Terminal hints from environment variables, which may come in any order. Any thread. */
#pragma once

#include "common/term/hints.h"

/* A zeroed one has seen no variable. */
typedef struct {
    int locale_rank;
} Variables;

/* Returns whether the variable is one that matters. */
bool variables_apply(Variables *seen, const char *name, const char *value, TerminalHints *hints);

/* Applies this process's own environment. */
void variables_apply_own(TerminalHints *hints);
