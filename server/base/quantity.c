#include "server/base/quantity.h"

#include <ctype.h>
#include <stdlib.h>

bool parse_number(const char *text, int low, int high, int *number, Error *error)
{
    char *end;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end)
        return error_set(error, "'%.40s' is not a whole number; use digits alone, from %d to %d",
                         text, low, high);
    if (value < low || value > high)
        return error_set(error, "%.40s is out of range; use %d to %d", text, low, high);
    *number = (int)value;
    return true;
}

/* Reads decimal digits and moves past them. Returns -1 if there are none. */
static long long read_digits(const char **text)
{
    if (!isdigit((unsigned char)**text)) return -1;
    char *end;
    long long number = strtoll(*text, &end, 10);
    *text = end;
    return number;
}

bool parse_size(const char *text, Size least, Size most, Size *size, Error *error)
{
    const char *rest = text;
    long long width = read_digits(&rest), height = -1;
    if (tolower((unsigned char)*rest) == 'x') {
        rest++;
        height = read_digits(&rest);
    }
    if (width < 0 || height < 0 || *rest)
        return error_set(error, "'%.40s' is not a size; write it like 120x40", text);
    if (width < least.width || height < least.height || width > most.width || height > most.height)
        return error_set(error, "%.40s is out of range; use %dx%d to %dx%d", text, least.width,
                         least.height, most.width, most.height);
    *size = (Size){.width = (int)width, .height = (int)height};
    return true;
}
