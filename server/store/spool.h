/* Scores that wait for the store, as files that outlast the process: one for each, named by its
 * ticket. Processes may share a folder, since a ticket is saved only once. Any thread; calls wait
 * on the disk. */
#pragma once

#include <limits.h>

#include "server/store/store.h"

typedef struct {
    char folder[PATH_MAX];
    bool store_is_named; /* by the `store` setting */
} Spool;

/* Returns once the file is whole and safe on disk. Makes the folder, but not its parent. */
bool spool_write(const Spool *spool, const Entry *entry, Error *error);

void spool_remove(const Spool *spool, const Entry *entry);

/* Takes over the entry's replay. */
typedef void SpoolVisitor(void *owner, Entry entry);

/* Oldest first. A file that cannot be read is logged, and left as it is. So is one that waits for a
 * named store if ours is not, or `play` would take a server's scores into a file of its own. */
void spool_read(const Spool *spool, SpoolVisitor *visitor, void *owner);
