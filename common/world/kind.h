/* The kinds of world that a seed can generate, for code that makes and keeps worlds without
 * looking inside them. Any thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/base/isa.h"

typedef struct {
    void *(*create)(uint64_t seed, Isa isa); /* nullptr if memory ran out */
    void (*destroy)(void *world);            /* takes nullptr too */
    size_t (*memory)(void);                  /* the bytes that each holds */
} WorldKind;

/* Makes a World. */
extern const WorldKind TERRAIN_KIND;
