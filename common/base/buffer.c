#include "common/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

enum { SMALLEST_CAPACITY = 256 };

uint8_t *buffer_reserve(Buffer *buffer, size_t count)
{
    if (buffer->failed) return nullptr;
    if (!buffer->bytes || count > buffer->capacity - buffer->size) {
        size_t grown = MAX(buffer->capacity + buffer->capacity / 2, (size_t)SMALLEST_CAPACITY);
        size_t capacity = MAX(grown, buffer->size + count);
        uint8_t *bytes = realloc(buffer->bytes, capacity);
        if (!bytes) {
            buffer->failed = true;
            return nullptr;
        }
        buffer->bytes = bytes;
        buffer->capacity = capacity;
    }
    return buffer->bytes + buffer->size;
}

void buffer_append(Buffer *buffer, const void *bytes, size_t count)
{
    uint8_t *end = count ? buffer_reserve(buffer, count) : nullptr;
    if (!end) return;
    memcpy(end, bytes, count);
    buffer->size += count;
}

void buffer_append_text(Buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(nullptr, 0, format, arguments);
    va_end(arguments);

    uint8_t *end = buffer_reserve(buffer, length + 1);
    if (!end) return;
    va_start(arguments, format);
    vsnprintf((char *)end, length + 1, format, arguments);
    va_end(arguments);
    buffer->size += length;
}

void buffer_consume(Buffer *buffer, size_t count)
{
    buffer->size -= count;
    if (buffer->size) memmove(buffer->bytes, buffer->bytes + count, buffer->size);
}

void buffer_free(Buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (Buffer){};
}
