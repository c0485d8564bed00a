/* The one way to report a failure: a function returns false or nullptr and fills the caller's Error
 * with one line that names the cause. A function with no Error parameter can fail only for want
 * of memory. Any thread. */
#pragma once

typedef struct {
    char message[512];
} Error;

/* Always returns false, so that a caller can write `return error_set(...)`. */
[[gnu::format(printf, 2, 3)]]
bool error_set(Error *error, const char *format, ...);

/* Puts "PLACE: " before the error's message, and returns false. */
[[gnu::format(printf, 2, 3)]]
bool error_prefix(Error *error, const char *format, ...);
