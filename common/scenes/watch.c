/* Shows the runner being played. */
#include <stdlib.h>

#include "common/scenes/run/bot.h"
#include "common/scenes/run/picture.h"
#include "common/scenes/scene.h"

typedef struct {
    Game game;
    Bot bot;
} Watch;

static void *watch_create(const SceneSetup *setup)
{
    Watch *watch = calloc(1, sizeof *watch);
    if (watch) game_start(&watch->game, setup->seed.value);
    return watch;
}

static void watch_event(void *scene, const InputEvent *event)
{
    Watch *watch = scene;
    if (event->action != INPUT_PRESS) return;
    game_start(&watch->game, watch->game.course.random.state);
    watch->bot = (Bot){0};
}

static void watch_step(void *scene)
{
    Watch *watch = scene;
    game_step(&watch->game, bot_play(&watch->bot, &watch->game));
}

static void watch_draw(void *scene, Canvas *canvas)
{
    picture_draw(canvas, &((Watch *)scene)->game, NULL);
}

static const KeyHelp KEYS[] = {{"space", "next run"}, {0}};

const SceneType WATCH_SCENE = {
    .name = "watch",
    .title = "Live runs and replays",
    .keys = KEYS,
    .unseeded = true,
    .create = watch_create,
    .event = watch_event,
    .step = watch_step,
    .draw = watch_draw,
    .destroy = free,
};
