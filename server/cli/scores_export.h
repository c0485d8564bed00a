/* Stored runs as one JSON document, with a line for each run. The main thread only. */
#pragma once

#include "server/store/admin.h"

/* `path` is as for output_open. */
bool scores_export(Store *store, const RunFilter *filter, const char *path, Error *error);
