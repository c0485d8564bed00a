#include "common/scenes/run/screens.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/run/card.h"
#include "common/scenes/run/lettering.h"
#include "common/scenes/run/typeset.h"

enum { NARROW_BELOW_COLS = 46, TITLE_BOARD_ROWS = 5, INK_BAD = 0xFF7070, INK_GOOD = 0x7CE8A0 };

/* Each wording has a short form, for a narrow screen. */
typedef struct {
    const char *full, *brief;
    Color color;
} Wording;

static const Wording FATES[FATE_COUNT] = {
    [FATE_WALL] = {"hit a wall, face first", "Hit a wall", LABEL_INK},
    [FATE_FELL] = {"fell a long way to the street", "Fell", LABEL_INK},
    [FATE_LINTEL] = {"jumped too high for the window", "Missed the window", LABEL_INK},
    [FATE_CRUMBLED] = {"went down with the building", "Roof gave way", LABEL_INK},
    [FATE_CRANE] = {"missed the crane", "Missed the crane", LABEL_INK},
    [FATE_BOMB] = {"kicked a bomb", "Kicked a bomb", LABEL_INK},
    [FATE_FINISHED] = {"ran a whole marathon", "A marathon!", LABEL_ACCENT},
};

static const Wording SAVES[] = {
    [SAVE_SENT] = {"Saving...", "Saving...", LABEL_DIM},
    [SAVE_DONE] = {"Score saved", "Saved", INK_GOOD},
    [SAVE_FAILED] = {"Score could not be saved", "Could not be saved", INK_BAD},
    [SAVE_UNANSWERED] = {"Not saved yet: the store has not answered", "Not saved yet", INK_BAD},
};

static bool is_narrow(const Canvas *canvas)
{
    return canvas->cols < NARROW_BELOW_COLS;
}

static const char *pick(const Canvas *canvas, const char *full, const char *brief)
{
    return is_narrow(canvas) ? brief : full;
}

static LabelStyle on_panel(Color color, Align align)
{
    return (LabelStyle){.fg = color, .bg = LABEL_PANEL, .align = align};
}

void screens_draw_title(Canvas *canvas, const Keeper *keeper, bool daily)
{
    const Standings *standings = &keeper->standings;
    int middle = canvas->cols / 2, row = canvas->rows / 14;
    int size = MIN(MIN(canvas->cols / (LOGO_COLS + 6), canvas->rows / 16), 3);
    if (size && !typeset_suits(canvas->look)) {
        lettering_draw_logo(canvas, middle, row, size);
        row += size * LETTERING_ROWS;
    } else {
        label_print(canvas, middle, row++, on_panel(LABEL_ACCENT, ALIGN_CENTER), " ROOFTOP RUN ");
    }

    Card keys = {0};
    card_add(&keys, LABEL_ACCENT, "%s",
             daily ? pick(canvas, "Press SPACE to run today's course", "SPACE to run")
                   : pick(canvas, "Press SPACE to run this course", "SPACE to run"));
    card_add(&keys, LABEL_INK, "%s",
             pick(canvas, "SPACE jumps    DOWN hops, or cuts a jump short", "DOWN to hop"));
    if (keeper->renaming)
        card_add(&keys, LABEL_DIM, "%s",
                 pick(canvas, "Your next high score will ask for a nickname", "Will ask a name"));
    else if (standings->personal_best && !is_narrow(canvas))
        card_add(&keys, LABEL_DIM, "%s%sour best is %u m", standings->nickname,
                 standings->nickname[0] ? ", y" : "Y", standings->personal_best);
    int keys_row = canvas->rows - 1 - canvas->rows / 20 - keys.line_count;
    card_draw(&keys, canvas, keys_row, keys_row + keys.line_count);

    Card boards = {.standings = standings, .board_rows_max = TITLE_BOARD_ROWS};
    card_draw(&boards, canvas, row, MIN(keys_row - 1, MAX(row + 4, canvas->rows * 4 / 9)));
}

