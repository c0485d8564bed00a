#include "common/world/kind.h"

#include "common/world/world.h"

static void *create_terrain(uint64_t seed, Isa isa)
{
    return world_create(seed, isa);
}

static void destroy_terrain(void *world)
{
    world_destroy(world);
}

const WorldKind TERRAIN_KIND = {
    .create = create_terrain, .destroy = destroy_terrain, .memory = world_memory};
