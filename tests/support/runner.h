/* What the runner's tests share: runs played by the bot, and a scene with a mock for a store. */
#pragma once

#include "common/scenes/run/attempt.h"
#include "common/scenes/scene.h"

Seed runner_seed(const char *text);

/* Lets the bot play until the attempt has gone that far. */
void runner_play_to(Attempt *attempt, uint32_t metres);

/* A finished run in which the bot gave up after `metres`. The caller frees it. */
Replay *runner_replay(const char *seed, uint32_t metres, const char *nickname);

/* A scene, and the last request of each kind that it made. It must not move once it is open. */
typedef struct {
    const SceneType *type;
    void *scene;
    Outbox outbox;
    Canvas canvas;
    int counts[REQUEST_SPECTATE + 1];
    Request last[REQUEST_SPECTATE + 1];
} Rig;

void rig_open(Rig *rig, const char *scene, const char *seed);

/* Ends the scene, and keeps its requests. */
void rig_leave(Rig *rig);
void rig_free(Rig *rig);

void rig_step(Rig *rig, int ticks);
void rig_event(Rig *rig, InputEvent event);
void rig_press(Rig *rig, uint32_t key);
void rig_reply(Rig *rig, Reply reply);

/* Draws into `canvas`. */
void rig_draw(Rig *rig, int cols, int rows, Look look);

/* Whether a row of the text at 120x40 holds these words. */
bool rig_shows(Rig *rig, const char *words);
