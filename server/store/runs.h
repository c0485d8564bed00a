/* Puts a run in the tables, once. For use inside a transaction that writes. */
#pragma once

#include "server/store/nickname.h"

/* Whether a run has that ticket, or had it until it was removed. Fills in the nickname that it
 * stands under. */
bool runs_find(Database *database, const char *ticket, Identity *identity);

/* Returns the run's number. */
int64_t runs_insert(Database *database, const Identity *identity, const Entry *entry);
