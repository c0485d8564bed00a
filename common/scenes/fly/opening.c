#include "common/scenes/fly/opening.h"

#include <math.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/fly/aircraft.h"
#include "common/world/places.h"

enum {
    CANDIDATES = 800,
    REFINEMENTS = 60,
    RAYS = 9,
    RAY_POINTS = 16,
    LEVEL = 2,
    RANDOM_STREAM = 1
};

constexpr float ALTITUDE = 36.0f;
constexpr float REFINING_REACH = 50.0f;
constexpr float RAY_SPACING = 0.135f; /* radians */
constexpr float SUN_BEARING = 0.405f; /* radians from the middle of the view: near its edge */
constexpr float PEAK_SLOPE = 0.21f;   /* at which the highest peak fills the sky and still fits */
constexpr float TOWN_DEPTH = 135.0f;
constexpr float TOWN_WORTH = 1.3f;

/* What one line of sight passes over. */
typedef struct {
    float skyline;     /* the slope up to its highest ground */
    float near_water;  /* the share of the foreground */
    float middle_land; /* the share of the middle distance */
    float crowding;    /* how far near ground rises into the view */
} Prospect;

static Prospect look(const World *world, const Camera *camera, float heading)
{
    Prospect prospect = {.skyline = -1};
    float east = sinf(heading), north = cosf(heading), way = 36;
    for (int i = 0; i < RAY_POINTS; i++) {
        float height = world_height(world, camera->x + east * way, camera->y + north * way, LEVEL);
        prospect.skyline = fmaxf(prospect.skyline, (height - camera->altitude) / way);
        if (i < 7) prospect.near_water += height < 0 ? 1.0f / 7 : 0;
        if (i < 7) prospect.crowding = fmaxf(prospect.crowding, height / camera->altitude);
        if (i >= 7 && i < 12) prospect.middle_land += height > 0 ? 1.0f / 5 : 0;
        way *= 1.2f;
    }
    return prospect;
}

/* The picture wanted has water in front, land behind it, a peak on the side away from the sun, and
 * an open sky on the sun's side, with room to fly on. */
static float rate_view(const World *world, const Camera *camera)
{
    float peak = 0, water = 0, land = 0, score = 0;
    for (int ray = -RAYS / 2; ray <= RAYS / 2; ray++) {
        float heading = camera->heading + (float)ray * RAY_SPACING;
        Prospect prospect = look(world, camera, heading);
        peak = fmaxf(peak, prospect.skyline);
        water += prospect.near_water / RAYS;
        land += prospect.middle_land / RAYS;
        score -= fmaxf(prospect.crowding - 0.35f, 0) * 1.1f;
        if (ray == 0)
            score -= 4 * fmaxf(prospect.skyline - 0.05f, 0) + 2 * (1 - prospect.near_water);
        if (fabsf(heading) < RAY_SPACING * 1.5f) score -= 8 * fmaxf(prospect.skyline + 0.01f, 0);
    }
    return score - 15 * fabsf(peak - PEAK_SLOPE) - 2 * fabsf(water - 0.8f) -
           2.5f * fabsf(land - 0.6f);
}

/* From 0 to 1: how well the view shows a town, on the water's far side. */
static float rate_towns(const World *world, const Camera *camera)
{
    float best = 0, east = sinf(camera->heading), north = cosf(camera->heading);
    for (const Place *place = world_places(world); place->kind == PLACE_TOWN; place++) {
        float x = world_offset(camera->x, place->x), y = world_offset(camera->y, place->y);
        float depth = x * east + y * north, across = x * north - y * east;
        if (depth < TOWN_DEPTH * 0.6f || fabsf(across) > depth * 0.45f) continue;
        if (world_height(world, camera->x + x * 0.75f, camera->y + y * 0.75f, LEVEL) < 3)
            best = fmaxf(best, 1 - fabsf(depth - TOWN_DEPTH) / TOWN_DEPTH);
    }
    return best;
}

Camera opening_camera(const World *world, uint64_t seed)
{
    Random random = random_start(seed, RANDOM_STREAM);
    Camera best = {.altitude = AIRCRAFT_CEILING};
    float best_score = -INFINITY;
    for (int i = 0; i < CANDIDATES; i++) {
        Camera camera = {.altitude = ALTITUDE,
                         .heading = -SUN_BEARING * (float)world_light_side(world)};
        /* The last candidates are small moves from the best so far. */
        float reach = i < CANDIDATES - REFINEMENTS ? WORLD_SIZE : REFINING_REACH;
        camera.x = fmodf(best.x + WORLD_SIZE + (random_unit(&random) - 0.5f) * reach, WORLD_SIZE);
        camera.y = fmodf(best.y + WORLD_SIZE + (random_unit(&random) - 0.5f) * reach, WORLD_SIZE);
        if (world_height(world, camera.x, camera.y, 0) > 0) continue;
        float score = rate_view(world, &camera) + TOWN_WORTH * rate_towns(world, &camera);
        if (score > best_score) {
            best_score = score;
            best = camera;
        }
    }
    return best;
}
