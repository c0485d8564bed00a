/* Numbers and sizes, as people type them. Any thread. */
#pragma once

#include "common/base/error.h"

typedef struct {
    int width, height;
} Size;

bool parse_number(const char *text, int low, int high, int *number, Error *error);

/* "120x40" */
bool parse_size(const char *text, Size least, Size most, Size *size, Error *error);
