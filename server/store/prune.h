/* Keeps the store within its limits. For use inside a transaction that writes.
 *
 * A count takes a pass over the tables, so saves keep running totals. A removal leaves those too
 * high, which is harmless: the store is counted afresh before anything is dropped. */
#pragma once

#include "server/store/tables.h"

/* Drops a player's runs that can never be shown, and the poorest of any past a fair share.
 * Returns how much went. */
StoreLimits prune_player(Database *database, const char *player, const char *game, int64_t day);

/* Returns the totals. */
StoreLimits prune_add_to_totals(Database *database, const StoreLimits *growth);

/* Adds `growth` to the totals. Never drops a run that is on a board on `day`, or the run numbered
 * `newest`, or their players. */
void prune_to_limits(Database *database, const StoreLimits *growth, const StoreLimits *limits,
                     int64_t day, int64_t newest);

/* Makes the totals exact, and returns whether they are within the limits. */
bool prune_recount(Database *database, const StoreLimits *limits);