void screens_draw_score(Canvas *canvas, const Game *game, uint32_t best, const Replay *rival)
{
    uint32_t score = game_score(game);
    LabelStyle style = on_panel(best && score > best ? LABEL_ACCENT : LABEL_INK, ALIGN_RIGHT);
    int row = 0;
    label_print(canvas, canvas->cols, row++, style, " %u m ", score);
    if (is_narrow(canvas)) return;
    style = (LabelStyle){.fg = LABEL_DIM, .bg = COLOR_CLEAR, .align = ALIGN_RIGHT};
    if (best) label_print(canvas, canvas->cols - 1, row++, style, "your best %u m", best);
    if (rival && rival->score != best)
        label_print(canvas, canvas->cols - 1, row, style, "%s %u m", rival->nickname, rival->score);
}

void screens_draw_hint(Canvas *canvas, bool releases)
{
    const char *hint =
        releases ? pick(canvas, "Tap SPACE to hop, hold it to jump far", "Hold to jump far")
                 : pick(canvas, "SPACE jumps far, DOWN hops", "SPACE jumps");
    label_print(canvas, canvas->cols / 2, canvas->rows / 4, on_panel(LABEL_INK, ALIGN_CENTER),
                " %s ", hint);
}

void screens_draw_save(Canvas *canvas, const Keeper *keeper)
{
    const Wording *save = &SAVES[keeper->state];
    if (save->full)
        label_print(canvas, 0, is_narrow(canvas), on_panel(save->color, ALIGN_LEFT), " %s ",
                    pick(canvas, save->full, save->brief));
}

static Card card_of_fate(const Canvas *canvas, const Game *game, const char *who)
{
    const Wording *fate = &FATES[game->fate];
    Card card = {.shows_metres = true, .metres = game_score(game), .metres_color = LABEL_INK};
    if (is_narrow(canvas))
        card_add(&card, fate->color, "%s", fate->brief);
    else
        card_add(&card, fate->color, "%s %s.", who, fate->full);
    return card;
}

static void add_prompt(Card *card, const Canvas *canvas, const Keeper *keeper, bool listening)
{
    card_add(card, LABEL_ACCENT, "%s", pick(canvas, "A high score!", "High score!"));
    card_add(card, LABEL_INK, "%s: %-*s", pick(canvas, "Your nickname", "Name"), NICKNAME_MAX + 1,
             "");
    /* The field has a fixed width, so that the line stays put as it fills. */
    char *field = strchr(card->lines[card->line_count - 1].text, ':') + 2;
    size_t length = strlen(keeper->typed);
    memcpy(field, keeper->typed, length);
    if (listening) field[length] = '_';
    card_add(card, listening ? LABEL_DIM : LABEL_PANEL, "%s",
             pick(canvas, "ENTER saves    SPACE saves and runs again", "ENTER saves"));
}

void screens_draw_ending(Canvas *canvas, const Game *game, const Keeper *keeper, bool listening)
{
    Card card = card_of_fate(canvas, game, "You");
    const Wording *save = &SAVES[keeper->state];
    if (keeper->is_record) card.metres_color = LABEL_ACCENT;
    if (keeper->state == SAVE_NAMING) {
        add_prompt(&card, canvas, keeper, listening);
    } else {
        if (keeper->is_record)
            card_add(&card, LABEL_ACCENT, "Your best yet!");
        else if (keeper->standings.personal_best > card.metres)
            card_add(&card, LABEL_DIM, "%s %u m", pick(canvas, "Your best is", "Best"),
                     keeper->standings.personal_best);
        if (save->full) card_add(&card, save->color, "%s", pick(canvas, save->full, save->brief));
        card_add(&card, LABEL_INK, "%s",
                 pick(canvas, "SPACE runs again    n takes a new course", "SPACE runs again"));
        card.standings = &keeper->standings;
        card.board_rows_max = BOARD_ROWS;
    }
    card.has_footer = true;
    card_draw(&card, canvas, canvas->rows / 12, canvas->rows - 1);
}

void screens_draw_epitaph(Canvas *canvas, const Game *game, const char *who)
{
    Card card = card_of_fate(canvas, game, who);
    card_draw(&card, canvas, canvas->rows / 12, canvas->rows - 1);
}
