/* Where a command's result goes, and in which format: its --output and --format. The main thread
 * only. */
#pragma once

#include "server/cli/command.h"
#include "server/media/output.h"

/* A row for a command's table. */
#define OUTPUT_OPTION                                                                              \
    .name = "output", .letter = 'o', .value = "FILE",                                              \
    .help = "write this file instead of standard output"

/* `path` becomes nullptr for standard output. `format` becomes an index into the choices of
 * --format, or else into `endings`, which have no dot and end with nullptr. With neither a format
 * nor a file it stays as it is. A failure is STATUS_USAGE. */
bool destination_read(const Arguments *arguments, const char *const *endings, const char **path,
                      int *format, Error *error);

/* As output_open(), but refuses to send a picture file to a terminal. */
ExitStatus destination_open(Output *output, const char *path, bool is_picture, Error *error);
