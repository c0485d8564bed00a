/* Paints a game: everything but the words and panels above it. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/scenes/run/tape.h"

enum {
    /* A death holds its pose this long before the blood, as a late jump may yet undo it. */
    PICTURE_PAUSE_TICKS = 18,
    PICTURE_STILL_TICKS = 160, /* after the end, from which on nothing moves */
};

typedef struct {
    const Playback *ghost; /* another run on the same course, or nullptr */
    bool under_title;      /* the sun and the helicopter keep out of the top quarter */
} PictureExtras;

void picture_draw(Canvas *canvas, const Game *game, PictureExtras extras);
