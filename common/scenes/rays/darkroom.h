/* Decides how many rays a live frame gets. A moving picture has one a pixel, or fewer on a huge
 * canvas or a busy machine. A paused one is refined a few tiles a frame and then only copied. */
#pragma once

#include "common/canvas/canvas.h"
#include "common/render/rays/tracer.h"

enum { FRAME_RAYS_MAX = 64 * 1024 }; /* from the eye */

/* Zeroed, it is ready. */
typedef struct {
    float strain;   /* the canvas's load, smoothed */
    int coarseness; /* steps below full detail */

    Exposure print; /* the paused picture; its pixels are owned, or nullptr */
    int tiles_left; /* to refine */
} Darkroom;

/* Each paints every pixel. */
void darkroom_draw_moving(Darkroom *darkroom, Canvas *canvas, const RayView *view, Isa isa);
void darkroom_draw_paused(Darkroom *darkroom, Canvas *canvas, const RayView *view, Isa isa);

/* Frees the paused picture. Call it when the view changes, and at the end. */
void darkroom_discard(Darkroom *darkroom);

bool darkroom_is_finished(const Darkroom *darkroom);

/* The whole canvas at full detail. */
Exposure darkroom_exposure(const Canvas *canvas, int samples);
