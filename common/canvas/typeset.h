/* The picture in plain ASCII. It is painted as usual, but in colours that each carry a letter, and
 * then set in those letters. That gives each thing a shape of its own, which shading could not. */
#pragma once

#include "common/canvas/canvas.h"

enum {
    TYPESET_LETTER_BITS = 0x7F,
    TYPESET_OUTLINED = ':', /* only the cells at the edge of this letter's shapes are set */
};

#define TYPESET_INK(color, letter) (((color) & ~TYPESET_LETTER_BITS) | (letter))

/* Blocks in one colour say less than letters do. */
static inline bool typeset_suits(Look look)
{
    return look.glyphs == GLYPHS_ASCII || look.colors == COLORS_NONE;
}

/* Sets the cells that have no text yet, and blacks out the pixels. */
void typeset_picture(Canvas *canvas);
