/* The best run of each of a game's best players. For use inside a transaction. */
#pragma once

#include "server/store/tables.h"

typedef struct {
    Board board;
    int64_t runs[BOARD_ROWS]; /* the number of each row's run */
} Leaders;

Leaders leaders_of_all_time(Database *database, const char *game);
Leaders leaders_of_day(Database *database, const char *game, int64_t day);
Leaders leaders_under_rules(Database *database, const char *game, uint32_t rules);
