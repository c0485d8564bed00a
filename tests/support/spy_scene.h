/* A scene that records what reaches it. All its instances share one record. */
#pragma once

#include "common/scenes/scene.h"

typedef struct {
    int steps, events;
    SceneStatus status; /* what it reports */
} Spy;

extern Spy spy;
extern const SceneType SPY_SCENE;
