/* Turns a wish for a scene into what it takes to open it: a seed and, if the scene needs one, a
 * world. The loop's thread only. */
#pragma once

#include "common/stage/stage.h"
#include "server/session/worlds.h"

/* A zeroed Booking is none. */
typedef struct {
    const SceneType *type;
    Seed seed;
    WorldSlot *slot; /* held */
    Spot spot;
    bool daily;
    bool borrowed;   /* the world stands in until the client shows that it is a terminal */
    bool substitute; /* the seed that was named could not be had */
} Booking;

typedef struct {
    const Settings *settings;
    Worlds *worlds;
    const Booking *current;
    uint64_t origin; /* the visit's */
    bool proven;     /* false: make no world for this client's sake */
} BookingTerms;

/* The date in UTC. */
Seed booking_seed_of_today(void);

/* The seed is the wish's, else the server's, else the day's, else a random one. */
Booking booking_make(const StageWishes *wishes, BookingTerms terms);

/* The client has shown that it is a terminal, so a borrowed world becomes its own. If another
 * visitor was first to claim it, returns a booking on a fresh world; otherwise none. */
Booking booking_confirm(Booking *booking, Worlds *worlds, uint64_t origin);

/* False while its world is in the making. Where memory ran out, the setup then has no world. */
bool booking_is_ready(const Booking *booking);
SceneSetup booking_setup(const Booking *booking);
void booking_cancel(Booking *booking);
