/* A seed as people type it, and the number that it stands for. The number depends on the text
 * alone, with letter case and outer spaces ignored. Stored scores depend on this mapping. */
#pragma once

#include <stdint.h>

#include "common/base/error.h"

enum { SEED_TEXT_MAX = 32 };

typedef struct {
    uint64_t value;
    char text[SEED_TEXT_MAX + 1]; /* printable ASCII in lower case; empty means "no seed" */
} Seed;

bool seed_parse(Seed *seed, const char *text, Error *error);

/* A seed that is easy to read out and type again, picked by `entropy`. */
Seed seed_from_entropy(uint64_t entropy);
