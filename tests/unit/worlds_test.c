/* The world cache, and the bookings that draw on it. */
#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/world/voxel/voxels.h"
#include "server/session/booking.h"
#include "tests/support/unit.h"

static uv_loop_t loop;
static Settings settings;
static Counters counters;
static Worlds *worlds;
static uint64_t origin;

static void on_made(void *owner)
{
}

static void make_room_for(int count)
{
    settings.world_cache_mb = (int)((count * world_memory() >> 20) + 1);
}

static int open_cache(void **)
{
    settings = (Settings){.worlds_per_minute = 100, .max_per_address = 32};
    origin = 0;
    counters = (Counters){};
    make_room_for(4);
    worlds = worlds_create(&loop, &settings, &counters, on_made, nullptr);
    return uv_loop_init(&loop);
}

static int close_cache(void **)
{
    uv_run(&loop, UV_RUN_DEFAULT);
    worlds_destroy(worlds);
    return counters.worlds || uv_loop_close(&loop);
}

static Booking book(const char *scene, const char *seed, bool proven)
{
    Error error;
    StageWishes wishes = {.open = scene_find(scene, &error)};
    if (seed) assert_true(seed_parse(&wishes.seed, seed, &error));
    return booking_make(&wishes, (BookingTerms){.settings = &settings,
                                                .worlds = worlds,
                                                .current = &(Booking){},
                                                .origin = origin,
                                                .proven = proven});
}

static void one_seed_shares_one_world(void **)
{
    Booking first = book("fly", "42", true), second = book("fly", "42", true);
    assert_false(booking_is_ready(&first));
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_true(booking_is_ready(&second));
    assert_non_null(booking_setup(&first).world);
    assert_ptr_equal(booking_setup(&first).world, booking_setup(&second).world);
    assert_int_equal(counters.worlds_made, 1);
    booking_cancel(&first);
    booking_cancel(&second);
}

static void visitors_get_fresh_worlds_until_the_budget_and_then_loaded_ones(void **)
{
    make_room_for(2);
    Booking first = book("fly", nullptr, true), second = book("fly", nullptr, true);
    Booking third = book("fly", nullptr, true), named = book("fly", "42", true);
    assert_string_not_equal(first.seed.text, second.seed.text);
    assert_true(third.slot == first.slot || third.slot == second.slot);
    assert_false(third.substitute);
    assert_true(named.substitute);
    assert_string_equal(named.seed.text, named.slot->seed.text);
    assert_int_equal(counters.worlds, 2);
    booking_cancel(&first);
    booking_cancel(&second);
    booking_cancel(&third);
    booking_cancel(&named);
}

static void an_unused_world_makes_way(void **)
{
    make_room_for(1);
    Booking first = book("fly", "1", true);
    uv_run(&loop, UV_RUN_DEFAULT);
    booking_cancel(&first);
    Booking second = book("fly", "2", true);
    assert_string_equal(second.seed.text, "2");
    assert_int_equal(counters.worlds, 1);
    booking_cancel(&second);
}

static void one_seed_has_a_world_of_each_kind_and_a_flyover_makes_no_voxels(void **)
{
    make_room_for(8);
    Booking fly = book("fly", "42", true);
    assert_int_equal(counters.worlds_made, 1);
    Booking first = book("rays", "42", true), second = book("rays", "42", true);
    assert_ptr_equal(first.slot, second.slot);
    assert_ptr_equal(first.slot->kind, &VOXEL_KIND);
    assert_ptr_equal(fly.slot->kind, &TERRAIN_KIND);
    assert_int_equal(counters.worlds_made, 2);
    booking_cancel(&fly);
    booking_cancel(&first);
    booking_cancel(&second);
}

static void a_voxel_world_counts_for_its_size_and_stands_in_only_for_its_own_kind(void **)
{
    settings.world_cache_mb = (int)((VOXEL_KIND.memory() + world_memory()) >> 20) + 1;
    Booking fly = book("fly", "1", true), first = book("rays", "1", true);
    Booking second = book("rays", "2", true), other_fly = book("fly", "2", true);
    assert_true(second.substitute && second.slot == first.slot);
    assert_true(other_fly.substitute && other_fly.slot == fly.slot);
    booking_cancel(&fly);
    booking_cancel(&first);
    booking_cancel(&second);
    booking_cancel(&other_fly);
}

