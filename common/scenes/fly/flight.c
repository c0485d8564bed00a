#include "common/scenes/fly/flight.h"

#include "common/scenes/fly/opening.h"
#include "common/scenes/scene.h"

enum { PLAN_TICKS = TICKS_PER_SECOND / 6 };

constexpr float RESUME_HEIGHT =
    30.0f; /* units above the ground, where the spot's own would not do */

static Flight flight_from(const World *world, Camera camera)
{
    Aircraft aircraft = {.camera = camera, .motion.speed = AIRCRAFT_CRUISE};
    return (Flight){.world = world, .aircraft = aircraft, .autopilot = autopilot_engage(&aircraft)};
}

Flight flight_start(const World *world, uint64_t seed)
{
    return flight_from(world, opening_camera(world, seed));
}

Flight flight_resume(const World *world, const Spot *spot)
{
    Camera camera = {.x = world_wrap(spot->x),
                     .y = world_wrap(spot->y),
                     .altitude = spot->altitude,
                     .heading = spot->heading};
    float floor = aircraft_floor(world, camera.x, camera.y, 0);
    if (camera.altitude < floor + AIRCRAFT_CLEARANCE) camera.altitude = floor + RESUME_HEIGHT;
    return flight_from(world, camera);
}

void flight_step(Flight *flight)
{
    bool manual = flight_is_manual(flight);

    if (flight->ticks_to_plan-- == 0) {
        flight->ticks_to_plan = PLAN_TICKS - 1;
        aircraft_look_ahead(&flight->aircraft, flight->world);
        if (!manual)
            autopilot_steer(&flight->autopilot, &flight->aircraft, flight->world,
                            (float)PLAN_TICKS / TICKS_PER_SECOND);
    }
    Motion wanted = controls_wanted(&flight->controls);
    if (!manual) {
        wanted.turn = flight->autopilot.turn;
        wanted.climb = flight->autopilot.climb;
    }
    aircraft_fly(&flight->aircraft, flight->world, wanted, TICK_SECONDS);
    controls_step(&flight->controls);
    if (manual && !flight_is_manual(flight))
        flight->autopilot = autopilot_engage(&flight->aircraft);
}
