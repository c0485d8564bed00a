/* The list of keys that `?` shows. */
#pragma once

#include "common/scenes/scene.h"

/* The keys of every scene. It ends with a zeroed row. */
extern const KeyHelp COMMON_KEYS[];

void help_draw(Canvas *canvas, const SceneType *type);
