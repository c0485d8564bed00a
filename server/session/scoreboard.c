#include "server/session/scoreboard.h"

static void print_board(Buffer *out, const char *game, const char *period, const Board *board,
                        const char *newline)
{
    buffer_printf(out, "%s: %s%s", game, period, newline);
    if (board->count == 0) {
        buffer_printf(out, "  no scores yet%s", newline);
        return;
    }
    buffer_printf(out, "%4s  %-*s  %8s  %s%s", "#", NICKNAME_MAX, "name", "score", "seed", newline);
    for (int i = 0; i < board->count; i++) {
        const BoardRow *row = &board->rows[i];
        buffer_printf(out, "%4d  %-*s  %8u  %s%s", i + 1, NICKNAME_MAX, row->nickname, row->score,
                      row->seed.text, newline);
    }
}

void scoreboard_print(Buffer *out, const char *game, const Standings *standings,
                      const char *newline)
{
    print_board(out, game, "today (UTC)", &standings->today, newline);
    buffer_append_text(out, newline);
    print_board(out, game, "all time", &standings->all_time, newline);
    if (standings->nickname[0])
        buffer_printf(out, "%sYou are %s, and your best is %u.%s", newline, standings->nickname,
                      standings->personal_best, newline);
}
