/* The ray tracer, on every instruction set: against a plain tracer that tries each block and each
 * sphere in turn, and on cases whose physics is known. */
#include <math.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/render/rays/tracer.h"
#include "tests/support/isa_name.h"
#include "tests/support/unit.h"

enum { SIDE = 32, HEIGHT = 16, RANDOM_WORLDS = 12 };

constexpr float NO_WATER = -1e9f;
#define UP ((Triple){0, 0, 1})
#define DOWN ((Triple){0, 0, -1})

typedef struct {
    float x, y, z;
} Triple;

static Isa isa;
static VoxelWorld world;
static RayView view;
static Bundle rays;
static Block white, red, mirror, glass;

/* Empty and dark, with no haze. */
static void clear_world(void)
{
    grid_free(&world.grid);
    memset(&world, 0, sizeof world);
    world.water_level = NO_WATER;
    assert_true(grid_init(&world.grid, SIDE, HEIGHT));
    white = grid_add_material(&world.grid, (Material){.color = 0xFFFFFF});
    red = grid_add_material(&world.grid, (Material){.color = 0xFF0000, .glow = 255});
    mirror = grid_add_material(&world.grid, (Material){.color = 0xFFFFFF, .shine = 255});
    glass = grid_add_material(&world.grid, (Material){.color = 0xFF8000, .clarity = 204});
    view = (RayView){.world = &world, .daylight = {.sun = {0, 0, 1}, .darkness = 1}, .bounces = 4};
}

static void clear_to_a_floor(void)
{
    clear_world();
    grid_fill(&world.grid, 0, 0, 0, SIDE - 1, SIDE - 1, 0, white);
}

static void finish_world(void)
{
    grid_finish(&world.grid);
    rays_place_spheres(&view);
}

static void add_sphere(Triple center, float radius, Block block)
{
    world.spheres[world.sphere_count++] = (Sphere){
        .center = {center.x, center.y, center.z}, .radius = radius, .period = 1, .block = block};
}

static void aim(int ray, Triple from, Triple way)
{
    float length = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    for (int axis = 0; axis < 3; axis++) {
        rays.origin[axis][ray] = (float[]){from.x, from.y, from.z}[axis];
        rays.direction[axis][ray] = (float[]){way.x, way.y, way.z}[axis] / length;
    }
}

static Light look(Triple from, Triple way)
{
    Light light[BUNDLE_SIZE];
    for (int ray = 0; ray < BUNDLE_SIZE; ray++) aim(ray, from, way);
    KERNEL_SELECT(rays_gather, isa)(&view, &rays, light);
    return light[BUNDLE_SIZE - 1];
}

static Light look_at_floor(float x, float y)
{
    return look((Triple){x, y, 1.5f}, DOWN);
}

static void assert_near(float value, float expected)
{
    if (!(fabsf(value - expected) <= 0.01f * expected + 1e-4f))
        fail_msg("%g is not %g", value, expected);
}

typedef struct {
    double distance;
    Met met;
    Block block;
} Hit;

/* A block holds its low faces and not its high ones. */
static void try_block(int ray, const int at[3], Block block, Hit *best)
{
    Hit hit = {.distance = -INFINITY, .block = block};
    double leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double from = rays.origin[axis][ray], way = rays.direction[axis][ray];
        if (way == 0 && floor(from) != at[axis]) return;
        if (way == 0) continue;
        double low = (at[axis] - from) / way, high = (at[axis] + 1 - from) / way;
        if (fmin(low, high) > hit.distance) hit = (Hit){fmin(low, high), axis, block};
        leave = fmin(leave, fmax(low, high));
    }
    hit.distance = fmax(hit.distance, 0);
    if (hit.distance < leave && hit.distance < best->distance) *best = hit;
}

static void try_sphere(int ray, const Sphere *sphere, Hit *best)
{
    double along = 0, squared = 0, length = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = sphere->center[axis] - rays.origin[axis][ray],
               way = rays.direction[axis][ray];
        along += offset * way;
        squared += offset * offset;
        length += way * way;
    }
    double distance =
        (along - sqrt(along * along - length * (squared - sphere->radius * sphere->radius))) /
        length;
    if (distance >= 0 && distance < best->distance)
        *best = (Hit){distance, MET_SPHERE, sphere->block};
}

