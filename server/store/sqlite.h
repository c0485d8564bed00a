/* The database in an SQLite file. */
#pragma once

#include "server/store/database.h"

/* The file is `path` followed by `suffix`. */
Database *sqlite_create(const char *path, const char *suffix, bool may_create, Error *error);
