/* The top row of text, which is laid out alike in every scene: what is going on at the left, the
 * score at the right, and between them as many hints as fit. */
#pragma once

#include "common/canvas/label.h"
#include "common/scenes/scene.h"

enum { HUD_TICKS = 4 * TICKS_PER_SECOND }; /* that a row which fades shows for, fade included */

/* Any part may be left out. */
typedef struct {
    const char *name; /* a word or two, picked out: the pilot, the place, the level */
    char state[80];   /* clauses between commas; the last ones go on a narrow screen */
    char score[24];
    bool is_record;
    const KeyHelp *hints; /* the most useful first; ends with a zeroed row */
    int fade;             /* as in LabelStyle */
} Hud;

void hud_draw(Canvas *canvas, const Hud *hud);

/* Adds a clause to the state, if that has room. */
[[gnu::format(printf, 2, 3)]]
void hud_add_state(Hud *hud, const char *format, ...);

/* Fills in the score. A `best` that is not 0 joins the state, and a score past it is a record. */
void hud_set_score(Hud *hud, uint32_t score, const char *unit, uint32_t best);

/* A sentence below the top row, on two rows if need be. */
void hud_draw_news(Canvas *canvas, Color ink, const char *text);

/* Ends just before column `end`, with as many of the hints as fit from column `start`. */
void hud_draw_hints(Canvas *canvas, int row, int start, int end, const KeyHelp *hints, int fade);

/* For text that goes after so many ticks. */
int hud_fade(int ticks_left);
