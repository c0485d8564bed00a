#include "server/session/worlds.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "server/base/bucket.h"
#include "server/base/clock.h"

/* More than this in the making would keep a newcomer waiting for over a second. */
enum { MAKING_MAX = 8 };

enum { ORIGIN_BUDGETS = 1024 }; /* addresses whose hashes collide share one */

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
    Bucket budget, origin_budgets[ORIGIN_BUDGETS];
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
    if (worlds->spare == slot) worlds->spare = nullptr;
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

/* In bytes: of the worlds made for `origin`, or of all if it is 0. */
static size_t memory_in_use(const Worlds *worlds, uint64_t origin)
{
    size_t memory = 0;
    const WorldSlot *slot;
    TAILQ_FOREACH (slot, &worlds->slots, in_cache)
        if (!is_unused(slot) && (!origin || slot->origin == origin)) memory += slot->kind->memory();
    return memory;
}

static BucketRate share_of_budget(const Worlds *worlds, uint64_t parts)
{
    uint64_t per_minute = (uint64_t)worlds->settings->worlds_per_minute;
    return (BucketRate){
        .count = per_minute, .period = parts * MINUTE, .burst = (per_minute - 1) / (2 * parts) + 1};
}

static Bucket *budget_of(Worlds *worlds, uint64_t origin)
{
    return &worlds->origin_budgets[random_mix(origin) % ORIGIN_BUDGETS];
}

bool worlds_may_order(Worlds *worlds, const WorldKind *kind, uint64_t origin)
{
    if (!origin || !worlds->settings->max_per_address) return true;
    Bucket budget = *budget_of(worlds, origin);
    return memory_in_use(worlds, origin) <= capacity(worlds, kind) / 2 &&
           bucket_take(&budget, share_of_budget(worlds, 2), 1, clock_now());
}

void worlds_charge(WorldSlot *slot, uint64_t origin)
{
    if (!slot || slot->origin || !origin) return;
    slot->origin = origin;
    bucket_take(budget_of(slot->worlds, origin), share_of_budget(slot->worlds, 2), 1, clock_now());
}

static void generate(uv_work_t *work)
{
    WorldSlot *slot = CONTAINER_OF(work, WorldSlot, work);
    work->data = slot->kind->create(slot->seed.value, isa_best());
}

static void on_generated(uv_work_t *work, int)
{
    WorldSlot *slot = CONTAINER_OF(work, WorldSlot, work);
    Worlds *worlds = slot->worlds;
    slot->world = work->data;
    slot->making = false;
    worlds->making--;
    if (!slot->world && worlds->spare == slot) worlds->spare = nullptr;
    if (!slot->world && is_unused(slot)) evict(worlds, slot);
    worlds->made(worlds->owner);
}

static WorldSlot *start_making(Worlds *worlds, const WorldKind *kind, Seed seed)
{
    WorldSlot *slot = calloc(1, sizeof *slot);
    if (!slot) return nullptr;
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
    BucketRate rate = share_of_budget(worlds, 1);
    Bucket budget = worlds->budget;
    if (worlds->making >= MAKING_MAX || !bucket_take(&budget, rate, 1, clock_now()) ||
        !shrink_to(worlds, capacity(worlds, kind) - kind->memory()))
        return nullptr;
    worlds->budget = budget;
    return start_making(worlds, kind, seed);
}

/* Leaves a quarter of the cache to visitors who name a seed, since no other world will do. */
static WorldSlot *make_random(Worlds *worlds, const WorldKind *kind)
{
    size_t size = kind->memory(), room = capacity(worlds, kind);
    if (memory_in_use(worlds, 0) + size > room - room / 4 / size * size) return nullptr;
    return make_within_limits(worlds, kind, worlds_new_seed(worlds));
}

void worlds_restock(Worlds *worlds)
{
    if (!worlds->spare) worlds->spare = make_random(worlds, &TERRAIN_KIND);
}

Worlds *worlds_create(uv_loop_t *loop, const Settings *settings, Counters *counters,
                      void (*made)(void *owner), void *owner)
{
    Worlds *worlds = calloc(1, sizeof *worlds);
    if (!worlds) return nullptr;
    *worlds = (Worlds){.loop = loop,
                       .settings = settings,
                       .counters = counters,
                       .made = made,
                       .owner = owner,
                       .random = random_start(uv_hrtime(), (uint64_t)time(nullptr))};
    TAILQ_INIT(&worlds->slots);
    return worlds;
}

void worlds_destroy(Worlds *worlds)
{
    shrink_to(worlds, 0);
    free(worlds);
}

WorldSlot *worlds_loaded(Worlds *worlds, const WorldKind *kind, const Seed *seed)
{
    WorldSlot *slot;
    TAILQ_FOREACH (slot, &worlds->slots, in_cache) {
        if (slot->kind != kind || !is_usable(slot) || strcmp(slot->seed.text, seed->text) != 0)
            continue;
        if (slot == worlds->spare) worlds->spare = nullptr;
        return hold(slot);
    }
    return nullptr;
}

WorldSlot *worlds_named(Worlds *worlds, const WorldKind *kind, const Seed *seed)
{
    WorldSlot *slot = worlds_loaded(worlds, kind, seed);
    if (!slot && (slot = hold(make_within_limits(worlds, kind, *seed)))) slot->named = true;
    return slot;
}

WorldSlot *worlds_fresh(Worlds *worlds, const WorldKind *kind)
{
    if (kind != &TERRAIN_KIND) return hold(make_random(worlds, kind));
    worlds_restock(worlds);
    WorldSlot *slot = hold(worlds->spare);
    if (slot) worlds_claim(worlds, slot);
    return slot;
}

/* A seed that a visitor typed is not for showing to strangers, and a world that is in use anyway
 * takes no more of the cache. */
static int fitness_to_share(const WorldSlot *slot)
{
    return slot->named ? 1 : slot->references ? 3 : 2;
}

WorldSlot *worlds_any(Worlds *worlds, const WorldKind *kind, const WorldSlot *except)
{
    WorldSlot *chosen = nullptr;
    int best = 0, seen = 0;
    WorldSlot *slot;
    TAILQ_FOREACH (slot, &worlds->slots, in_cache) {
        int fitness = slot == except ? 0 : fitness_to_share(slot);
        if (slot->kind != kind || !is_usable(slot) || fitness < best) continue;
        seen = fitness > best ? 1 : seen + 1;
        best = fitness;
        if (random_between(&worlds->random, 1, seen) == 1) chosen = slot;
    }
    return hold(chosen ? chosen : start_making(worlds, kind, worlds_new_seed(worlds)));
}

WorldSlot *worlds_borrow(Worlds *worlds, const WorldKind *kind)
{
    if (kind != &TERRAIN_KIND) return worlds_any(worlds, kind, nullptr);
    worlds_restock(worlds);
    return worlds->spare ? hold(worlds->spare) : worlds_any(worlds, kind, nullptr);
}

bool worlds_claim(Worlds *worlds, const WorldSlot *slot)
{
    if (slot != worlds->spare) return false;
    worlds->spare = nullptr;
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