static Hit trace_plainly(int ray)
{
    Hit best = {RAYS_HORIZON, MET_NOTHING, BLOCK_AIR};
    double water = (world.water_level - rays.origin[2][ray]) / rays.direction[2][ray];
    if (rays.direction[2][ray] < 0 && water >= 0 && water < best.distance)
        best = (Hit){water, MET_WATER, BLOCK_AIR};
    for (int cell = 0; cell < SIDE * SIDE * HEIGHT; cell++)
        if (world.grid.cells[cell] >= BLOCK_FIRST)
            try_block(ray, (int[]){cell % SIDE, cell / SIDE % SIDE, cell / SIDE / SIDE},
                      world.grid.cells[cell], &best);
    for (int i = 0; i < world.sphere_count; i++) try_sphere(ray, &world.spheres[i], &best);
    return best;
}

static Triple random_point(Random *random, float margin)
{
    Triple point;
    point.x = lerp(-margin, SIDE + margin, random_unit(random));
    point.y = lerp(-margin, SIDE + margin, random_unit(random));
    point.z = lerp(-margin, HEIGHT + margin, random_unit(random));
    return point;
}

/* From nearly empty to crowded, with walls, roofs and floating blocks. */
static void scatter(Random *random, int crowding, const Block kinds[3])
{
    for (int box = 0; box < 2 + 5 * crowding; box++) {
        Triple at = random_point(random, 1);
        int wide = random_between(random, 0, 4), deep = random_between(random, 0, 3);
        int x = (int)at.x, y = (int)at.y, z = (int)at.z;
        grid_fill(&world.grid, x, y, z, x + wide, y + deep, z + box % 3, kinds[box % 3]);
    }
    for (int i = 0; i < crowding * SPHERES_MAX / (RANDOM_WORLDS - 1); i++) {
        Triple center = random_point(random, 4);
        add_sphere(center, 0.3f + random_unit(random), kinds[i % 2]);
    }
}

/* From inside and outside the grid; a third are along an axis or in a plane of two. */
static void aim_at_random(Random *random)
{
    for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
        Triple from = random_point(random, ray % 2 ? 20 : 0), to = random_point(random, 0);
        int flat = random_between(random, 0, 17);
        if (flat < 7 && flat & 1) from.x = to.x;
        if (flat < 7 && flat & 2) from.y = to.y;
        if (flat < 7 && flat & 4) from.z = to.z;
        aim(ray, from, (Triple){to.x - from.x, to.y - from.y, to.z - from.z});
    }
}

static void it_meets_what_a_plain_tracer_meets(void **)
{
    int counts[MET_NOTHING + 1] = {}, started_inside = 0;
    for (int seed = 0; seed < RANDOM_WORLDS; seed++) {
        Random random = random_start(seed, 0);
        clear_world();
        scatter(&random, seed, (Block[]){white, mirror, glass});
        if (seed % 2) world.water_level = 1.6f;
        finish_world();
        for (int round = 0; round < 2; round++) {
            BundleHits hits;
            aim_at_random(&random);
            KERNEL_SELECT(rays_cast, isa)(&view, &rays, &hits);
            for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
                Hit hit = trace_plainly(ray);
                assert_true(fabs(hits.distance[ray] - hit.distance) < 0.002 + 1e-5 * hit.distance);
                assert_int_equal(hits.block[ray], hit.block);
                if (hit.distance > 0) assert_int_equal(hits.met[ray], hit.met);
                counts[hit.met]++;
                started_inside += hit.distance == 0;
            }
        }
    }
    for (int met = 0; met <= MET_NOTHING; met++) assert_true(counts[met] > 50);
    assert_true(started_inside > 20);
}

static void its_shadows_fall_where_a_plain_tracers_do(void **)
{
    int shaded = 0;
    for (int seed = 0; seed < RANDOM_WORLDS; seed++) {
        Random random = random_start(seed, 1);
        clear_to_a_floor();
        scatter(&random, seed, (Block[]){white, mirror, white});
        grid_fill(&world.grid, 0, 0, 0, SIDE - 1, SIDE - 1, 0, white);
        finish_world();
        Triple sun = {sinf((float)seed) * 0.8f, cosf((float)seed) * 0.8f, 0.6f};
        view.daylight = (Daylight){.sun = {sun.x, sun.y, sun.z}, .sunlight = {1, 1, 1}};
        Triple spots[BUNDLE_SIZE];
        Light light[BUNDLE_SIZE];
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            spots[ray] = random_point(&random, 0);
            spots[ray].z = 1.004f; /* where the tracer's own shadow rays start */
            aim(ray, spots[ray], DOWN);
        }
        KERNEL_SELECT(rays_gather, isa)(&view, &rays, light);
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            aim(ray, spots[ray], sun);
            Hit hit = trace_plainly(ray);
            if (hit.distance == 0) continue;
            assert_int_equal(light[ray].green > 0.3f, hit.met == MET_NOTHING);
            shaded += hit.met != MET_NOTHING;
        }
    }
    assert_in_range(shaded, 300, RANDOM_WORLDS * BUNDLE_SIZE - 300);
}

