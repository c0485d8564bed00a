#include "common/base/text.h"

#include <string.h>

#include "common/base/numbers.h"

void text_copy_printable(char *to, size_t capacity, const char *from, size_t length)
{
    length = MIN(length, capacity - 1);
    for (size_t i = 0; i < length; i++)
        to[i] = text_is_printable((unsigned char)from[i]) ? from[i] : '?';
    to[length] = '\0';
}

int text_fit(const char *text, int room, const char *breaks)
{
    int length = (int)strlen(text);
    if (length <= room) return length;
    length = MAX(room, 0);
    while (length && !strchr(breaks, text[length])) length--;
    while (length && strchr(" ,;:", text[length - 1])) length--;
    return length;
}
