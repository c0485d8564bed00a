#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "server/cli/commands.h"
#include "server/cli/suggest.h"
#include "server/store/url.h"

static void print_overview(void)
{
    puts("ttyscape: " PROGRAM_SUMMARY "\n\nUsage: ttyscape COMMAND [OPTION]...\n\nCommands:");
    for (const Command *const *command = COMMANDS; *command; command++)
        printf("  %-8s %s\n", (*command)->name, (*command)->summary);
    puts("\n'ttyscape COMMAND --help' lists a command's options, and 'ttyscape --version'\n"
         "prints the version.");
}

static const Command *find_command(const char *name, Error *error)
{
    Suggestion suggestion = suggestion_start(name);
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (strcmp((*command)->name, name) == 0) return *command;
        suggestion_offer(&suggestion, (*command)->name);
    }
    suggestion_offer(&suggestion, "--help");
    suggestion_offer(&suggestion, "--version");
    if (suggestion.best)
        error_set(error, "unknown command '%.40s'; did you mean '%s'?", name, suggestion.best);
    else
        error_set(error, "unknown command '%.40s'; see 'ttyscape --help'", name);
    return nullptr;
}

static ExitStatus dispatch(int argc, char **argv, Error *error)
{
    if (argc < 1 || url_is_within(argv[0])) {
        error_set(error, "name a command, such as 'serve' or 'play'; see 'ttyscape --help'");
        return STATUS_USAGE;
    }
    if (strcmp(argv[0], "--version") == 0 || strcmp(argv[0], "-V") == 0) {
        puts("ttyscape " TTYSCAPE_VERSION);
        return STATUS_DONE;
    }
    bool asks_help =
        !strcmp(argv[0], "--help") || !strcmp(argv[0], "-h") || !strcmp(argv[0], "help");
    if (asks_help && argc == 1) {
        print_overview();
        return STATUS_DONE;
    }
    const Command *command = find_command(argv[asks_help ? 1 : 0], error);
    if (!command) return STATUS_USAGE;
    Arguments arguments;
    if (!asks_help && !command_parse(command, argc, argv, &arguments, error)) return STATUS_USAGE;
    if (!asks_help && !arguments.wants_help) return command->run(&arguments, error);
    command_print_help(command, stdout);
    return STATUS_DONE;
}

/* A socket or database that took the number of a closed stream would receive its output. Each
 * stand-in is open the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv)
{
    occupy_closed_streams();
    Error error = {""};
    ExitStatus status = dispatch(argc - 1, argv + 1, &error);
    if (status == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        error_set(&error, "cannot write to standard output: %s", strerror(errno));
        status = STATUS_FAILED;
    }
    if (status == STATUS_DONE) return status;

    /* The message may quote a file or an argument, and must stay one harmless line. */
    for (char *at = error.message; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = '?';
    fprintf(stderr, "ttyscape: %s\n", error.message);
    return status;
}
