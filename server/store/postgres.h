/* The database on a PostgreSQL server, which several nodes may share. */
#pragma once

#include "server/store/database.h"

Database *postgres_create(const char *url, bool may_create, Error *error);
