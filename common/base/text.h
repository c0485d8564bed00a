/* Making outside text safe to show. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

static inline bool text_is_printable(unsigned code)
{
    return code >= ' ' && code <= '~';
}

/* Copies `length` bytes, or as many as fit, with '?' for each that is not printable ASCII.
 * Always ends the copy with a NUL. */
void text_copy_printable(char *to, size_t capacity, const char *from, size_t length);
