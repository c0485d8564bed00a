#include <string.h>

#include "deploy/manual/describe.h"
#include "server/cli/commands.h"

static const char HEAD[] =
    "# Completion for ttyscape, made from its tables of commands and options.\n"
    "# shellcheck shell=bash\n"
    "_ttyscape() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words='' "
    "files=''\n"
    "    # Bash splits --name=value into three words.\n"
    "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    [[ $word == = ]] && word=''\n"
    "    case \"$COMP_CWORD ${COMP_WORDS[1]} $before\" in\n";

static const char TAIL[] =
    "    esac\n"
    "    [[ $files ]] && compopt -o filenames 2>/dev/null\n"
    "    mapfile -t COMPREPLY < <(compgen ${files:+\"$files\"} -W \"$words\" -- \"$word\")\n"
    "}\n"
    "complete -F _ttyscape ttyscape\n";

static void put_value_case(FILE *out, const Command *command, const Option *option)
{
    fprintf(out, "    *' %s --%s'", command->name, option->name);
    if (option->letter) fprintf(out, " | *' %s -%c'", command->name, option->letter);
    const char *value = option->value ? option->value : "";
    fprintf(out, ") files='%s' words='",
            strcmp(value, "FILE") == 0  ? "-f"
            : strcmp(value, "DIR") == 0 ? "-d"
                                        : "");
    for (int i = 0; option->choices && option->choices[i]; i++)
        fprintf(out, "%s ", option->choices[i]);
    fputs("' ;;\n", out);
}

static void put_command_cases(FILE *out, const Command *command)
{
    for (const Option *option = command->options; option->name; option++)
        if (*option_shape(option).text) put_value_case(out, command, option);
    fprintf(out, "    *' %s '*) words='", command->name);
    for (int i = 0; command->operand_word && command->operand_word(i); i++)
        fprintf(out, "%s ", command->operand_word(i));
    for (const Option *option = command->options; option->name; option++)
        fprintf(out, "--%s ", option->name);
    fputs("--help' ;;\n", out);
}

void describe_bash_completion(FILE *out)
{
    fputs(HEAD, out);
    fputs("    '1 '*) words='", out);
    for (const Command *const *command = COMMANDS; *command; command++)
        fprintf(out, "%s ", (*command)->name);
    fputs("--help --version' ;;\n", out);
    for (const Command *const *command = COMMANDS; *command; command++)
        put_command_cases(out, *command);
    fputs(TAIL, out);
}
