/* Small pictures that look in the source as they do on screen. A letter is one dot, as wide as a
 * pixel and twice as tall: a quarter of a cell. '#', '+' and 'o' are three inks; others are clear.
 */
#pragma once

#include "common/canvas/canvas.h"

enum { DOT_HEIGHT = 2, SPRITE_INKS = 3 };

typedef struct {
    int width, height; /* of one frame, in dots */
    /* Frames stand side by side, with one letter between them. */
    const char *const *rows;
} Sprite;

/* An initialiser, outside any function, from the frame's width and the rows. */
#define SPRITE(frame_width, ...)                                                                   \
    {                                                                                              \
        .width = (frame_width),                                                                    \
        .height = sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *),                    \
        .rows = (const char *const[]){__VA_ARGS__},                                                \
    }

typedef struct {
    int frame;
    int x, y, width, height; /* the pixels to stretch it over */
    bool turned;             /* by half a turn */
    Color inks[SPRITE_INKS];
} SpritePlace;

/* The width in pixels of the smallest dot that a look can show. */
static inline int sprite_dot_width(Look look)
{
    return look.glyphs <= GLYPHS_HALF ? CELL_WIDTH : 1;
}

/* Snaps the sprite to the dots that the canvas's look can show, and clips. Where it shrinks, ink
 * wins over clear, so thin lines stay whole. */
void sprite_draw(Canvas *canvas, const Sprite *sprite, const SpritePlace *place);
