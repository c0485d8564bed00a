/* The world cache. Worlds are shared by kind and seed, counted by reference, made off the loop and
 * kept within the memory budget. One spare terrain with a random seed is kept ready, so that a
 * newcomer need not wait. The loop's thread only.
 *
 * Each function that returns a slot has taken a reference to it. */
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "common/world/kind.h"
#include "server/base/counters.h"
#include "server/base/settings.h"

typedef struct Worlds Worlds;

typedef struct WorldSlot {
    const WorldKind *kind;
    Seed seed;
    bool making;
    void *world; /* once no longer `making`; nullptr then means that memory ran out */

    /* The cache's. */
    Worlds *worlds;
    TAILQ_ENTRY(WorldSlot) in_cache;
    uv_work_t work;
    int references;
    uint64_t origin; /* that was charged for it, or 0 */
    bool named;      /* its seed was not random */
} WorldSlot;

/* `made` is called whenever a slot stops `making`. */
Worlds *worlds_create(uv_loop_t *loop, const Settings *settings, Counters *counters,
                      void (*made)(void *owner), void *owner);

/* No world may be in use or in the making. */
void worlds_destroy(Worlds *worlds);

/* Starts on a spare, if there is none and the limits allow it. */
void worlds_restock(Worlds *worlds);

/* Whether visitors from one address may have another world made. They get half of the cache and
 * half of the rate. An `origin` is a Visit's. */
bool worlds_may_order(Worlds *worlds, const WorldKind *kind, uint64_t origin);

/* Counts a world against the first address that takes it. Takes nullptr too. */
void worlds_charge(WorldSlot *slot, uint64_t origin);

/* nullptr if the world is not loaded. */
WorldSlot *worlds_loaded(Worlds *worlds, const WorldKind *kind, const Seed *seed);

/* nullptr if the world is not loaded and cannot be made now. */
WorldSlot *worlds_named(Worlds *worlds, const WorldKind *kind, const Seed *seed);

/* A world that nobody has seen, or nullptr if none can be made now. */
WorldSlot *worlds_fresh(Worlds *worlds, const WorldKind *kind);

/* A loaded world, and if possible not `except`. If none of its kind is loaded, one is made
 * whatever the limits, so this is nullptr only when memory has run out. */
WorldSlot *worlds_any(Worlds *worlds, const WorldKind *kind, const WorldSlot *except);

/* The spare, or else any world, for a client that may be only a scanner. It stays the spare. */
WorldSlot *worlds_borrow(Worlds *worlds, const WorldKind *kind);

/* Makes a borrowed world the borrower's own. False if it is not the spare, or no longer. */
bool worlds_claim(Worlds *worlds, const WorldSlot *slot);

/* Takes nullptr too. */
void worlds_release(WorldSlot *slot);

/* A random seed. */
Seed worlds_new_seed(Worlds *worlds);
