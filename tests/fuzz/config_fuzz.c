/* Any file gives settings that are in range, or one error that names the file. */
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "server/cli/config.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    int fd = memfd_create("config", 0);
    if (fd < 0 || write(fd, bytes, count) != (ssize_t)count) abort();
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    const Command command = {.options = (const Option[]){{CONFIG_OPTION}, {}}};
    Settings settings;
    Error error;
    bool loaded =
        config_load(&settings, &(Arguments){.command = &command, .values = {path}}, &error);
    close(fd);

    if (!loaded && !strstr(error.message, path)) abort();
    for (const Option *option = SERVE_OPTIONS; loaded && option->name; option++) {
        const Field *field = option->detail;
        if (!field || field->kind != FIELD_NUMBER) continue;
        int value;
        memcpy(&value, (char *)&settings + field->offset, sizeof value);
        if (value < field->low || value > field->high) abort();
    }
    return 0;
}
