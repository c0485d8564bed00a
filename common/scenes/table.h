/* Every scene, in the menu's order. Menu, help, routing and `render` all follow from this. */
#pragma once

#include "common/base/error.h"
#include "common/scenes/scene.h"

extern const SceneType *const SCENES[];
extern const int SCENE_COUNT;

/* Ignores letter case. The error lists the names; `name` must be safe to print. */
const SceneType *scene_find(const char *name, Error *error);

/* The same, for one that keeps scores. */
const SceneType *scene_find_scored(const char *name, Error *error);

/* Its row in SCENES. */
int scene_index(const SceneType *type);
