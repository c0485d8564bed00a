/* The ray-traced scene: a drone in a voxel world, a lamp and a sun that keys move, and a line of
 * status that fades when left alone. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/hud.h"
#include "common/scenes/posters.h"
#include "common/scenes/rays/darkroom.h"
#include "common/scenes/rays/drone.h"
#include "common/scenes/scene.h"

enum {
    LIVE_BOUNCES = 2,
    PAUSED_BOUNCES = 8,
    /* Time starts again after this, before a float is too coarse for it. */
    CYCLE_TICKS = TICKS_PER_SECOND * 8 * 3600,
};

static_assert((int)BAND_HEIGHT == (int)TILE_SIDE, "a band is one row of tiles");

constexpr float HOUR_STEP = 0.125f; /* of the way from one named hour to the next, for each press */
constexpr float LAMP_STEP = 2.0f;   /* blocks */
constexpr float LAMP_FETCH = 22.0f; /* blocks ahead of the eye */

/* Rows of HOURS. Low light shows a tracer at its best. */
static const float OPENING_HOURS[] = {0, 0.5f, 1, 4.7f, 3, 3, 3.5f, 4, 4, 5};

typedef struct {
    Drone drone;
    Lamp lamp; /* stands in for the world's first */
    float hour;
    int ticks;
    Darkroom darkroom;

    Isa isa;
    int samples, bounces; /* offline */
    bool unattended, paused;
    int hud_ticks; /* left */
} Rays;

static void *rays_create(const SceneSetup *setup)
{
    Rays *rays = malloc(sizeof *rays);
    if (!rays) return nullptr;
    const VoxelWorld *world = setup->any_world;
    Random random = random_start(setup->seed.value, 2);
    float hour = OPENING_HOURS[random_between(&random, 0, COUNT_OF(OPENING_HOURS) - 1)];
    /* It opens with the sun to one side, which lights one face of each block and shades another. */
    float bearing = rays_sun_heading(hour) + lerp(0.6f, 1.3f, random_unit(&random));
    *rays = (Rays){.drone = drone_start(world, bearing),
                   .lamp = world->lamps[0],
                   .hour = hour,
                   .isa = setup->isa,
                   .samples = MAX(setup->samples, 1),
                   .bounces = setup->bounces,
                   .unattended = setup->unattended,
                   .hud_ticks = HUD_TICKS};
    return rays;
}

static void rays_destroy(void *scene)
{
    Rays *rays = scene;
    darkroom_discard(&rays->darkroom);
    free(rays);
}

/* As the eye sees it. The lamp stays near the world, and rides over what is in its way. */
static void move_lamp(Rays *rays, float right, float ahead, float up)
{
    float east = sinf(rays->drone.eye.heading), north = cosf(rays->drone.eye.heading),
          *at = rays->lamp.at;
    at[0] = CLAMP(at[0] + east * ahead + north * right, -VOXEL_SIDE, 2 * VOXEL_SIDE);
    at[1] = CLAMP(at[1] + north * ahead - east * right, -VOXEL_SIDE, 2 * VOXEL_SIDE);
    float lowest = voxels_floor(rays->drone.world, at[0], at[1], 1) + 1;
    at[2] = CLAMP(at[2] + up, lowest, 2 * VOXEL_HEIGHT);
}

/* Returns whether the key is one that changes the light. */
static bool press_light_key(Rays *rays, uint32_t key)
{
    if (key == '[' || key == ']') {
        rays->hour += key == ']' ? HOUR_STEP : -HOUR_STEP;
    } else if (key == 'b') {
        memcpy(rays->lamp.at, rays->drone.eye.at, sizeof rays->lamp.at);
        move_lamp(rays, 0, LAMP_FETCH, 0);
    } else {
        int right = (key == 'l') - (key == 'h'), ahead = (key == 'k') - (key == 'j');
        int up = (key == 'u') - (key == 'm');
        if (!right && !ahead && !up) return false;
        move_lamp(rays, (float)right * LAMP_STEP, (float)ahead * LAMP_STEP, (float)up * LAMP_STEP);
    }
    return true;
}

