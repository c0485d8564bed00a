/* The part of relief_draw() that paints the land and the sea. */
#pragma once

#include "common/render/relief.h"

enum { RELIEF_ROWS = 3, RELIEF_ROW_SPARE = 34 }; /* heights: a pixel at each end, and two vectors */

enum { RELIEF_INKS = 16 }; /* by Ground, and as many as the widest vector holds */
static_assert((int)GROUND_COUNT <= RELIEF_INKS, "an ink for each ground");

typedef struct {
    const World *world;
    const ReliefFrame *frame;
    bool is_inked;              /* for sixteen colours: flat inks with hard edges */
    Color grounds[RELIEF_INKS]; /* on level ground */
    Color shaded[RELIEF_INKS];  /* the darker inks */
} Painter;

/* `rows` is working memory: RELIEF_ROWS of the canvas's width and RELIEF_ROW_SPARE. */
typedef void ReliefGround(Canvas *canvas, const Painter *painter, float *rows);
KERNEL_DECLARE(ReliefGround, relief_ground);
