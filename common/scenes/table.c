#include "common/scenes/table.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/numbers.h"

// clang-format off
#define EACH_SCENE(X) \
    X(FLY_SCENE)      \
    X(RUN_SCENE)      \
    X(WATCH_SCENE)    \
    X(ATLAS_SCENE)    \
    X(WALK_SCENE)     \
    X(MAZE_SCENE)     \
    X(RAYS_SCENE)     \
    X(SNAKE_SCENE)    \
    X(CLOTH_SCENE)    \
    X(HOP_SCENE)
// clang-format on

#define DECLARE(scene) extern const SceneType scene;
#define POINT_TO(scene) &(scene),

EACH_SCENE(DECLARE)
const SceneType *const SCENES[] = {EACH_SCENE(POINT_TO)};
const int SCENE_COUNT = COUNT_OF(SCENES);

const SceneType *scene_find(const char *name, Error *error)
{
    for (int i = 0; i < SCENE_COUNT; i++)
        if (strcasecmp(SCENES[i]->name, name) == 0) return SCENES[i];

    char names[256] = "";
    for (int i = 0; i < SCENE_COUNT; i++) {
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", SCENES[i]->name);
    }
    error_set(error, "there is no scene '%.40s'; the scenes are %s", name, names);
    return nullptr;
}

const SceneType *scene_find_scored(const char *name, Error *error)
{
    const SceneType *type = scene_find(name, error);
    if (!type || scene_keeps_scores(type)) return type;
    error_set(error, "%s keeps no scores", type->name);
    return nullptr;
}

int scene_index(const SceneType *type)
{
    int index = 0;
    while (index < SCENE_COUNT - 1 && SCENES[index] != type) index++;
    return index;
}
