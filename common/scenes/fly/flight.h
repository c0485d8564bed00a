/* A flight over one world: the aircraft, and whichever of the visitor and the autopilot has it. */
#pragma once

#include "common/scenes/fly/autopilot.h"
#include "common/scenes/fly/controls.h"

typedef struct {
    const World *world; /* borrowed */
    Aircraft aircraft;
    Autopilot autopilot;
    Controls controls;
    int ticks_to_plan;
} Flight;

Flight flight_start(const World *world, uint64_t seed);

/* From the spot, or as near above it as is clear of the ground. */
Flight flight_resume(const World *world, const Spot *spot);

/* One tick. */
void flight_step(Flight *flight);

static inline bool flight_is_manual(const Flight *flight)
{
    return flight->controls.manual_ticks > 0;
}