static void rays_event(void *scene, const InputEvent *event)
{
    Rays *rays = scene;
    if (!input_is_plain_key(event)) return;
    if (controls_is_pause(event))
        rays->paused = !rays->paused;
    else if (controls_press(&rays->drone.controls, event->key))
        rays->paused = false;
    else if (!press_light_key(rays, input_lower(event->key)))
        return;
    darkroom_discard(&rays->darkroom);
    rays->hud_ticks = HUD_TICKS;
}

static void rays_step(void *scene)
{
    Rays *rays = scene;
    if (rays->paused) return;
    drone_step(&rays->drone);
    rays->ticks = (rays->ticks + 1) % CYCLE_TICKS;
    if (rays->hud_ticks > 0 && !drone_is_manual(&rays->drone)) rays->hud_ticks--;
}

static void compose(const Rays *rays, int bounces, RayView *view)
{
    *view = (RayView){.world = rays->drone.world,
                      .eye = rays->drone.eye,
                      .daylight = rays_daylight(rays->hour),
                      .seconds = (float)rays->ticks / TICKS_PER_SECOND,
                      .bounces = bounces};
    memcpy(view->lamps, view->world->lamps, sizeof view->lamps);
    view->lamps[0] = rays->lamp;
    rays_place_spheres(view);
}

static void draw_hud(const Rays *rays, Canvas *canvas)
{
    static const KeyHelp HINTS[] = {{"Arrows", "steer"}, {"[ ]", "hour"}, {"b", "lamp"}, {}};
    const char *pilot = drone_is_manual(&rays->drone) ? "manual" : "autopilot";
    const char *print = darkroom_is_finished(&rays->darkroom) ? "refined" : "refining";
    Hud hud = {
        .name = rays->paused ? print : pilot, .hints = HINTS, .fade = hud_fade(rays->hud_ticks)};
    hud_add_state(&hud, "%s, %s", voxels_theme_name(rays->drone.world->theme),
                  rays_hour_name(rays->hour));
    hud_draw(canvas, &hud);
}

static void rays_draw(void *scene, Canvas *canvas)
{
    Rays *rays = scene;
    RayView view;
    compose(rays, rays->darkroom.print.pixels ? PAUSED_BOUNCES : LIVE_BOUNCES, &view);
    if (rays->paused)
        darkroom_draw_paused(&rays->darkroom, canvas, &view, rays->isa);
    else
        darkroom_draw_moving(&rays->darkroom, canvas, &view, rays->isa);
    if (!rays->unattended && rays->hud_ticks > 0) draw_hud(rays, canvas);
}

static void rays_draw_band(const void *scene, Canvas *canvas, int band)
{
    const Rays *rays = scene;
    RayView view;
    compose(rays, rays->bounces, &view);
    Exposure exposure = darkroom_exposure(canvas, rays->samples);
    int across = exposure_tiles_across(&exposure);
    KERNEL_SELECT(rays_paint, rays->isa)(&view, &exposure, band * across, across);
}

static SceneStatus rays_status(const void *scene)
{
    const Rays *rays = scene;
    return (SceneStatus){.still = darkroom_is_finished(&rays->darkroom), .paused = rays->paused};
}

static const KeyHelp KEYS[] = {
    {"Left, Right", "turn"},
    {"Up, Down", "climb, dive"},
    {"+, -", "faster, slower"},
    {"Space", "pause, and refine"},
    {"[, ]", "earlier, later"},
    {"b", "lamp here"},
    {"h, l, j, k", "lamp left, right, nearer, further"},
    {"u, m", "lamp up, down"},
    {},
};

const SceneType RAYS_SCENE = {
    .name = "rays",
    .title = "Ray-traced blocks and mirrors",
    .about = "A world of blocks, with shadows and reflections traced ray by ray.",
    .keys = KEYS,
    .needs_world = true,
    .pauses_itself = true,
    .world_kind = &VOXEL_KIND,
    .create = rays_create,
    .event = rays_event,
    .step = rays_step,
    .draw = rays_draw,
    .draw_band = rays_draw_band,
    .draw_poster = poster_blocks,
    .status = rays_status,
    .destroy = rays_destroy,
};
