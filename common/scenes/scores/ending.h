/* What every game says about a score: the prompt for a nickname, how the save went, the boards. */
#pragma once

#include "common/scenes/scores/card.h"
#include "common/scenes/scores/keeper.h"

typedef struct {
    Wording again; /* the keys for another game */
    Wording save_and_again;
} EndingKeys;

/* Completes a card that has the score and the cause of the end, and draws it. `listening`: a key
 * now types or restarts. */
void ending_draw(Card *card, Canvas *canvas, const Keeper *keeper, const EndingKeys *keys,
                 bool listening);

/* How the last save went, for a player who did not stay to see. */
void ending_draw_save(Canvas *canvas, const Keeper *keeper);
