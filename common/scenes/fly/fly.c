/* The flyover scene: a flight, its picture, and a line of instruments that fades when left alone.
 */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/fly/flight.h"
#include "common/scenes/fly/signs.h"
#include "common/scenes/hud.h"

typedef struct {
    Flight flight;
    Isa isa;
    Outbox *outbox;
    bool unattended, paused;
    int hud_ticks; /* left */
} Fly;

static void *fly_create(const SceneSetup *setup)
{
    Fly *fly = malloc(sizeof *fly);
    if (!fly) return nullptr;
    *fly = (Fly){.flight = setup->spot.given ? flight_resume(setup->world, &setup->spot)
                                             : flight_start(setup->world, setup->seed.value),
                 .outbox = setup->outbox,
                 .isa = setup->isa,
                 .unattended = setup->unattended,
                 .hud_ticks = HUD_TICKS};
    return fly;
}

static void open_atlas(const Fly *fly)
{
    const Camera *camera = &fly->flight.aircraft.camera;
    fly->outbox->open = "atlas";
    fly->outbox->spot = (Spot){.given = true,
                               .x = camera->x,
                               .y = camera->y,
                               .heading = camera->heading,
                               .altitude = camera->altitude};
}

static void fly_event(void *scene, const InputEvent *event)
{
    Fly *fly = scene;
    if (!input_is_plain_key(event)) return;
    if (input_lower(event->key) == 'm' && event->action == INPUT_PRESS) open_atlas(fly);
    if (controls_is_pause(event))
        fly->paused = !fly->paused;
    else if (controls_press(&fly->flight.controls, event->key))
        fly->paused = false;
    else
        return;
    fly->hud_ticks = HUD_TICKS;
}

static void fly_step(void *scene)
{
    Fly *fly = scene;
    if (fly->paused) return;
    flight_step(&fly->flight);
    if (fly->hud_ticks > 0 && !flight_is_manual(&fly->flight)) fly->hud_ticks--;
}

static void draw_hud(const Fly *fly, Canvas *canvas)
{
    static const KeyHelp HINTS[] = {{"Arrows", "steer"}, {"m", "atlas"}, {}};
    const Flight *flight = &fly->flight;
    /* Coarse steps keep the figures from costing bytes in every frame. */
    int metres = (int)(flight->aircraft.camera.altitude * WORLD_UNIT_METRES) / 10 * 10;
    float pace = controls_wanted(&flight->controls).speed / AIRCRAFT_CRUISE;

    Hud hud = {.name = flight_is_manual(flight) ? "manual" : "autopilot",
               .hints = HINTS,
               .fade = hud_fade(fly->hud_ticks)};
    hud_add_state(&hud, "%s, %s, %d m, x%.1f", world_climate_name(flight->world),
                  world_hour_name(flight->world), metres, pace);
    hud_draw(canvas, &hud);
}

static void fly_draw(void *scene, Canvas *canvas)
{
    const Fly *fly = scene;
    landscape_draw(canvas, fly->flight.world, &fly->flight.aircraft.camera, fly->isa);
    if (fly->unattended) return;
    signs_draw(canvas, fly->flight.world, &fly->flight.aircraft.camera);
    if (fly->hud_ticks > 0) draw_hud(fly, canvas);
}

static SceneStatus fly_status(const void *scene)
{
    const Fly *fly = scene;
    return (SceneStatus){.still = fly->paused, .paused = fly->paused};
}

static const KeyHelp KEYS[] = {
    {"Left, Right", "turn"},
    {"Up, Down", "climb, dive"},
    {"+, -", "faster, slower"},
    {"Space", "pause"},
    {"m", "atlas"},
    {},
};

const SceneType FLY_SCENE = {
    .name = "fly",
    .title = "Fly over a landscape",
    .about = "Mountains, lakes and rivers from any seed. Steer, or just watch.",
    .previews = true,
    .keys = KEYS,
    .needs_world = true,
    .pauses_itself = true,
    .create = fly_create,
    .event = fly_event,
    .step = fly_step,
    .draw = fly_draw,
    .status = fly_status,
    .destroy = free,
};
