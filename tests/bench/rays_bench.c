/* The ray tracer: what a live frame costs in each world, and its rays a second against Embree's on
 * the same primary and shadow rays. Both use packets and one thread. Embree gets the blocks' open
 * faces merged into rectangles, the water and the spheres, in its best quality of tree. */
#include <embree3/rtcore.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/render/rays/tracer.h"
#include "common/scenes/rays/drone.h"
#include "common/scenes/table.h"
#include "tests/bench/cpu_time.h"
#include "tests/bench/rig.h"
#include "tests/bench/verdict.h"
#include "tests/bench/yardstick.h"
#include "tests/support/isa_name.h"

enum {
    COLS = 120,
    ROWS = 40,
    WIDTH = COLS * CELL_WIDTH,
    HEIGHT = ROWS * CELL_HEIGHT,
    TILES = WIDTH * HEIGHT / BUNDLE_SIZE,
    VIEWS = 8,
    ROUNDS = 5,
    PACKET = 8,
    FRAMES = 40,
    FRAME_TICKS = 3 * TICKS_PER_SECOND, /* so that the frames cover a lap of the tour */
};

typedef struct {
    RayView view;
    RTCScene scene;
    Bundle rays[VIEWS * TILES];
    BundleHits hits[VIEWS * TILES];
    float embree_distances[VIEWS * TILES][BUNDLE_SIZE];
    int count; /* of bundles */
} Race;

/* The mean over a lap of each frame's best time, in microseconds. */
static double time_live_frame(const VoxelWorld *world, Seed seed, int cols, int rows, float load)
{
    const SceneType *type = scene_find("rays", &(Error){""});
    void *scene = type->create(
        &(SceneSetup){.seed = seed, .any_world = world, .unattended = true, .isa = isa_best()});
    Canvas canvas = {};
    rig_require(scene && canvas_begin(&canvas, cols, rows, (Look){COLORS_TRUE, GLYPHS_BLOCKS}),
                "out of memory");
    canvas.load = load;
    for (int frame = 0; load > 0 && frame < FRAMES; frame++) type->draw(scene, &canvas);
    double sum = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int tick = 0; tick < FRAME_TICKS; tick++) type->step(scene);
        double best = INFINITY;
        for (int round = 0; round < 2; round++) {
            double started = cpu_microseconds();
            type->draw(scene, &canvas);
            best = fmin(best, cpu_microseconds() - started);
        }
        sum += best;
    }
    type->destroy(scene);
    canvas_free(&canvas);
    return sum / FRAMES;
}

static void add_rectangle(Buffer *corners, int axis, float plane, float u0, float v0, float u1,
                          float v1)
{
    for (int i = 0; i < 4; i++) {
        float corner[3];
        corner[axis] = plane;
        corner[(axis + 1) % 3] = i == 1 || i == 2 ? u1 : u0;
        corner[(axis + 2) % 3] = i >= 2 ? v1 : v0;
        buffer_append(corners, corner, sizeof corner);
    }
}

/* Faces between a block and air, in one plane. Colours are ignored, which is in Embree's favour. */
static void mesh_plane(Buffer *corners, const Grid *grid, int axis, int plane)
{
    static bool open[VOXEL_SIDE + 1][VOXEL_SIDE + 1];
    for (int v = 0; v < VOXEL_SIDE; v++)
        for (int u = 0; u < VOXEL_SIDE; u++) {
            int at[3];
            at[axis] = plane;
            at[(axis + 1) % 3] = u;
            at[(axis + 2) % 3] = v;
            bool after = grid_block(grid, at[0], at[1], at[2]);
            at[axis]--;
            open[v][u] = after != (grid_block(grid, at[0], at[1], at[2]) != BLOCK_AIR);
        }
    for (int v = 0; v < VOXEL_SIDE; v++)
        for (int u = 0; u < VOXEL_SIDE; u++) {
            if (!open[v][u]) continue;
            int wide = 1, end = v;
            while (open[v][u + wide]) wide++;
            while (!memchr(&open[end][u], false, wide)) memset(&open[end++][u], false, wide);
            add_rectangle(corners, axis, (float)plane, (float)u, (float)v, (float)(u + wide),
                          (float)end);
        }
}

