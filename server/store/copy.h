/* Adds one store's players, runs and replays to another. Servers may be using both. As store.h
 * otherwise. */
#pragma once

#include "server/store/store.h"

typedef struct {
    int64_t found, added; /* the others were there already */
} CopyCount;

typedef struct {
    CopyCount players, runs;
    bool is_over_limits; /* so the next save there will prune */
} CopyReport;

/* Removes nothing from either. A key that has a nickname in `to` keeps it, and so does whoever
 * holds a nickname there. After a failure, another copy adds what is still missing. */
bool store_copy(Store *from, Store *to, CopyReport *report, Error *error);
