#include "common/scenes/table.h"
#include "deploy/manual/describe.h"
#include "server/cli/commands.h"

static const char HEAD[] =
    ".TH TTYSCAPE 1 \"\" \"ttyscape " TTYSCAPE_VERSION "\"\n"
    ".SH NAME\n"
    "ttyscape \\- " PROGRAM_SUMMARY "\n"
    ".SH SYNOPSIS\n"
    ".B ttyscape\n"
    ".IR COMMAND \" [\" OPTION ]...\n"
    ".br\n"
    ".B ttyscape\n"
    ".BR \\-\\-help \" | \" \\-\\-version\n"
    ".SH DESCRIPTION\n"
    ".B ttyscape\n"
    "draws scenes as pixels and sends them to terminals as compressed ANSI video.\n"
    "Visitors need only a telnet or SSH client, a browser or curl.\n";

static const char TAIL[] =
    ".SH FILES\n"
    ".TP\n.I /etc/ttyscape/ttyscape.ini\nThe settings of the systemd service.\n"
    ".TP\n.I /var/lib/ttyscape\nThe host key and scores of the systemd service.\n"
    ".TP\n.I ~/.local/state/ttyscape\nThe same, for a server that you start yourself.\n"
    ".SH EXIT STATUS\n"
    "0 when done, 1 after a failure, 2 for wrong usage or a bad setting.\n"
    "The reason is one line on standard error.\n"
    ".SH EXAMPLES\n"
    ".TP\n.B systemctl enable \\-\\-now ttyscape\n"
    "Serves everyone, by telnet on port 23, SSH on port 2222 and HTTP on port 8080.\n"
    ".SH SEE ALSO\n"
    ".BR ssh (1),\n.BR telnet (1),\n.I /usr/share/doc/ttyscape/operating.md\n";

/* Puts `text` between two pieces of markup. */
static void put(FILE *out, const char *before, const char *text, const char *after)
{
    fputs(before, out);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", out);
        else if (*text == '\\')
            fputs("\\e", out);
        else if (*text == '\'')
            fputs("\\(aq", out);
        else if (*text == '.')
            fputs("\\&.", out);
        else
            fputc(*text, out);
    }
    fputs(after, out);
}

static void put_command(FILE *out, const Command *command)
{
    put(out, ".SS ttyscape ", command->name, " [OPTION]...");
    if (command->usage) put(out, " ", command->usage, "");
    put(out, "\n", command->summary, "\n");
    if (command->details) put(out, ".PP\n", command->details, "");
    for (const Option *option = command->options; option->name; option++) {
        fputs(".TP\n", out);
        if (option->letter) fprintf(out, "\\fB\\-%c\\fR, ", option->letter);
        put(out, "\\fB\\-\\-", option->name, "\\fR");
        put(out, " \\fI", option_shape(option).text, "\\fR\n");
        put(out, "", option->help, "\n");
        if (option->fallback) put(out, "(default: ", option->fallback, ")\n");
    }
}

void describe_manual_page(FILE *out)
{
    fputs(HEAD, out);
    fputs(".SH COMMANDS\n", out);
    for (const Command *const *command = COMMANDS; *command; command++) put_command(out, *command);
    fputs(".SH SCENES\n", out);
    for (int i = 0; i < SCENE_COUNT; i++) {
        put(out, ".TP\n.B ", SCENES[i]->name, "\n");
        put(out, "", SCENES[i]->title, "\n");
    }
    fputs(TAIL, out);
}
