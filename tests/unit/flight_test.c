#include <math.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/scenes/fly/flight.h"
#include "common/scenes/scene.h"
#include "tests/support/unit.h"
#include "tests/support/worlds.h"

enum { SEEDS = 12, SECOND = TICKS_PER_SECOND, TOUR_SECONDS = 600, REPEAT_TICKS = SECOND / 30 };

static Flight start(int seed)
{
    return flight_start(worlds_get(seed), (uint64_t)seed);
}

static void fly_for(Flight *flight, int ticks)
{
    while (ticks-- > 0) flight_step(flight);
}

static float clearance(const Flight *flight)
{
    const Camera *camera = &flight->aircraft.camera;
    return camera->altitude - aircraft_floor(flight->world, camera->x, camera->y, 0);
}

static bool land_within(const Flight *flight, float reach)
{
    const Camera *camera = &flight->aircraft.camera;
    for (int point = 1; point <= 200; point++) {
        float way = reach * sqrtf((float)point / 200), angle = (float)point * 2.4f;
        if (world_height(flight->world, camera->x + sinf(angle) * way,
                         camera->y + cosf(angle) * way, 0) > 0)
            return true;
    }
    return false;
}

static void a_flight_opens_over_water_with_a_mountain_in_view(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        Camera camera = flight.aircraft.camera;
        assert_int_equal(world_ground(flight.world, camera.x, camera.y), GROUND_WATER);
        float skyline = 0;
        for (int ray = -11; ray <= 11; ray++)
            for (int way = 20; way < 600; way += 4) {
                float heading = camera.heading + (float)ray * 0.05f;
                float height = world_height(flight.world, camera.x + sinf(heading) * way,
                                            camera.y + cosf(heading) * way, 0);
                skyline = fmaxf(skyline, (height - camera.altitude) / way);
            }
        assert_in_range(100 * skyline, 8, 40);
    }
}

static void the_autopilot_flies_smoothly_and_well_clear_of_the_ground(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        float least = INFINITY, jolt = 0, lowest = INFINITY, highest = 0, bank = 0;
        for (int tick = 0; tick < TOUR_SECONDS * SECOND; tick++) {
            Camera before = flight.aircraft.camera, *after = &flight.aircraft.camera;
            flight_step(&flight);
            least = fminf(least, clearance(&flight));
            jolt = fmaxf(jolt, fabsf(after->altitude - before.altitude) * SECOND);
            lowest = fminf(lowest, after->altitude);
            highest = fmaxf(highest, after->altitude);
            bank = fmaxf(bank, fabsf(after->roll));
        }
        assert_in_range(least, 2 * AIRCRAFT_CLEARANCE, 40);
        assert_in_range(jolt, 1, AIRCRAFT_CRUISE);
        assert_in_range(highest - lowest, 35, 120);
        assert_in_range(100 * bank, 5, 15);
    }
}

static void the_autopilot_tours_low_ground_and_keeps_near_land(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        int at_sea = 0, over_mountains = 0;
        uint64_t regions = 0;
        for (int second = 0; second < TOUR_SECONDS; second++) {
            fly_for(&flight, SECOND);
            const Camera *camera = &flight.aircraft.camera;
            at_sea = land_within(&flight, 100) ? 0 : at_sea + 1;
            assert_in_range(at_sea, 0, 12);
            over_mountains += world_height(flight.world, camera->x, camera->y, 0) > 30;
            regions |= 1ull << ((int)camera->y / 128 % 8 * 8 + (int)camera->x / 128 % 8);
        }
        assert_in_range(over_mountains, 0, TOUR_SECONDS / 8);
        assert_in_range(__builtin_popcountll(regions), 28, 64);
    }
}

static void the_autopilot_passes_over_many_places_of_many_kinds(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        uint64_t places = 0, kinds = 0;
        for (int second = 0; second < TOUR_SECONDS; second++) {
            fly_for(&flight, SECOND);
            const Camera *camera = &flight.aircraft.camera;
            const Place *place = world_nearest_place(flight.world, camera->x, camera->y);
            if (place_distance(place, camera->x, camera->y) > 25) continue;
            places |= 1ull << (place - world_places(flight.world));
            kinds |= 1u << place->kind;
        }
        assert_in_range(__builtin_popcountll(places), 32, WORLD_PLACES);
        assert_in_range(__builtin_popcountll(kinds), 5, PLACE_KINDS);
    }
}

static void the_autopilot_never_circles_in_one_place(void **)
{
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        for (int leg = 0; leg < TOUR_SECONDS / 100; leg++) {
            float east = 0, north = 0, furthest = 0;
            for (int second = 0; second < 100; second++) {
                fly_for(&flight, SECOND);
                east += sinf(flight.aircraft.camera.heading) * AIRCRAFT_CRUISE;
                north += cosf(flight.aircraft.camera.heading) * AIRCRAFT_CRUISE;
                furthest = fmaxf(furthest, hypotf(east, north));
            }
            assert_in_range(furthest, 300, 100 * AIRCRAFT_CRUISE);
        }
    }
}

