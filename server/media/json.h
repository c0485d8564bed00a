/* JSON into a buffer. Any thread. */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"

/* Appends the value and a line feed, and takes over the value. nullptr fails the buffer. */
void json_append_line(Buffer *out, json_t *value, size_t flags);
