/* Keeps the store within its limits. For use inside a transaction that writes. */
#pragma once

#include "server/store/tables.h"

/* Drops a player's runs that can never be shown, and the poorest of any past a fair share. */
void prune_player(Database *database, const char *player, const char *game, int64_t day);

/* Never drops a run that is on a board on `day`, or the run numbered `newest`, or their players. */
void prune_to_limits(Database *database, const StoreLimits *limits, int64_t day, int64_t newest);
