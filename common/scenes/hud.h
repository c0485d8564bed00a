/* The top row of text, which is laid out alike in every scene: what is going on at the left, the
 * score at the right, and between them as many hints as fit. */
#pragma once

#include "common/canvas/label.h"
#include "common/scenes/scene.h"

enum {
    HUD_TICKS = 4 * TICKS_PER_SECOND, /* that a row which fades shows for, the fade included */
    HUD_BRIEF_BELOW_COLS = 46,
};

/* Any part may be left out. */
typedef struct {
    const char *name; /* a word or two, picked out: the pilot, the place, the level */
    char state[64];   /* loses words from its end on a narrow screen */
    char score[24];
    bool is_record;
    const KeyHelp *hints; /* the most useful first; ends with a zeroed row */
    int fade;             /* as in LabelStyle */
} Hud;

void hud_draw(Canvas *canvas, const Hud *hud);

/* Fills in the score, which is a record once it is past a `best` that is not 0. */
void hud_set_score(Hud *hud, uint32_t score, const char *unit, uint32_t best);

/* A score to beat, on a row below the score. A narrow screen has none. */
void hud_draw_rival(Canvas *canvas, int row, const char *who, uint32_t score, const char *unit);

/* Ends just before column `end`, with as many of the hints as fit from column `start`. */
void hud_draw_hints(Canvas *canvas, int row, int start, int end, const KeyHelp *hints, int fade);

/* For text that goes after so many ticks. */
int hud_fade(int ticks_left);
