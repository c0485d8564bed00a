#include "tests/bench/options.h"

#include <stdlib.h>
#include <string.h>

#include "tests/bench/rig.h"

enum { WORDS_MAX = 64 };

Arguments options_read(const Command *command, int argc, char **argv)
{
    Arguments arguments;
    Error error;
    if (!command_parse(command, argc, argv, &arguments, &error)) rig_fail("%s", error.message);
    if (!arguments.wants_help) return arguments;
    command_print_help(command, stdout);
    exit(0);
}

int option_number(const Arguments *arguments, const char *name, int most)
{
    int number = 0;
    Error error;
    if (!argument_number(arguments, name, 1, most, &number, &error)) rig_fail("%s", error.message);
    return number;
}

void option_pick(const Arguments *arguments, const char *name, const char *const *words, int count,
                 bool *picked)
{
    const char *list = argument_text(arguments, name), *choices[WORDS_MAX + 1] = {};
    for (int i = 0; i < count && i < WORDS_MAX; i++) {
        choices[i] = words[i];
        picked[i] = !list;
    }
    if (!list) return;
    char copy[256];
    snprintf(copy, sizeof copy, "%s", list);
    for (char *rest = copy, *word; (word = strsep(&rest, ","));) {
        int index = 0;
        Error error;
        if (!parse_choice(word, choices, &index, &error)) rig_fail("--%s: %s", name, error.message);
        picked[index] = true;
    }
}