static void attach(RTCScene scene, RTCGeometry geometry)
{
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

static RTCScene build_scene(RTCDevice device, const RayView *view)
{
    Buffer corners = {};
    for (int axis = 0; axis < 3; axis++)
        for (int plane = 0; plane <= (axis == 2 ? VOXEL_HEIGHT : VOXEL_SIDE); plane++)
            mesh_plane(&corners, &view->world->grid, axis, plane);
    float sea = 2 * RAYS_HORIZON;
    add_rectangle(&corners, 2, view->world->water_level, -sea, -sea, sea, sea);
    rig_require(!corners.failed, "out of memory");

    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry quads = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    size_t count = corners.size / sizeof(float[3]);
    memcpy(rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                   sizeof(float[3]), count),
           corners.bytes, corners.size);
    unsigned *indexes = rtcSetNewGeometryBuffer(quads, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                                sizeof(unsigned[4]), count / 4);
    for (unsigned i = 0; i < count; i++) indexes[i] = i;
    attach(scene, quads);
    buffer_free(&corners);

    RTCGeometry spheres = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    memcpy(rtcSetNewGeometryBuffer(spheres, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4,
                                   sizeof(float[4]), SPHERES_MAX),
           view->spheres, sizeof view->spheres);
    attach(scene, spheres);
    rtcCommitScene(scene);
    rig_require(rtcGetDeviceError(device) == RTC_ERROR_NONE, "Embree could not build the scene");
    return scene;
}

/* From points round the tour, in tiles of 4x2 packets. */
static void aim_primary_rays(Race *race)
{
    race->count = VIEWS * TILES;
    for (int bundle = 0; bundle < race->count; bundle++) {
        int tile = bundle % TILES, number = bundle / TILES;
        Eye eye = drone_start(race->view.world, (float)number * 2 * (float)M_PI / VIEWS).eye;
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            int x = tile % (WIDTH / TILE_SIDE) * TILE_SIDE + ray / 8 % 4 * 4 + ray % 4;
            int y = tile / (WIDTH / TILE_SIDE) * TILE_SIDE + ray / 32 * 2 + ray / 4 % 2;
            float heading = eye.heading + ((float)x / WIDTH - 0.5f) * 1.3f;
            float pitch = eye.pitch + (0.5f - (float)y / HEIGHT) * 0.9f;
            float way[3] = {sinf(heading) * cosf(pitch), cosf(heading) * cosf(pitch), sinf(pitch)};
            for (int axis = 0; axis < 3; axis++) {
                race->rays[bundle].origin[axis][ray] = eye.at[axis];
                race->rays[bundle].direction[axis][ray] = way[axis];
            }
        }
    }
}

/* From whatever the primary rays met, toward the sun, in full bundles. */
static void aim_shadow_rays(Race *race)
{
    int made = 0;
    for (int from = 0; from < race->count * BUNDLE_SIZE; from++) {
        const Bundle *primary = &race->rays[from / BUNDLE_SIZE];
        const BundleHits *hits = &race->hits[from / BUNDLE_SIZE];
        int ray = from % BUNDLE_SIZE;
        if (hits->met[ray] == MET_NOTHING) continue;
        Bundle *shadow = &race->rays[made / BUNDLE_SIZE];
        for (int axis = 0; axis < 3; axis++) {
            shadow->origin[axis][made % BUNDLE_SIZE] =
                primary->origin[axis][ray] +
                primary->direction[axis][ray] * hits->distance[ray] * 0.9995f;
            shadow->direction[axis][made % BUNDLE_SIZE] = race->view.daylight.sun[axis];
        }
        made++;
    }
    race->count = made / BUNDLE_SIZE;
}

