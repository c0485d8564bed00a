#include "common/scenes/run/screens.h"

#include "common/base/numbers.h"
#include "common/canvas/typeset.h"
#include "common/scenes/run/lettering.h"
#include "common/scenes/scores/ending.h"

enum { TITLE_BOARD_ROWS = 5 };

static_assert((int)LETTERING_ROWS == (int)CARD_DIGIT_ROWS, "the distance fits its card");

static const char METRES[] = " m";

static const Wording FATES[FATE_COUNT] = {
    [FATE_WALL] = {"hit a wall, face first", "Hit a wall", LABEL_INK},
    [FATE_FELL] = {"fell a long way to the street", "Fell", LABEL_INK},
    [FATE_LINTEL] = {"jumped too high for the window", "Missed the window", LABEL_INK},
    [FATE_CRUMBLED] = {"went down with the building", "Roof gave way", LABEL_INK},
    [FATE_CRANE] = {"missed the crane", "Missed the crane", LABEL_INK},
    [FATE_BOMB] = {"kicked a bomb", "Kicked a bomb", LABEL_INK},
    [FATE_FINISHED] = {"ran a whole marathon", "A marathon!", LABEL_ACCENT},
};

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

    Card keys = {};
    card_add(&keys, LABEL_ACCENT, "%s",
             daily ? card_pick(canvas, "Press Space to run today's course", "Space to run")
                   : card_pick(canvas, "Press Space to run this course", "Space to run"));
    card_add(&keys, LABEL_INK, "%s",
             card_pick(canvas, "Space jumps   Down hops, or cuts a jump short", "Down to hop"));
    if (keeper->renaming)
        card_add(
            &keys, LABEL_DIM, "%s",
            card_pick(canvas, "Your next high score will ask for a nickname", "Will ask a name"));
    else if (standings->personal_best && !card_is_narrow(canvas))
        card_add(&keys, LABEL_DIM, "%s%sour best is %u m", standings->nickname,
                 standings->nickname[0] ? ", y" : "Y", standings->personal_best);
    int keys_row = canvas->rows - 1 - canvas->rows / 20 - keys.line_count;
    card_draw(&keys, canvas, keys_row, keys_row + keys.line_count);

    Card boards = {.standings = standings, .board_rows_max = TITLE_BOARD_ROWS};
    card_draw(&boards, canvas, row, MIN(keys_row - 1, MAX(row + 4, canvas->rows * 4 / 9)));
}

void screens_draw_hud(Canvas *canvas, Hud hud, const Game *game, uint32_t best, const Replay *rival)
{
    hud_set_score(&hud, game_score(game), METRES, best);
    if (rival && rival->score != best)
        hud_add_state(&hud, "%s %u%s", rival->nickname, rival->score, METRES);
    hud_draw(canvas, &hud);
}

void screens_draw_hint(Canvas *canvas, bool releases)
{
    const char *hint =
        releases ? card_pick(canvas, "Tap Space to hop, hold it to jump far", "Hold to jump far")
                 : card_pick(canvas, "Space jumps far, Down hops", "Space jumps");
    label_print(canvas, canvas->cols / 2, canvas->rows / 4, on_panel(LABEL_INK, ALIGN_CENTER),
                " %s ", hint);
}

static Card card_of_fate(const Canvas *canvas, const Game *game, const char *who)
{
    const Wording *fate = &FATES[game->fate];
    Card card = {.unit = METRES,
                 .score = game_score(game),
                 .score_color = LABEL_INK,
                 .draw_large = lettering_draw_metres,
                 .clear_cols = canvas->cols * 3 / 10};
    if (card_is_narrow(canvas))
        card_add(&card, fate->color, "%s", fate->brief);
    else
        card_add(&card, fate->color, "%s %s.", who, fate->full);
    return card;
}

void screens_draw_ending(Canvas *canvas, const Game *game, const Keeper *keeper, bool listening)
{
    Card card = card_of_fate(canvas, game, "You");
    static const EndingKeys KEYS = {
        .again = {"Space runs again   n takes a new seed", "Space runs again", LABEL_INK},
        .save_and_again = {"Enter saves   Space saves and runs again", "Enter saves", LABEL_DIM},
    };
    ending_draw(&card, canvas, keeper, &KEYS, listening);
}

void screens_draw_epitaph(Canvas *canvas, const Game *game, const char *who)
{
    Card card = card_of_fate(canvas, game, who);
    card_draw(&card, canvas, canvas->rows / 12, canvas->rows - 1);
}
