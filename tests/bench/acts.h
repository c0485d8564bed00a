/* How a visitor keeps each scene in motion. */
#pragma once

#include "common/scenes/scene.h"
#include "tests/bench/crowd.h"

typedef struct {
    const char *name; /* the scene's, or that and a dash and a word for a further act in it */
    const char *opening;
    Habit habit;
    int weight; /* if not 0, it costs about this many flyovers, so fewer visitors are sent */
} Act;

enum { ACTS_MAX = 32 };

/* Every scene of the table has at least one. Returns how many there are. */
int acts_list(Act acts[ACTS_MAX]);

Act act_find(const char *name);
const SceneType *act_scene(const Act *act);

/* Brings `count` more visitors to the act's scene in each crowd, and types the opening for them.
 * `setups` has one for each crowd. */
void act_gather(const Act *act, Crowd *crowds, const ClientSetup *setups, int crowd_count,
                int count);