static void rays_along_the_edges_of_blocks_and_from_afar_end_in_a_colour(void **)
{
    Random random = random_start(5, 0);
    clear_world();
    scatter(&random, RANDOM_WORLDS - 1, (Block[]){mirror, mirror, glass});
    world.water_level = 1;
    world.lamp_count = 1;
    view.lamps[0] = (Lamp){{8, 8, 8}, 0xFFFFFF, 10};
    view.daylight = rays_daylight(3);
    view.bounces = 100;
    finish_world();
    for (int way = 0; way < 27; way++) {
        if (way == 13) continue;
        int east = way % 3 - 1, north = way / 3 % 3 - 1, up = way / 9 - 1;
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            Triple at = ray ? random_point(&random, 2) : (Triple){8, 8, 8};
            float back = ray % 16 == 1 ? 3000 : 0;
            aim(ray,
                (Triple){floorf(at.x) - back * east, floorf(at.y) - back * north,
                         floorf(at.z) - back * up},
                (Triple){east, north, up});
        }
        Light light[BUNDLE_SIZE];
        KERNEL_SELECT(rays_gather, isa)(&view, &rays, light);
        for (int ray = 0; ray < BUNDLE_SIZE; ray++) {
            float sum = light[ray].red + light[ray].green + light[ray].blue;
            assert_true(sum >= 0 && sum < 1e4f);
        }
    }
}

static void a_shadow_ends_where_geometry_says(void **)
{
    clear_to_a_floor();
    grid_fill(&world.grid, 20, 0, 1, 20, SIDE - 1, 3, white);
    finish_world();
    view.daylight = (Daylight){.sun = {0.8f, 0, 0.6f}, .sunlight = {1, 1, 1}};
    /* The wall is 3 high, so its shadow is 4 long. */
    assert_near(look_at_floor(16.02f, 9.5f).green, 0);
    float slanting = look_at_floor(15.98f, 9.5f).green;
    view.daylight = (Daylight){.sun = {0, 0, 1}, .sunlight = {1, 1, 1}};
    assert_true(slanting > 0.5f);
    assert_near(slanting, 0.6f * look_at_floor(15.98f, 9.5f).green);
}

static void lamplight_falls_with_the_square_of_distance_and_adds_up(void **)
{
    clear_to_a_floor();
    finish_world();
    world.lamp_count = 1;
    view.lamps[0] = (Lamp){{9.5f, 9.5f, 1 + 4}, 0xFFFFFF, 16};
    view.lamps[1] = view.lamps[0];
    float near = look_at_floor(9.5f, 9.5f).green;
    assert_true(near > 0.9f && near < 1.1f);
    view.lamps[0].at[2] = 1 + 8;
    assert_near(look_at_floor(9.5f, 9.5f).green, near / 4);
    view.lamps[0].at[2] = 1 + 12;
    assert_near(look_at_floor(9.5f, 9.5f).green, near / 9);
    world.lamp_count = 2;
    assert_near(look_at_floor(9.5f, 9.5f).green, near + near / 9);
}

static void only_what_is_before_a_lamp_shades_it(void **)
{
    clear_to_a_floor();
    grid_set(&world.grid, 9, 9, 6, white);
    finish_world();
    world.lamp_count = 1;
    view.lamps[0] = (Lamp){{9.5f, 9.5f, 5}, 0xFFFFFF, 16};
    assert_true(look_at_floor(9.5f, 9.5f).green > 0.9f);
    view.lamps[0].at[2] = 8;
    assert_near(look_at_floor(9.5f, 9.5f).green, 0);
}

static void a_mirror_wall_shows_a_block_as_far_behind_as_it_is_in_front(void **)
{
    clear_world();
    grid_fill(&world.grid, 20, 0, 0, 20, SIDE - 1, HEIGHT - 1, mirror);
    grid_set(&world.grid, 14, 20, 8, red);
    finish_world();
    Triple eye = {10, 10, 8.5f};
    /* The face at x = 15 has its image at x = 25, from y = 20 to 21. */
    assert_true(look(eye, (Triple){15, 10.05f, 0}).red > 1);
    assert_true(look(eye, (Triple){15, 10.95f, 0}).red > 1);
    assert_near(look(eye, (Triple){15, 11.05f, 0}).red, 0);
    view.bounces = 0;
    assert_near(look(eye, (Triple){15, 10.5f, 0}).red, 0);
}