static void new_worlds_keep_to_their_rate(void **)
{
    settings.worlds_per_minute = 2;
    Booking first = book("fly", "1", true), second = book("fly", "2", true);
    assert_true(second.substitute);
    assert_int_equal(counters.worlds_made, 1);
    booking_cancel(&first);
    booking_cancel(&second);
}

static void scanners_share_the_spare_and_make_no_more(void **)
{
    for (int scanner = 0; scanner < 20; scanner++) {
        Booking booking = book("fly", nullptr, false);
        booking_cancel(&booking);
    }
    assert_int_equal(counters.worlds_made, 1);
}

static void two_terminals_that_borrowed_one_world_end_up_with_their_own(void **)
{
    Booking first = book("fly", nullptr, false), second = book("fly", nullptr, false);
    assert_null(booking_confirm(&first, worlds, origin).type);
    Booking own = booking_confirm(&second, worlds, origin);
    assert_ptr_equal(own.type, second.type);
    assert_string_not_equal(own.seed.text, first.seed.text);
    booking_cancel(&first);
    booking_cancel(&second);
    booking_cancel(&own);
}

static void cancel_all(Booking *bookings, size_t count)
{
    while (count) booking_cancel(&bookings[--count]);
}

static void a_crowd_leaves_room_for_a_named_seed_and_is_not_shown_it(void **)
{
    Booking crowd[20];
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = book("fly", i == 6 ? "mine" : nullptr, true);
        assert_int_equal(strcmp(crowd[i].seed.text, "mine") == 0, i == 6);
    }
    assert_int_equal(counters.worlds_made, 4);
    cancel_all(crowd, COUNT_OF(crowd));
}

static void one_address_cannot_hold_the_whole_cache(void **)
{
    origin = 7;
    Booking held[] = {book("fly", "1", true), book("fly", "2", true), book("fly", "3", true),
                      book("fly", "4", true), book("fly", "2", true)};
    assert_true(held[3].substitute);
    assert_false(held[4].substitute);
    origin = 8;
    Booking other = book("fly", "42", true);
    assert_false(other.substitute);
    booking_cancel(&other);
    cancel_all(held, COUNT_OF(held));
}

static void one_address_cannot_spend_the_whole_rate_unless_limits_are_lifted(void **)
{
    settings.worlds_per_minute = 4;
    origin = 7;
    Booking held[3] = {book("fly", "1", true), book("fly", "2", true)};
    assert_true(held[1].substitute);
    settings.max_per_address = 0;
    held[2] = book("fly", "2", true);
    assert_false(held[2].substitute);
    cancel_all(held, COUNT_OF(held));
}

static void the_runner_opens_on_the_date_unless_a_seed_is_set(void **)
{
    Booking daily = book("run", nullptr, true);
    assert_true(daily.daily);
    assert_int_equal(strlen(daily.seed.text), strlen("2027-01-02"));
    assert_false(book("run", "42", true).daily);

    Error error;
    assert_true(seed_parse(&settings.seed, "house", &error));
    assert_string_equal(book("run", nullptr, true).seed.text, "house");
    assert_string_equal(book("run", "42", true).seed.text, "42");
}

#define CACHE_TEST(name) cmocka_unit_test_setup_teardown(name, open_cache, close_cache)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CACHE_TEST(one_seed_shares_one_world),
        CACHE_TEST(visitors_get_fresh_worlds_until_the_budget_and_then_loaded_ones),
        CACHE_TEST(an_unused_world_makes_way),
        CACHE_TEST(one_seed_has_a_world_of_each_kind_and_a_flyover_makes_no_voxels),
        CACHE_TEST(a_voxel_world_counts_for_its_size_and_stands_in_only_for_its_own_kind),
        CACHE_TEST(new_worlds_keep_to_their_rate),
        CACHE_TEST(scanners_share_the_spare_and_make_no_more),
        CACHE_TEST(two_terminals_that_borrowed_one_world_end_up_with_their_own),
        CACHE_TEST(a_crowd_leaves_room_for_a_named_seed_and_is_not_shown_it),
        CACHE_TEST(one_address_cannot_hold_the_whole_cache),
        CACHE_TEST(one_address_cannot_spend_the_whole_rate_unless_limits_are_lifted),
        CACHE_TEST(the_runner_opens_on_the_date_unless_a_seed_is_set),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
