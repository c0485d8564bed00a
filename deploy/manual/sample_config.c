#include "deploy/manual/describe.h"
#include "server/cli/setting_table.h"

static const char HEAD[] =
    "# Settings for \"ttyscape serve\". To change one, remove the # before it.\n"
    "# Check the file with \"ttyscape serve --check-values --config FILE\", and apply it with\n"
    "# \"systemctl reload ttyscape\" or SIGHUP.\n"
    "#\n"
    "# Under systemd, ttyscape-telnet.socket, ttyscape-ssh.socket and ttyscape-http.socket\n"
    "# choose the addresses and ports, in place of \"public\", \"telnet\", \"ssh\" and \"http\".\n";

void describe_sample_config(FILE *out)
{
    fputs(HEAD, out);
    for (const Option *option = SERVE_OPTIONS; option->name; option++) {
        const Field *field = option->detail;
        if (!field) continue;
        fprintf(out, "\n# %s\n", option->help);
        if (field->needs_restart) fputs("# (a change needs a restart)\n", out);
        const char *shape = option->value ? option->value : "no";
        fprintf(out, "#%s = %s\n", option->name, option->fallback ? option->fallback : shape);
    }
}
