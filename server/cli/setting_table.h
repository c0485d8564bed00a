/* The options of `serve`. A row with a Field as its detail is a setting: also a key in the INI file
 * and a TTYSCAPE_* variable. Constant data. */
#pragma once

#include <stddef.h>

#include "server/cli/command.h"

/* Rows for the table of a command that only needs to find the scores. */
#define CONFIG_OPTION .name = "config", .value = "FILE", .help = "read settings from this INI file"
#define STATE_DIR_OPTION                                                                           \
    .name = "state-dir", .value = "DIR",                                                           \
    .help = "the folder for the host key and scores (default: $STATE_DIRECTORY, else "             \
            "$XDG_STATE_HOME/ttyscape, else ~/.local/state/ttyscape)"
#define STORE_OPTION                                                                               \
    .name = "store", .value = "URL",                                                               \
    .help = "where scores are kept: sqlite:PATH or postgresql://USER@HOST/NAME "                   \
            "(default: SQLite in the state folder)"

enum { WORKERS_MAX = 256, SECONDS_MAX = 7 * 24 * 60 * 60 };

typedef enum {
    FIELD_NUMBER,
    FIELD_SEED,
    FIELD_NETWORKS,
    FIELD_TEXT,    /* of PATH_MAX bytes */
    FIELD_STORE,   /* the same, and a URL that the store takes */
    FIELD_DOOR,    /* an Endpoint whose bare port follows `public` */
    FIELD_PRIVATE, /* an Endpoint whose bare port is on loopback */
    FIELD_PUBLIC,  /* the switch itself, which has no place in Settings */
    FIELD_ORIGINS, /* text, and a list of web origins */
} FieldKind;

typedef struct {
    FieldKind kind;
    size_t offset, size; /* in Settings */
    int low, high;       /* for a number */
    bool needs_restart;
} Field;

extern const Option SERVE_OPTIONS[];
