#include "common/scenes/scores/ending.h"

#include <string.h>

#include "common/scenes/hud.h"

enum { INK_BAD = 0xFF7070, INK_GOOD = 0x7CE8A0 };

static const Wording SAVES[] = {
    [SAVE_SENT] = {"Saving...", "Saving...", LABEL_DIM},
    [SAVE_DONE] = {"Score saved", "Saved", INK_GOOD},
    [SAVE_FAILED] = {"Score could not be saved", "Could not be saved", INK_BAD},
    [SAVE_UNANSWERED] = {"Not saved yet: the store has not answered", "Not saved yet", INK_BAD},
    [SAVE_WAITING] = {"Not saved yet, but will be even if you leave", "Not saved yet",
                      LABEL_ACCENT},
    [SAVE_AT_RISK] = {"Not saved yet, and may be lost. Still trying", "May be lost", INK_BAD},
};

static void add_wording(Card *card, const Canvas *canvas, Wording wording)
{
    card_add(card, wording.color, "%s", card_pick(canvas, wording.full, wording.brief));
}

static void add_prompt(Card *card, const Canvas *canvas, const Keeper *keeper, bool listening)
{
    card_add(card, LABEL_ACCENT, "%s", card_pick(canvas, "A high score!", "High score!"));
    card_add(card, LABEL_INK, "%s: %-*s", card_pick(canvas, "Your nickname", "Name"),
             NICKNAME_MAX + 1, "");
    /* The field has a fixed width, so that the line stays put as it fills. */
    char *field = strchr(card->lines[card->line_count - 1].text, ':') + 2;
    size_t length = strlen(keeper->typed);
    memcpy(field, keeper->typed, length);
    if (listening) field[length] = '_';
}

void ending_draw(Card *card, Canvas *canvas, const Keeper *keeper, const EndingKeys *keys,
                 bool listening)
{
    const Wording *save = &SAVES[keeper->state];
    if (keeper->is_record) card->score_color = LABEL_ACCENT;
    if (keeper->state == SAVE_NAMING) {
        add_prompt(card, canvas, keeper, listening);
        add_wording(card, canvas, keys->save_and_again);
        if (!listening) card->lines[card->line_count - 1].color = LABEL_PANEL;
    } else {
        if (keeper->is_record)
            card_add(card, LABEL_ACCENT, "Your best yet!");
        else if (keeper->standings.personal_best > card->score)
            card_add(card, LABEL_DIM, "%s %u%s", card_pick(canvas, "Your best is", "Best"),
                     keeper->standings.personal_best, card->unit);
        if (save->full) add_wording(card, canvas, *save);
        add_wording(card, canvas, keys->again);
        card->standings = &keeper->standings;
        card->board_rows_max = BOARD_ROWS;
    }
    card->has_footer = true;
    card_draw(card, canvas, canvas->rows / 12, canvas->rows - 1);
}

void ending_draw_save(Canvas *canvas, const Keeper *keeper)
{
    const Wording *save = &SAVES[keeper->state];
    if (save->full) hud_draw_news(canvas, save->color, card_pick(canvas, save->full, save->brief));
}
