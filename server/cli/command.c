#include "server/cli/command.h"

#include <getopt.h>
#include <string.h>

#include "server/cli/suggest.h"
#include "server/store/url.h"

enum {
    FIRST_ROW_CODE = 256, /* getopt_long's code for row 0, clear of every letter */
    HELP_COLUMN = 30,
    HELP_WIDTH = 80,
};

static const Option HELP_OPTION = {.name = "help", .letter = 'h', .help = "show this help"};

typedef struct {
    struct option longs[OPTIONS_MAX + 2];
    char letters[2 * OPTIONS_MAX + 3];
} GetoptTable;

static bool takes_value(const Option *option)
{
    return option->value || option->choices;
}

static GetoptTable getopt_table(const Option *options)
{
    GetoptTable table = {.longs = {{.name = "help", .val = 'h'}}, .letters = ":h"};
    size_t used = strlen(table.letters);
    for (int row = 0; row < OPTIONS_MAX && options[row].name; row++) {
        const Option *option = &options[row];
        table.longs[row + 1] = (struct option){
            .name = option->name,
            .has_arg = takes_value(option) ? required_argument : no_argument,
            .val = FIRST_ROW_CODE + row,
        };
        if (option->letter) table.letters[used++] = option->letter;
        if (option->letter && takes_value(option)) table.letters[used++] = ':';
    }
    return table;
}

static const Option *option_of_code(const Option *options, int code)
{
    if (code >= FIRST_ROW_CODE) return &options[code - FIRST_ROW_CODE];
    for (; options->name; options++)
        if (options->letter == code) return options;
    return code == HELP_OPTION.letter ? &HELP_OPTION : nullptr;
}

static bool refuse_long_option(const Command *command, const char *word, Error *error)
{
    char name[48];
    word += strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);

    Suggestion suggestion = suggestion_start(name);
    suggestion_offer(&suggestion, HELP_OPTION.name);
    const char *completion = nullptr;
    for (const Option *option = command->options; option->name; option++) {
        suggestion_offer(&suggestion, option->name);
        if (strncmp(option->name, name, strlen(name)) != 0) continue;
        if (completion)
            return error_set(error, "--%s could be --%s or --%s; write it in full", name,
                             completion, option->name);
        completion = option->name;
    }
    if (suggestion.best)
        return error_set(error, "unknown option --%s; did you mean --%s?", name, suggestion.best);
    return error_set(error, "unknown option --%s; see 'ttyscape %s --help'", name, command->name);
}

static bool refuse_missing_value(const Option *option, Error *error)
{
    return error_set(error, "--%s needs a value: %s", option->name, option_shape(option).text);
}

static bool refuse_option(const Command *command, int code, const char *word, Error *error)
{
    if (optopt == 0) return refuse_long_option(command, word, error);
    const Option *option = option_of_code(command->options, optopt);
    if (!option)
        return error_set(error, "unknown option -%c; see 'ttyscape %s --help'", optopt,
                         command->name);
    if (code == '?') return error_set(error, "--%s takes no value", option->name);
    return refuse_missing_value(option, error);
}

/* Other errors would quote it, and it may hold a password. */
static bool refuse_stray_url(const Command *command, Error *error)
{
    return error_set(
        error, "a store's URL goes after an option, such as --store; see 'ttyscape %s --help'",
        command->name);
}

static bool takes_url(const Option *option)
{
    return option->value && strcmp(option->value, "URL") == 0;
}

bool command_parse(const Command *command, int argc, char **argv, Arguments *arguments,
                   Error *error)
{
    *arguments = (Arguments){.command = command};
    GetoptTable table = getopt_table(command->options);
    optind = 0; /* starts afresh */
    for (int code; (code = getopt_long(argc, argv, table.letters, table.longs, nullptr)) != -1;) {
        if (code == '?' || code == ':')
            return refuse_option(command, code, argv[optind - 1], error);
        const Option *option = option_of_code(command->options, code);
        if (option == &HELP_OPTION) {
            arguments->wants_help = true;
            return true;
        }
        /* Else `--state-dir --public` would make a folder of that name. */
        if (optarg && optarg == argv[optind - 1] && strncmp(optarg, "--", 2) == 0)
            return refuse_missing_value(option, error);
        if (optarg && url_is_within(optarg) && !takes_url(option))
            return refuse_stray_url(command, error);
        arguments->values[option - command->options] = optarg ? optarg : "";
    }
    arguments->operands = argv + optind;
    arguments->operand_count = argc - optind;
    for (int i = 0; i < arguments->operand_count; i++)
        if (url_is_within(arguments->operands[i])) return refuse_stray_url(command, error);
    if (arguments->operand_count > command->operands_max)
        return error_set(error, "unexpected argument '%.60s'; see 'ttyscape %s --help'",
                         arguments->operands[command->operands_max], command->name);
    return true;
}

/* Prints `text` from HELP_COLUMN on, broken at spaces. */
static void print_wrapped(const char *text, int column, FILE *out)
{
    if (column >= HELP_COLUMN - 1) {
        fputc('\n', out);
        column = 0;
    }
    while (*text) {
        int length = (int)strlen(text);
        if (length > HELP_WIDTH - HELP_COLUMN) {
            const char *space = memrchr(text, ' ', HELP_WIDTH - HELP_COLUMN + 1);
            length = space ? (int)(space - text) : (int)strcspn(text, " ");
        }
        fprintf(out, "%*s%.*s\n", HELP_COLUMN - column, "", length, text);
        text += length + strspn(text + length, " ");
        column = 0;
    }
}

static void print_option(const Option *option, FILE *out)
{
    int column = fprintf(out, "  ");
    if (option->letter) column += fprintf(out, "-%c, ", option->letter);
    column += fprintf(out, "--%s", option->name);
    if (takes_value(option)) column += fprintf(out, " %s", option_shape(option).text);

    char text[400];
    if (option->fallback)
        snprintf(text, sizeof text, "%s (default: %s)", option->help, option->fallback);
    else
        snprintf(text, sizeof text, "%s", option->help);
    print_wrapped(text, column, out);
}

void command_print_help(const Command *command, FILE *out)
{
    fprintf(out, "ttyscape %s: %s\n\n", command->name, command->summary);
    fprintf(out, "Usage: ttyscape %s [OPTION]...%s%s\n\n", command->name, command->usage ? " " : "",
            command->usage ? command->usage : "");
    if (command->details) fprintf(out, "%s\n", command->details);
    fputs("Options:\n", out);
    for (const Option *option = command->options; option->name; option++) print_option(option, out);
    print_option(&HELP_OPTION, out);
}

const Option *option_find(const Option *options, const char *name)
{
    for (; options->name; options++)
        if (strcmp(options->name, name) == 0) return options;
    return nullptr;
}

OptionShape option_shape(const Option *option)
{
    OptionShape shape = {""};
    if (option->value) {
        snprintf(shape.text, sizeof shape.text, "%s", option->value);
        return shape;
    }
    for (int i = 0; option->choices && option->choices[i]; i++) {
        size_t used = strlen(shape.text);
        snprintf(shape.text + used, sizeof shape.text - used, "%s%s", i ? "|" : "",
                 option->choices[i]);
    }
    return shape;
}

const char *argument_given(const Arguments *arguments, const char *name)
{
    const Option *option = option_find(arguments->command->options, name);
    return option ? arguments->values[option - arguments->command->options] : nullptr;
}

const char *argument_text(const Arguments *arguments, const char *name)
{
    const char *given = argument_given(arguments, name);
    const Option *option = option_find(arguments->command->options, name);
    return given || !option ? given : option->fallback;
}
