/* Answers a server's queries as a terminal would, and counts its frames, at a small
 * part of the cost of a real terminal: it looks only at the few sequences that matter. A zeroed
 * Mimic is ready once its size is set. */
#pragma once

#include "common/base/buffer.h"

enum { MIMIC_HISTORY = 24 };

/* The look that its answers earn it. The first is xterm's. */
typedef enum { MIMIC_TRUE, MIMIC_256, MIMIC_SEXTANTS, MIMIC_OCTANTS, MIMIC_KIND_COUNT } MimicKind;

extern const char *const MIMIC_NAMES[MIMIC_KIND_COUNT];

typedef struct {
    MimicKind kind;
    int cols, rows;

    uint64_t bytes, frames;
    uint64_t frame_begun_at;   /* of the latest */
    uint64_t first_picture_at; /* the end of the first frame with more than a notice */
    uint64_t true_color_at;    /* when such a colour last came */
    bool restored;             /* the alternate screen was left */

    uint64_t frame_offset;
    int probed_col;
    uint8_t history[MIMIC_HISTORY]; /* the last bytes of the previous read */
} Mimic;

/* Appends the answers to `out`. */
void mimic_feed(Mimic *mimic, const uint8_t *bytes, size_t count, uint64_t now, Buffer *out);
