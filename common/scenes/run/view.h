/* Where the course falls on a canvas, for one frame. Every size shows the same stretch of it. The
 * roofs scroll by whole cells and lie on whole rows, so their cells keep to two colours, and the
 * camera never moves up or down. */
#pragma once

#include "common/canvas/sprite.h"
#include "common/canvas/typeset.h"
#include "common/scenes/run/game.h"
#include "common/scenes/run/palette.h"

enum {
    ZOOM_ONE = 256, /* at 120x40 */
    /* Below each of these, the art is simpler. */
    ZOOM_MEDIUM = ZOOM_ONE * 7 / 8,
    ZOOM_SMALL = ZOOM_ONE * 5 / 8,
    ZOOM_TINY = ZOOM_ONE * 3 / 8,
};

typedef struct {
    Canvas *canvas;
    const Game *game;
    Palette palette;
    int zoom;        /* pixels a unit, of ZOOM_ONE, for heights and for sprites */
    int cell_length; /* of course */
    int first_cell;
    int ground;    /* the pixel row of height 0 */
    int dot_width; /* in pixels */
    int shake_x, shake_y;
} View;

View view_make(Canvas *canvas, const Game *game);

/* The pixel column where x's cell starts. */
int view_x(const View *view, int x);

/* The pixel row of `y`, for a thing that belongs to a roof at height `top`. */
int view_y(const View *view, int top, int y);

/* Units as pixels: rounded, to whole dots of height, and to whole cells of width. Never 0. */
int view_pixels(const View *view, int units);
int view_dots(const View *view, int units);
int view_cells(const View *view, int units);

/* A sprite's length in pixels. Sprites are halved or multiplied, as other scales would smudge them.
 */
int view_sprite_size(const View *view, int length);

/* Draws a sprite at that scale, standing on the middle of its bottom edge at (x, y). */
void view_sprite(const View *view, const Sprite *sprite, SpritePlace place);

/* Writes letters over the picture, from a cell. Spaces are clear. */
void view_letters(const View *view, int col, int row, const char *letters, Color color);

/* Whether there are dots enough for small things to be more than smudges. */
static inline bool view_is_detailed(const View *view)
{
    return view->zoom >= (view->dot_width > 1 ? ZOOM_MEDIUM : ZOOM_SMALL) &&
           !typeset_suits(view->canvas->look);
}

/* One dot at a pixel. */
void view_dot(const View *view, int x, int y, Color color);

/* Half the width, in whole dots, of the row of dots that starts `down` pixels below a disc's
 * middle. */
int view_half_chord(const View *view, int radius, int down);

void view_disc(const View *view, int x, int y, int radius, Color color);

void view_line(const View *view, int left, int left_y, int right, int right_y, Color color);

/* Random bits that depend on two numbers alone. */
static inline uint32_t view_hash(uint32_t first, int second)
{
    return (uint32_t)random_mix(((uint64_t)first << 32 | (uint32_t)second) + 1);
}
