#include "tests/support/spy_scene.h"

#include "common/canvas/draw.h"

Spy spy;

static void *spy_create(const SceneSetup *)
{
    return &spy;
}

static void spy_event(void *, const InputEvent *)
{
    spy.events++;
}

static void spy_step(void *)
{
    spy.steps++;
}

static void spy_draw(void *, Canvas *canvas)
{
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, 0x406080);
}

static SceneStatus spy_status(const void *)
{
    return spy.status;
}

static void spy_destroy(void *scene)
{
}

const SceneType SPY_SCENE = {.name = "spy",
                             .title = "Spy",
                             .keys = (const KeyHelp[]){{"x", "peek"}, {}},
                             .create = spy_create,
                             .event = spy_event,
                             .step = spy_step,
                             .draw = spy_draw,
                             .status = spy_status,
                             .destroy = spy_destroy};
