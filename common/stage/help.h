/* The list of keys that `?` shows. */
#pragma once

#include "common/scenes/scene.h"

/* The keys of every scene. It ends with a zeroed row. */
extern const KeyHelp COMMON_KEYS[];

/* A zeroed one starts at the top. */
typedef struct {
    int first;  /* row in sight */
    int hidden; /* rows that the last drawing had no room for */
} Help;

/* Returns whether the key scrolls the list, which it does only if that is cut short. */
bool help_press(Help *help, uint32_t key);

void help_draw(Help *help, Canvas *canvas, const SceneType *type);
