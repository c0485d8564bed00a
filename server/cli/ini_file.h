/* Reads an INI file as people write it: any line ending of today, a BOM, indents, comments after
 * # or ;, values in quotes, and lists that go on in indented lines after a comma. Sections only
 * group keys. Any thread. */
#pragma once

#include "common/base/error.h"

typedef bool IniEntry(void *owner, const char *key, const char *value, int line, Error *error);

/* Stops at the first fault, the callee's too, and puts "PATH:LINE: " before its message. */
bool ini_file_read(const char *path, IniEntry *entry, void *owner, Error *error);
