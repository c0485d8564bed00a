/* Turns what people type into values. A parse_* error does not say where the text came from. An
 * argument_* function reads an option or its fallback, names the option in its error, and leaves
 * the result as it is when there is neither. Every failure here is STATUS_USAGE. Any thread. */
#pragma once

#include "common/base/seed.h"
#include "server/base/quantity.h"
#include "server/cli/command.h"

/* Ignores letter case. `choices` ends with nullptr. */
bool parse_choice(const char *text, const char *const *choices, int *index, Error *error);

/* yes, no, on, off, true, false, 1 or 0 */
bool parse_switch(const char *text, bool *on, Error *error);

bool argument_number(const Arguments *arguments, const char *name, int low, int high, int *number,
                     Error *error);
bool argument_size(const Arguments *arguments, const char *name, Size least, Size most, Size *size,
                   Error *error);
bool argument_seed(const Arguments *arguments, const char *name, Seed *seed, Error *error);

/* For a command that was given none. */
Seed random_seed(void);

/* An index into the row's `choices`. */
bool argument_choice(const Arguments *arguments, const char *name, int *index, Error *error);

/* The `operand_word` of a command whose first operand is a scene. */
const char *scene_word(int index);
