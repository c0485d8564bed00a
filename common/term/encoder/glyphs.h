/* Which character draws each shape. */
#pragma once

#include "common/term/encoder/model.h"

/* Shapes of KIND_DOTS that the block characters draw. */
enum {
    SHAPE_TOP_LEFT = 0x05,
    SHAPE_TOP_RIGHT = 0x0A,
    SHAPE_BOTTOM_LEFT = 0x50,
    SHAPE_BOTTOM_RIGHT = 0xA0,
    SHAPE_TOP = 0x0F,
    SHAPE_BOTTOM = 0xF0,
    SHAPE_LOWEST_QUARTER = 0xC0,
    SHAPE_LOWER_THREE_QUARTERS = 0xFC,
    /* In ASCII the search sees a cell as this shape: these dots hold the colour that the letter
     * should have, tagged with the letter, and the others hold the background's. */
    SHAPE_ART = 0x03,
};

enum { SHAPE_COUNT = 256, SEXTANT_COUNT = 64 };

/* The Unicode code point. */
uint32_t glyph_code(CellKind kind, unsigned shape);
