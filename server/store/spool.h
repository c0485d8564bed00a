/* Scores that wait for the store, as files that outlast the process: one for each, named by its
 * ticket. Processes may share a folder, since a ticket is saved only once. Any thread; calls wait
 * on the disk. */
#pragma once

#include "server/store/store.h"

/* Returns once the file is whole and safe on disk. Makes the folder, but not its parent. */
bool spool_write(const char *folder, const Entry *entry, Error *error);

void spool_remove(const char *folder, const Entry *entry);

/* Takes over the entry's replay. */
typedef void SpoolVisitor(void *owner, Entry entry);

/* Oldest first. A file that cannot be read is logged, and left as it is. */
void spool_read(const char *folder, SpoolVisitor *visitor, void *owner);
