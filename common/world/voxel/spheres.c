/* Sets the mirror spheres out in flocks, on either side of the tour. */
#include <math.h>

#include "common/base/numbers.h"
#include "common/world/voxel/site.h"

enum { FLOCKS = 8, FLOCK_SIZE = SPHERES_MAX / FLOCKS, TRIES = 40 };

constexpr float FLOCK_RADIUS = 10.0f;
constexpr float TOUR_GAP = 5.0f; /* that the spheres leave on each side of the tour */

/* In order round the compass, since the tracer boxes runs of spheres together. */
static const float BEARINGS[FLOCKS][2] = {{1, 0},  {0.8f, 0.6f},   {0.28f, 0.96f},   {-0.6f, 0.8f},
                                          {-1, 0}, {-0.8f, -0.6f}, {-0.28f, -0.96f}, {0.6f, -0.8f}};

/* Outward from the tour. Some flocks are over land, and few hide the middle at any one time. */
static const float OFFSETS[VOXEL_THEME_COUNT][FLOCKS] = {
    [VOXEL_CITY] = {-28, 20, -40, -28, 20, -28, 20, -34},
    [VOXEL_LAKE] = {-30, 20, 24, -34, 20, 26, -30, 22},
    [VOXEL_TERRAIN] = {-26, -44, -28, -56, -26, -40, -28, -50},
};

static const Color METALS[] = {0xFAFAFC, 0xFFD88A, 0xFAFAFC, 0xFFB0A0, 0xFAFAFC, 0xA8D8FF};

static bool has_room(const VoxelWorld *world, const Sphere *sphere)
{
    for (int i = 0; i < world->sphere_count; i++) {
        const Sphere *other = &world->spheres[i];
        float east = other->center[0] - sphere->center[0],
              north = other->center[1] - sphere->center[1];
        float apart = other->radius + sphere->radius;
        if (east * east + north * north < apart * apart) return false;
    }
    return fabsf(site_radius(sphere->center[0], sphere->center[1]) - world->tour_radius) >
           TOUR_GAP + sphere->radius;
}

/* Each flock has one great sphere, and smaller ones round it in order of bearing. */
static Sphere place(Site *site, float x, float y, int rank)
{
    if (rank == 0) return (Sphere){.center = {x, y}, .radius = site_between(site, 4.2f, 5.8f)};
    Sphere sphere = {.radius = rank % 5 == 1 ? site_between(site, 1.8f, 2.8f)
                                             : site_between(site, 0.7f, 1.2f)};
    int quarter = rank * 4 / FLOCK_SIZE;
    for (int try = 0; try < TRIES; try++) {
        sphere.center[0] = x + site_between(site, 0, quarter & 2 ? FLOCK_RADIUS : -FLOCK_RADIUS);
        sphere.center[1] = y + site_between(site, 0, quarter & 1 ? FLOCK_RADIUS : -FLOCK_RADIUS);
        if (has_room(site->world, &sphere)) break;
    }
    return sphere;
}

/* Some hover. The others sink until the ground or the water cuts them in half, and rise again. */
static void set_moving(Site *site, Sphere *sphere, bool hovers)
{
    float floor = voxels_floor(site->world, sphere->center[0], sphere->center[1], 0);
    sphere->swing = hovers ? 0.6f : site_between(site, 3, 8);
    sphere->center[2] =
        floor + (hovers ? sphere->radius + site_between(site, 1.5f, 7) : sphere->swing);
    sphere->period = hovers ? site_between(site, 9, 14) : site_between(site, 24, 48);
    sphere->phase = random_unit(&site->random);
}

void spheres_scatter(Site *site)
{
    VoxelWorld *world = site->world;
    Block metals[COUNT_OF(METALS)];
    for (size_t i = 0; i < COUNT_OF(METALS); i++)
        metals[i] = grid_add_material(site->grid, (Material){.color = METALS[i], .shine = 234});
    for (int flock = 0; flock < FLOCKS; flock++) {
        float radius = world->tour_radius + OFFSETS[world->theme][flock];
        for (int rank = 0; rank < FLOCK_SIZE; rank++) {
            Sphere sphere = place(site, VOXEL_MIDDLE + BEARINGS[flock][0] * radius,
                                  VOXEL_MIDDLE + BEARINGS[flock][1] * radius, rank);
            set_moving(site, &sphere, rank % 3 == 0);
            sphere.block = metals[random_between(&site->random, 0, COUNT_OF(metals) - 1)];
            world->spheres[world->sphere_count++] = sphere;
        }
    }
}
