/* A scene playing itself in a corner of the menu. It makes no world: a scene that needs one shows
 * the world that the visitor is in, or else its poster. A zeroed Preview is closed. */
#pragma once

#include "common/scenes/scene.h"
#include "common/stage/panel.h"

typedef struct {
    const SceneType *type;
    SceneSetup setup;
    int wait_ticks; /* a scene with a world takes longer to create, so the cursor must rest first */
    int ticks_left; /* then it stops, so that a menu left open costs nothing */
    void *scene;    /* made when it is first drawn, so that a flood of keys makes none */
    Outbox outbox;  /* nobody answers */
    Canvas canvas;
} Preview;

/* Turns to `type`, unless it is there. `host` is the scene that is on, and `setup` its own, whose
 * world must last until the preview turns or closes. */
void preview_choose(Preview *preview, const SceneType *type, const SceneType *host,
                    const SceneSetup *setup);
void preview_close(Preview *preview);

void preview_advance(Preview *preview, int ticks);

static inline bool preview_is_still(const Preview *preview)
{
    return !preview->wait_ticks && (!preview->scene || !preview->ticks_left);
}

/* Replaces the text in these cells, which must be on the canvas. */
void preview_draw(Preview *preview, Canvas *canvas, Panel pane);