/* Shadow rays take Embree's quicker query, which stops at any hit and makes `tfar` negative. */
static void cast_with_embree(Race *race, int bundle, bool shadows, bool coherent)
{
    static const alignas(32) int VALID[PACKET] = {-1, -1, -1, -1, -1, -1, -1, -1};
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    if (coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    const Bundle *rays = &race->rays[bundle];
    for (int first = 0; first < BUNDLE_SIZE; first += PACKET) {
        struct RTCRayHit8 packet;
        struct RTCRay8 *ray = &packet.ray;
        for (int i = 0; i < PACKET; i++) {
            ray->org_x[i] = rays->origin[0][first + i];
            ray->org_y[i] = rays->origin[1][first + i];
            ray->org_z[i] = rays->origin[2][first + i];
            ray->dir_x[i] = rays->direction[0][first + i];
            ray->dir_y[i] = rays->direction[1][first + i];
            ray->dir_z[i] = rays->direction[2][first + i];
            ray->tnear[i] = ray->time[i] = 0;
            ray->tfar[i] = RAYS_HORIZON;
            ray->flags[i] = 0;
            ray->mask[i] = packet.hit.geomID[i] = RTC_INVALID_GEOMETRY_ID;
        }
        if (shadows)
            rtcOccluded8(VALID, race->scene, &context, ray);
        else
            rtcIntersect8(VALID, race->scene, &context, &packet);
        memcpy(&race->embree_distances[bundle][first], ray->tfar, sizeof ray->tfar);
    }
}

static void check_agreement(const Race *race, bool shadows)
{
    int differing = 0;
    for (int bundle = 0; bundle < race->count; bundle++)
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            float ours = race->hits[bundle].distance[ray],
                  theirs = race->embree_distances[bundle][ray];
            differing += shadows ? (ours < RAYS_HORIZON) != (theirs < 0)
                                 : fabsf(ours - theirs) > 0.001f * ours;
        }
    rig_require(differing < race->count * BUNDLE_SIZE / 1000, "the two tracers disagree");
}

/* Microseconds. */
typedef struct {
    double ours, embree;
} Times;

/* Embree gets the better of its two modes. */
static Times run_race(Race *race, bool shadows)
{
    Times best = {INFINITY, INFINITY};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        double started = cpu_microseconds();
        for (int i = 0; i < race->count; i++)
            KERNEL_SELECT(rays_cast, isa_best())(&race->view, &race->rays[i], &race->hits[i]);
        double between = cpu_microseconds();
        for (int i = 0; i < race->count; i++) cast_with_embree(race, i, shadows, round % 2);
        best = (Times){fmin(best.ours, between - started),
                       fmin(best.embree, cpu_microseconds() - between)};
    }
    check_agreement(race, shadows);
    double rays = race->count * BUNDLE_SIZE;
    verdict_note(shadows ? "shadow rays" : "primary rays", rays / best.ours, "million/s");
    verdict_note("  by Embree", rays / best.embree, "million/s");
    return best;
}

static void bench_world(RTCDevice device, const char *seed_text, double yardstick)
{
    static Race race;
    Seed seed;
    Error error;
    rig_require(seed_parse(&seed, seed_text, &error), error.message);
    double started = cpu_microseconds();
    VoxelWorld *world = VOXEL_KIND.create(seed.value, isa_best());
    rig_require(world, "out of memory");
    printf("%s, seed %s\n", voxels_theme_name(world->theme), seed_text);
    verdict_note("making the world", (cpu_microseconds() - started) / 1e3, "ms");
    double frame = time_live_frame(world, seed, COLS, ROWS, 0);
    verdict_note("a live frame at 120x40", frame / 1e3, "ms");
    verdict_at_most("  the same", frame / yardstick, 1.0 / 3, "yardsticks");
    verdict_note("  under full load", time_live_frame(world, seed, COLS, ROWS, 1) / 1e3, "ms");
    verdict_note("  at 400x120", time_live_frame(world, seed, 400, 120, 0) / 1e3, "ms");

    race.view = (RayView){.world = world, .daylight = rays_daylight(1)};
    rays_place_spheres(&race.view);
    race.scene = build_scene(device, &race.view);
    aim_primary_rays(&race);
    Times primary = run_race(&race, false);
    aim_shadow_rays(&race);
    Times shadow = run_race(&race, true);
    verdict_at_least("rays a second, of both kinds",
                     (primary.embree + shadow.embree) / (primary.ours + shadow.ours), 2,
                     "x Embree");
    rtcReleaseScene(race.scene);
    VOXEL_KIND.destroy(world);
}

int main(void)
{
    static const char *const SEEDS[VOXEL_THEME_COUNT] = {"3", "4", "1"};
    RTCDevice device = rtcNewDevice("threads=1");
    rig_require(device, "Embree did not start");
    double yardstick = yardstick_seconds() * 1e6;
    printf("%s; a world holds %.1f MB; a yardstick is %.1f ms\n", isa_name(isa_best()),
           (double)VOXEL_KIND.memory() / 1e6, yardstick / 1e3);
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) bench_world(device, SEEDS[i], yardstick);
    rtcReleaseDevice(device);
    return verdict_status();
}
