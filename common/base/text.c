#include "common/base/text.h"

#include "common/base/numbers.h"

void text_copy_printable(char *to, size_t capacity, const char *from, size_t length)
{
    length = MIN(length, capacity - 1);
    for (size_t i = 0; i < length; i++)
        to[i] = text_is_printable((unsigned char)from[i]) ? from[i] : '?';
    to[length] = '\0';
}
