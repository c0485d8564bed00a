/* A growable run of bytes. A zeroed Buffer is empty and valid. When memory runs out, `failed` is
 * set and later appends do nothing, so a writer checks once at the end. One thread at a time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    bool failed;
} Buffer;

/* Returns room for `count` bytes past the end, or nullptr. The caller adds what it wrote to `size`.
 */
uint8_t *buffer_reserve(Buffer *buffer, size_t count);

void buffer_append(Buffer *buffer, const void *bytes, size_t count);
void buffer_append_text(Buffer *buffer, const char *text);
[[gnu::format(printf, 2, 3)]]
void buffer_printf(Buffer *buffer, const char *format, ...);

/* Drops the first `count` bytes. */
void buffer_consume(Buffer *buffer, size_t count);

/* Releases the memory and leaves an empty buffer. */
void buffer_free(Buffer *buffer);
