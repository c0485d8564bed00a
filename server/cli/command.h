/* What a command of the program is: a row with a table of options, from which parsing, --help, the
 * manual page and shell completion all follow. The main thread only. */
#pragma once

#include <stdio.h>

#include "common/base/error.h"
#include "server/base/exit_status.h"

enum { OPTIONS_MAX = 40 };

typedef struct {
    const char *name;           /* without the dashes */
    char letter;                /* optional: a short form */
    const char *value;          /* such as "N" or "FILE"; nullptr for a switch or a choice */
    const char *const *choices; /* optional: the words that it takes, ending with nullptr */
    const char *help;           /* a phrase with no full stop */
    const char *fallback;       /* optional: the value when it is not given, which --help shows */
    const void *detail;         /* optional: for the table's owner */
} Option;

typedef struct Command Command;

/* The strings are argv's. */
typedef struct {
    const Command *command;
    const char *values[OPTIONS_MAX]; /* by row: nullptr if not given, "" for a switch that is */
    char *const *operands;
    int operand_count;
    bool wants_help;
} Arguments;

struct Command {
    const char *name;
    const char *summary;   /* a phrase with no full stop */
    const char *usage;     /* the operands alone, such as "[SCENE]"; optional */
    const char *details;   /* optional: lines of at most 80 columns, each ending in a newline */
    const Option *options; /* ends with a zeroed row; --help is implied */
    int operands_max;
    /* Optional: word number `index` that the first operand may be, then nullptr. For completion. */
    const char *(*operand_word)(int index);
    /* Fills `error` unless it returns STATUS_DONE. The caller prints that as one line, and also
     * flushes standard output and reports a failure to write it. */
    ExitStatus (*run)(const Arguments *arguments, Error *error);
};

/* `argv[0]` is the command's name. Options and operands may come in any order. */
bool command_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error);

void command_print_help(const Command *command, FILE *out);

/* The row of that name, or nullptr. */
const Option *option_find(const Option *options, const char *name);

/* What stands for an option's value in a synopsis, such as "N" or "png|bmp"; empty for a switch. */
typedef struct {
    char text[96];
} OptionShape;
OptionShape option_shape(const Option *option);

/* What the command line gave for an option, or nullptr, as also for one that the command lacks. */
const char *argument_given(const Arguments *arguments, const char *name);

/* What was given, else the row's fallback, else nullptr. */
const char *argument_text(const Arguments *arguments, const char *name);
