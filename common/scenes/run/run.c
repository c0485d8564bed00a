/* The rooftop runner. */
#include <stdlib.h>

#include "common/scenes/run/attempt.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/run/picture.h"
#include "common/scenes/scene.h"

typedef struct {
    SceneSetup setup;
    Attempt attempt;
    Bot bot;
    bool playing;
} Run;

static void *run_create(const SceneSetup *setup)
{
    Run *run = calloc(1, sizeof *run);
    if (!run) return NULL;
    run->setup = *setup;
    attempt_start(&run->attempt, setup->seed);
    return run;
}

static void run_event(void *scene, const InputEvent *event)
{
    Run *run = scene;
    if (event->action == INPUT_RELEASE)
        attempt_button(&run->attempt, BUTTON_RELEASE, event->age_ticks);
    if (event->action != INPUT_PRESS) return;
    if (run->playing && !attempt_is_over(&run->attempt))
        attempt_button(&run->attempt, BUTTON_PRESS, event->age_ticks);
    else
        attempt_start(&run->attempt, run->setup.seed);
    run->playing = true;
}

static void run_step(void *scene)
{
    Run *run = scene;
    unsigned buttons = run->playing ? 0 : bot_play(&run->bot, &run->attempt.live);
    if (buttons) attempt_button(&run->attempt, buttons, 0);
    attempt_step(&run->attempt);
}

static void run_draw(void *scene, Canvas *canvas)
{
    picture_draw(canvas, &((Run *)scene)->attempt.live, NULL);
}

static void run_destroy(void *scene)
{
    attempt_free(&((Run *)scene)->attempt);
    free(scene);
}

static const KeyHelp KEYS[] = {{"space", "jump"}, {0}};

const SceneType RUN_SCENE = {
    .name = RUN_GAME,
    .title = "Rooftop runner",
    .keys = KEYS,
    .daily = true,
    .is_game = true,
    .wants_key_releases = true,
    .create = run_create,
    .event = run_event,
    .step = run_step,
    .draw = run_draw,
    .destroy = run_destroy,
};
