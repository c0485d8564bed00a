/* Motion compensation. Where part of the picture has moved, the terminal is told to move what it
 * shows by the nearest whole rows (DL, IL) and cells (DCH, ICH), if that saves more than it costs.
 */
#pragma once

#include "common/term/encoder/writer.h"

enum { RECALLED_DISTANCES = 3 };

typedef struct {
    int8_t distances[RECALLED_DISTANCES]; /* that paid lately, the latest first; or 0 */
    uint8_t frames_left;                  /* until they are forgotten */
} RowMotion;

/* What an encoder remembers of motion. It starts as zeros. */
typedef struct {
    unsigned frames;
    int scroll_frames_left; /* for which a drift up or down is looked for */
    RowMotion *rows;
} ShiftMemory;

/* Moves cells on the terminal and in the model, after the frame's fingerprints are taken and
 * before anything is drawn. The frame's pixels may become a softened copy. */
void shift_picture(ShiftMemory *memory, Frame *frame, float price, Writer *writer, Isa isa);
