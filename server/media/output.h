/* Where a command's result goes: standard output, or a file that takes the place of the old one
 * only once it is complete. A signal that ends the program takes the unfinished file with it. One
 * output at a time in a process, and one thread at a time. */
#pragma once

#include <limits.h>
#include <stddef.h>

#include "common/base/error.h"

typedef struct {
    int descriptor;
    bool is_terminal;
    char name[PATH_MAX];   /* for messages */
    char target[PATH_MAX]; /* what the draft replaces; empty if there is no draft */
    char draft[PATH_MAX];
} Output;

/* nullptr or "-" is standard output. A device or a named pipe is written in place. */
bool output_open(Output *output, const char *path, Error *error);

/* Not buffered. */
bool output_write(Output *output, const void *bytes, size_t count, Error *error);

/* What a terminal is sent if the output is cut short, by a failure or a signal. A constant. */
void output_set_farewell(Output *output, const char *farewell);

/* With `complete` false it drops the draft, leaves `error` alone and returns false. */
bool output_close(Output *output, bool complete, Error *error);
