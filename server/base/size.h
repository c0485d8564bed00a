/* A width and a height, as people type them. Any thread. */
#pragma once

#include "common/base/error.h"

typedef struct {
    int width, height;
} Size;

/* "120x40" */
bool parse_size(const char *text, Size least, Size most, Size *size, Error *error);
