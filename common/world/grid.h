/* The grids of numbers from which a world is made. field.h reads and writes them in vectors. */
#pragma once

/* A square that wraps. `size` is a power of two, and each row has one more value after it, which
 * field_wrap() sets to the row's first. */
typedef struct {
    int size;
    float *values;
} Field;

#define FIELD_LENGTH(size) ((size) * ((size) + 1))

static inline int field_index(Field field, int x, int y)
{
    return (y & (field.size - 1)) * (field.size + 1) + (x & (field.size - 1));
}
