#include "server/session/worlds.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "server/base/bucket.h"
#include "server/base/clock.h"

/* More than this in the making would keep a newcomer waiting for over a second. */
enum { MAKING_MAX = 8 };

struct Worlds {
    uv_loop_t *loop;
    const Settings *settings;
    Counters *counters;
    void (*made)(void *owner);
    void *owner;

    TAILQ_HEAD(, WorldSlot) slots; /* the one released longest ago comes first */
    WorldSlot *spare;
    int making;
    size_t memory; /* of every slot's world, made or not */
    Bucket budget;
    Random random;
};

static WorldSlot *hold(WorldSlot *slot)
{
    if (slot) slot->references++;
    return slot;
}

static bool is_unused(const WorldSlot *slot)
{
    return slot->references == 0 && !slot->making;
}

static bool is_usable(const WorldSlot *slot)
{
    return slot->making || slot->world;
}

static void evict(Worlds *worlds, WorldSlot *slot)
{
    if (worlds->spare == slot) worlds->spare = NULL;
    worlds->counters->worlds--;
    TAILQ_REMOVE(&worlds->slots, slot, in_cache);
    worlds->memory -= slot->kind->memory();
    slot->kind->destroy(slot->world);
    free(slot);
}

/* In bytes. One world of `kind` always fits. */
static size_t capacity(const Worlds *worlds, const WorldKind *kind)
{
    return MAX((size_t)worlds->settings->world_cache_mb << 20, kind->memory());
}

/* Evicts unused worlds until at most `memory` bytes are held. Returns whether it got there. */
static bool shrink_to(Worlds *worlds, size_t memory)
{
    for (WorldSlot *slot = TAILQ_FIRST(&worlds->slots), *next; slot; slot = next) {
        next = TAILQ_NEXT(slot, in_cache);
        if (worlds->memory > memory && is_unused(slot) && slot != worlds->spare)
            evict(worlds, slot);
    }
    if (worlds->memory > memory && worlds->spare && is_unused(worlds->spare))
        evict(worlds, worlds->spare);
    return worlds->memory <= memory;
}

static void generate(uv_work_t *work)
{
    WorldSlot *slot = CONTAINER_OF(work, WorldSlot, work);
    work->data = slot->kind->create(slot->seed.value, isa_best());
}

static void on_generated(uv_work_t *work, int status)
{
    (void)status;
    WorldSlot *slot = CONTAINER_OF(work, WorldSlot, work);
    Worlds *worlds = slot->worlds;
    slot->world = work->data;
    slot->making = false;
    worlds->making--;
    if (!slot->world && worlds->spare == slot) worlds->spare = NULL;
    if (!slot->world && is_unused(slot)) evict(worlds, slot);
    worlds->made(worlds->owner);
}

static WorldSlot *start_making(Worlds *worlds, const WorldKind *kind, Seed seed)
{
    WorldSlot *slot = calloc(1, sizeof *slot);
    if (!slot) return NULL;
    *slot = (WorldSlot){.kind = kind, .seed = seed, .making = true, .worlds = worlds};
    TAILQ_INSERT_TAIL(&worlds->slots, slot, in_cache);
    worlds->making++;
    worlds->memory += kind->memory();
    worlds->counters->worlds++;
    worlds->counters->worlds_made++;
    uv_queue_work(worlds->loop, &slot->work, generate, on_generated);
    return slot;
}

static WorldSlot *make_within_limits(Worlds *worlds, const WorldKind *kind, Seed seed)
{
    uint64_t per_minute = (uint64_t)worlds->settings->worlds_per_minute;
    BucketRate rate = {.count = per_minute, .period = MINUTE, .burst = (per_minute + 1) / 2};
    Bucket budget = worlds->budget;
    if (worlds->making >= MAKING_MAX || !bucket_take(&budget, rate, 1, clock_now()) ||
        !shrink_to(worlds, capacity(worlds, kind) - kind->memory()))
        return NULL;
    worlds->budget = budget;
    return start_making(worlds, kind, seed);
}

void worlds_restock(Worlds *worlds)
{
    if (!worlds->spare)
        worlds->spare = make_within_limits(worlds, &TERRAIN_KIND, worlds_new_seed(worlds));
}

Worlds *worlds_create(uv_loop_t *loop, const Settings *settings, Counters *counters,
                      void (*made)(void *owner), void *owner)
{
    Worlds *worlds = calloc(1, sizeof *worlds);
    if (!worlds) return NULL;
    *worlds = (Worlds){.loop = loop,
                       .settings = settings,
                       .counters = counters,
                       .made = made,
                       .owner = owner,
                       .random = random_start(uv_hrtime(), (uint64_t)time(NULL))};
    TAILQ_INIT(&worlds->slots);
    return worlds;
}

void worlds_destroy(Worlds *worlds)
{
    shrink_to(worlds, 0);
    free(worlds);
}

WorldSlot *worlds_named(Worlds *worlds, const WorldKind *kind, const Seed *seed)
{
    WorldSlot *slot;
    TAILQ_FOREACH (slot, &worlds->slots, in_cache) {
        if (slot->kind != kind || !is_usable(slot) || strcmp(slot->seed.text, seed->text) != 0)
            continue;
        if (slot == worlds->spare) worlds->spare = NULL;
        return hold(slot);
    }
    return hold(make_within_limits(worlds, kind, *seed));
}

WorldSlot *worlds_fresh(Worlds *worlds, const WorldKind *kind)
{
    if (kind != &TERRAIN_KIND)
        return hold(make_within_limits(worlds, kind, worlds_new_seed(worlds)));
    worlds_restock(worlds);
    WorldSlot *slot = hold(worlds->spare);
    if (slot) worlds_claim(worlds, slot);
    return slot;
}

WorldSlot *worlds_any(Worlds *worlds, const WorldKind *kind, const WorldSlot *except)
{
    WorldSlot *chosen = NULL;
    int seen = 0;
    WorldSlot *slot;
    TAILQ_FOREACH (slot, &worlds->slots, in_cache) {
        if (slot->kind != kind || !is_usable(slot) || (slot == except && chosen)) continue;
        seen += slot != except;
        if (seen <= 1 || random_between(&worlds->random, 1, seen) == 1) chosen = slot;
    }
    return hold(chosen ? chosen : start_making(worlds, kind, worlds_new_seed(worlds)));
}

WorldSlot *worlds_borrow(Worlds *worlds, const WorldKind *kind)
{
    if (kind != &TERRAIN_KIND) return worlds_any(worlds, kind, NULL);
    worlds_restock(worlds);
    return worlds->spare ? hold(worlds->spare) : worlds_any(worlds, kind, NULL);
}

bool worlds_claim(Worlds *worlds, const WorldSlot *slot)
{
    if (slot != worlds->spare) return false;
    worlds->spare = NULL;
    worlds_restock(worlds);
    return true;
}

void worlds_release(WorldSlot *slot)
{
    if (!slot || --slot->references > 0) return;
    Worlds *worlds = slot->worlds;
    TAILQ_REMOVE(&worlds->slots, slot, in_cache);
    TAILQ_INSERT_TAIL(&worlds->slots, slot, in_cache);
    if (!is_usable(slot)) evict(worlds, slot);
    shrink_to(worlds, capacity(worlds, &TERRAIN_KIND)); /* a reload may have lowered the budget */
}

Seed worlds_new_seed(Worlds *worlds)
{
    return seed_from_entropy(random_next(&worlds->random));
}
