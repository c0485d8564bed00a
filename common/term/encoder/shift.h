/* Motion compensation. Where part of a row's picture has moved sideways by whole cells, the
 * terminal is told to move what it shows (DCH, ICH), and only the cells uncovered are drawn. */
#pragma once

#include "common/term/encoder/writer.h"

/* Moves cells on the terminal and in the model, after the frame's fingerprints are taken and
 * before anything else. Returns whether any move paid. */
bool shift_rows(const Frame *frame, Writer *writer, Isa isa);
