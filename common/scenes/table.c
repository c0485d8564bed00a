#include "common/scenes/table.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/numbers.h"

extern const SceneType FLY_SCENE, RUN_SCENE, WATCH_SCENE, ATLAS_SCENE, WALK_SCENE, MAZE_SCENE,
    RAYS_SCENE, SNAKE_SCENE, CLOTH_SCENE, HOP_SCENE;

const SceneType *const SCENES[] = {&FLY_SCENE,   &RUN_SCENE,  &WATCH_SCENE, &ATLAS_SCENE,
                                   &WALK_SCENE,  &MAZE_SCENE, &RAYS_SCENE,  &SNAKE_SCENE,
                                   &CLOTH_SCENE, &HOP_SCENE};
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
    return NULL;
}

int scene_index(const SceneType *type)
{
    int index = 0;
    while (index < SCENE_COUNT - 1 && SCENES[index] != type) index++;
    return index;
}
