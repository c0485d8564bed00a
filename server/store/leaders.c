/* Runs are read best first, and a player's lesser ones are passed over here. SQL that does the same
 * needs a search for each run, which is several times slower. */
#include "server/store/leaders.h"

#include <string.h>

/* Three pages cover ten leaders who each have all the runs that a player may keep. */
enum { FIRST_PAGE_ROWS = 50, PAGE_GROWTH = 4 };

#define PAGE(condition)                                                                            \
    "SELECT player, nickname, score, seed, id FROM runs r WHERE game = $3" condition               \
    " ORDER BY" BEST_FIRST "LIMIT $1 OFFSET $2"

typedef struct {
    Leaders leaders;
    char players[BOARD_ROWS][STORE_KEY_MAX + 1];
} Search;

static void consider_run(Database *database, Search *search)
{
    Board *board = &search->leaders.board;
    const char *player = database_text(database, 0);
    for (int i = 0; i < board->count; i++)
        if (strncmp(search->players[i], player, STORE_KEY_MAX) == 0) return;

    int place = board->count++;
    BoardRow *row = &board->rows[place];
    tables_read_text(database, 0, search->players[place], sizeof search->players[place]);
    tables_read_text(database, 1, row->nickname, sizeof row->nickname);
    row->score = (uint32_t)database_number(database, 2);
    row->seed = tables_read_seed(database, 3);
    search->leaders.runs[place] = database_number(database, 4);
}

static Leaders find(Database *database, const char *sql, const char *game, int64_t wanted)
{
    Search search = {};
    for (int64_t read = 0, rows = FIRST_PAGE_ROWS;; rows *= PAGE_GROWTH) {
        int64_t end = read + rows;
        const Value *values = VALUES(NUMBER(rows), NUMBER(read), TEXT(game), NUMBER(wanted));
        for (bool more = database_run(database, sql, values); more;
             more = database_next(database)) {
            consider_run(database, &search);
            if (search.leaders.board.count == BOARD_ROWS) return search.leaders;
            read++;
        }
        if (read < end) return search.leaders;
    }
}

Leaders leaders_of_all_time(Database *database, const char *game)
{
    return find(database, PAGE(""), game, 0);
}

Leaders leaders_of_day(Database *database, const char *game, int64_t day)
{
    return find(database, PAGE(" AND day = $4"), game, day);
}

Leaders leaders_under_rules(Database *database, const char *game, uint32_t rules)
{
    return find(database, PAGE(" AND rules = $4"), game, rules);
}
