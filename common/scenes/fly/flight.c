#include "common/scenes/fly/flight.h"

#include "common/scenes/fly/opening.h"
#include "common/scenes/scene.h"

enum { PLAN_TICKS = TICKS_PER_SECOND / 6 };

Flight flight_start(const World *world, uint64_t seed)
{
    Aircraft aircraft = {.camera = opening_camera(world, seed), .motion.speed = AIRCRAFT_CRUISE};
    return (Flight){.world = world, .aircraft = aircraft, .autopilot = autopilot_engage(&aircraft)};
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
    aircraft_fly(&flight->aircraft, flight->world, wanted, 1.0f / TICKS_PER_SECOND);
    controls_step(&flight->controls);
    if (manual && !flight_is_manual(flight))
        flight->autopilot = autopilot_engage(&flight->aircraft);
}
