/* The web page's files, compiled into the program by client-scripts/CMakeLists.txt. They are
 * constants, so any thread may read them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *path; /* "/" is the page, and "/console" the console client's page */
    const char *content_type;
    const char *etag; /* as the header's value: weak, so that it stands for both encodings */
    const uint8_t *bytes;
    size_t size;
    const uint8_t *gzipped;
    size_t gzipped_size;
} WebAsset;

/* The last has no path. */
extern const WebAsset WEB_ASSETS[];

/* `path` has no query. Returns nullptr if there is no such file. */
const WebAsset *web_asset_find(const char *path);
