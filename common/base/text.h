/* Making text safe to show, and making it fit. */
#pragma once

#include <stddef.h>

static inline bool text_is_printable(unsigned code)
{
    return code >= ' ' && code <= '~';
}

/* Copies `length` bytes, or as many as fit, with '?' for each that is not printable ASCII.
 * Always ends the copy with a NUL. */
void text_copy_printable(char *to, size_t capacity, const char *from, size_t length);

/* How much of `text` to show in `room` letters: all of it, or what comes before one of `breaks`,
 * less any spaces and punctuation at its end. That may be nothing. */
int text_fit(const char *text, int room, const char *breaks);
