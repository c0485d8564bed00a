#include "server/cli/destination.h"

#include <string.h>

#include "server/cli/values.h"

static bool read_ending(const char *path, const char *const *endings, int *format, Error *error)
{
    const char *dot = strrchr(path, '.');
    if (dot && parse_choice(dot + 1, endings, format, error)) return true;
    char list[64] = "";
    for (int i = 0; endings[i]; i++) {
        size_t used = strlen(list);
        const char *joint = endings[i + 1] ? ", " : " or ";
        snprintf(list + used, sizeof list - used, "%s.%s", i ? joint : "", endings[i]);
    }
    return error_set(error, "cannot tell the format of '%.200s'; end it in %s, or give --format",
                     path, list);
}

bool destination_read(const Arguments *arguments, const char *const *endings, const char **path,
                      int *format, Error *error)
{
    const char *given = argument_given(arguments, "output");
    *path = given && strcmp(given, "-") != 0 ? given : nullptr;
    if (*path && !argument_given(arguments, "format"))
        return read_ending(*path, endings, format, error);
    return argument_choice(arguments, "format", format, error);
}

ExitStatus destination_open(Output *output, const char *path, bool is_picture, Error *error)
{
    if (!output_open(output, path, error)) return STATUS_FAILED;
    if (!is_picture || !output->is_terminal) return STATUS_DONE;
    output_close(output, false, error);
    error_set(error, "a picture file would garble the terminal; give -o FILE, or use a pipe");
    return STATUS_USAGE;
}
