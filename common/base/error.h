/* The one way to report a failure: a function returns false or NULL and fills the caller's Error
 * with one line that names the cause. A function with no Error parameter can fail only for want
 * of memory. Any thread. */
#pragma once

#include <stdbool.h>

typedef struct {
    char message[512];
} Error;

/* Always returns false, so that a caller can write `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Puts "PLACE: " before the error's message, and returns false. */
bool error_prefix(Error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));