static void spheres_reflect_one_another_up_to_the_bounce_limit(void **)
{
    clear_world();
    /* Each turns the ray by a right angle: from +x to +y, and then to -x. */
    float side = sqrtf(2);
    add_sphere((Triple){20 + side, 5.5f - side, 8.5f}, 2, mirror);
    add_sphere((Triple){20 + side, 15.5f + side, 8.5f}, 2, mirror);
    grid_set(&world.grid, 10, 15, 8, red);
    finish_world();
    view.bounces = 2;
    assert_true(look((Triple){2, 5.5f, 8.5f}, (Triple){1, 0, 0}).red > 1);
    view.bounces = 1;
    assert_near(look((Triple){2, 5.5f, 8.5f}, (Triple){1, 0, 0}).red, 0);
}

static void a_ray_can_bounce_a_hundred_times(void **)
{
    clear_world();
    grid_fill(&world.grid, 4, 0, 0, 6, SIDE - 1, 2, mirror);
    grid_fill(&world.grid, 5, 0, 1, 5, SIDE - 1, 1, BLOCK_AIR);
    grid_set(&world.grid, 5, 26, 1, red);
    finish_world();
    Triple eye = {5.5f, 1, 1.5f}, way = {0.996f, 0.25f, 0};
    view.bounces = 100;
    assert_true(look(eye, way).red > 1);
    view.bounces = 99;
    assert_near(look(eye, way).red, 0);
}

static void glass_tints_light_once_for_each_pane_however_thick(void **)
{
    clear_to_a_floor();
    grid_fill(&world.grid, 4, 4, 4, 4, 4, 6, glass);
    grid_set(&world.grid, 8, 4, 4, glass);
    grid_set(&world.grid, 8, 4, 6, glass);
    grid_set(&world.grid, 12, 4, 4, glass);
    grid_set(&world.grid, 12, 4, 6, red);
    finish_world();
    view.daylight.sunlight = (Light){1, 1, 1};
    Light one = look_at_floor(4.5f, 4.5f), two = look_at_floor(8.5f, 4.5f);
    assert_true(one.red > 0.7f && one.red < 0.9f);
    assert_near(one.green, one.red / 4 * 1.008f);
    assert_near(two.green, two.red / 16 * 1.016f);
    assert_near(one.blue, 0);
    assert_near(look_at_floor(12.5f, 4.5f).red, 0);

    view.daylight.sunlight = (Light){};
    assert_near(look((Triple){12.5f, 4.5f, 2}, UP).red,
                0.8f * look((Triple){12.5f, 4.5f, 5.5f}, UP).red);
}

static void water_takes_shadows_and_reflects(void **)
{
    clear_world();
    world.water_level = 1;
    world.deeps = 0x00FF00;
    grid_fill(&world.grid, 0, 0, 5, 15, SIDE - 1, 5, red);
    finish_world();
    view.daylight.sunlight = (Light){1, 1, 1};
    Light under = look_at_floor(10, 10), open = look_at_floor(22, 10);
    assert_near(under.green, 0);
    assert_true(under.red > 0.2f);
    assert_true(open.green > 0.5f);
    assert_near(open.red, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_meets_what_a_plain_tracer_meets),
        cmocka_unit_test(its_shadows_fall_where_a_plain_tracers_do),
        cmocka_unit_test(rays_along_the_edges_of_blocks_and_from_afar_end_in_a_colour),
        cmocka_unit_test(a_shadow_ends_where_geometry_says),
        cmocka_unit_test(lamplight_falls_with_the_square_of_distance_and_adds_up),
        cmocka_unit_test(only_what_is_before_a_lamp_shades_it),
        cmocka_unit_test(a_mirror_wall_shows_a_block_as_far_behind_as_it_is_in_front),
        cmocka_unit_test(spheres_reflect_one_another_up_to_the_bounce_limit),
        cmocka_unit_test(a_ray_can_bounce_a_hundred_times),
        cmocka_unit_test(glass_tints_light_once_for_each_pane_however_thick),
        cmocka_unit_test(water_takes_shadows_and_reflects),
    };
    int failures = 0;
    for (isa = 0; isa < ISA_COUNT; isa++)
        if (isa_supported(isa))
            failures += cmocka_run_group_tests_name(isa_name(isa), tests, nullptr, nullptr);
    grid_free(&world.grid);
    return failures;
}
