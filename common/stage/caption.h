/* The bottom row: the seed, a reminder of the keys that fades, the sign of a pause, and notices. */
#pragma once

#include "common/scenes/scene.h"

typedef struct {
    int reminder_ticks, notice_ticks; /* that each has left */
    char notice[100];
} Caption;

typedef enum {
    CAPTION_USUAL,
    CAPTION_QUIET, /* notices only */
    CAPTION_PAUSED,
} CaptionMode;

/* Shows the reminder again. */
void caption_remind(Caption *caption);
void caption_notify(Caption *caption, const char *text);
void caption_advance(Caption *caption, int ticks);
bool caption_is_still(const Caption *caption, CaptionMode mode);
void caption_draw(const Caption *caption, Canvas *canvas, const SceneType *type, const Seed *seed,
                  CaptionMode mode);