static void a_wild_pilot_can_reach_neither_the_ground_nor_space(void **)
{
    static const uint32_t KEYS[] = {KEY_DOWN, 's', 'S', KEY_LEFT, 'd', '+', '+', '-', KEY_UP};
    for (int seed = 0; seed < SEEDS; seed++) {
        Flight flight = start(seed);
        Random random = random_start((uint64_t)seed, 0);
        float least = INFINITY, highest = 0;
        for (int spell = 0; spell < 150; spell++) {
            uint32_t key =
                spell < 12 ? KEY_UP : KEYS[random_between(&random, 0, COUNT_OF(KEYS) - 1)];
            for (int tick = random_between(&random, SECOND, 3 * SECOND); tick > 0; tick--) {
                if (tick % REPEAT_TICKS == 0) controls_press(&flight.controls, key);
                flight_step(&flight);
                least = fminf(least, clearance(&flight));
                highest = fmaxf(highest, flight.aircraft.camera.altitude);
            }
        }
        assert_in_range(least + 0.01f, AIRCRAFT_CLEARANCE, 15);
        assert_in_range(highest, AIRCRAFT_CEILING - 10, AIRCRAFT_CEILING + 1);
    }
}

static void a_held_key_turns_without_a_lull_and_stops_soon_after(void **)
{
    for (int pause = SECOND / 4; pause <= SECOND * 6 / 10; pause += 7) {
        Flight flight = start(0);
        for (int tick = 0; tick < 2 * SECOND; tick++) {
            if (tick == 0 || (tick >= pause && (tick - pause) % REPEAT_TICKS == 0))
                controls_press(&flight.controls, KEY_RIGHT);
            float before = flight.aircraft.motion.turn;
            flight_step(&flight);
            assert_true(flight.aircraft.motion.turn > before);
        }
        assert_true(flight.aircraft.camera.roll > 0.2f);
        fly_for(&flight, SECOND * 3 / 2);
        assert_true(flight.aircraft.motion.turn < 0.03f);
    }
}

static Motion after_one_press(uint32_t key)
{
    Flight flight = start(0);
    controls_press(&flight.controls, key);
    fly_for(&flight, SECOND / 2);
    return flight.aircraft.motion;
}

static void each_key_steers_its_own_way(void **)
{
    assert_true(after_one_press(KEY_LEFT).turn < -0.2f && after_one_press('a').turn < -0.2f);
    assert_true(after_one_press(KEY_RIGHT).turn > 0.2f && after_one_press('D').turn > 0.2f);
    assert_true(after_one_press(KEY_UP).climb > 3 && after_one_press('w').climb > 3);
    assert_true(after_one_press(KEY_DOWN).climb < -2 && after_one_press('s').climb < -2);
    assert_true(after_one_press('+').speed > AIRCRAFT_CRUISE + 1);
    assert_true(after_one_press('-').speed < AIRCRAFT_CRUISE - 1);
}

static void a_key_takes_over_and_the_autopilot_resumes_after_a_pause(void **)
{
    Flight flight = start(0);
    fly_for(&flight, 20 * SECOND);
    assert_false(controls_press(&flight.controls, 'x'));
    assert_false(flight_is_manual(&flight));

    assert_true(controls_press(&flight.controls, '+'));
    fly_for(&flight, 5 * SECOND);
    assert_true(flight_is_manual(&flight));
    assert_float_equal(flight.aircraft.motion.turn, 0, 1e-4f);

    fly_for(&flight, 2 * SECOND);
    assert_false(flight_is_manual(&flight));
    float heading = flight.aircraft.camera.heading;
    fly_for(&flight, 20 * SECOND);
    assert_true(fabsf(flight.aircraft.camera.heading - heading) > 0.02f);
    assert_true(flight.aircraft.motion.speed > AIRCRAFT_CRUISE + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_opens_over_water_with_a_mountain_in_view),
        cmocka_unit_test(the_autopilot_flies_smoothly_and_well_clear_of_the_ground),
        cmocka_unit_test(the_autopilot_tours_low_ground_and_keeps_near_land),
        cmocka_unit_test(the_autopilot_passes_over_many_places_of_many_kinds),
        cmocka_unit_test(the_autopilot_never_circles_in_one_place),
        cmocka_unit_test(a_wild_pilot_can_reach_neither_the_ground_nor_space),
        cmocka_unit_test(a_held_key_turns_without_a_lull_and_stops_soon_after),
        cmocka_unit_test(each_key_steers_its_own_way),
        cmocka_unit_test(a_key_takes_over_and_the_autopilot_resumes_after_a_pause),
    };
    return cmocka_run_group_tests(tests, nullptr, worlds_tear_down);
}
