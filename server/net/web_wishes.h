/* Reads what a visitor asks for through the web door. Any thread. */
#pragma once

#include "common/base/error.h"
#include "server/base/quantity.h"
#include "server/net/transport.h"

/* A URL's arguments as the visitor wrote them. nullptr is not given. */
typedef struct {
    const char *seed, *size, *term, *colors, *glyphs, *fps;
    bool is_stream; /* and not a WebSocket */
} WebWishes;

/* Fills in a visit to `scene`, a name from the table. The error may quote any byte. */
bool web_wishes_apply(const WebWishes *wishes, const char *scene, Visit *visit, Error *error);

/* Takes "resize 120x40". */
bool web_wishes_read_resize(const char *message, Size *size);
