/* Seeds, text, buffers and rate buckets. */
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/seed.h"
#include "common/base/text.h"
#include "server/base/bucket.h"
#include "tests/support/unit.h"

static Seed parsed(const char *text)
{
    Seed seed;
    Error error;
    assert_true(seed_parse(&seed, text, &error));
    return seed;
}

static void seeds_keep_their_numbers_between_releases(void **)
{
    assert_int_equal(parsed("42").value, 0x04E887635DE9059Bu);
    assert_int_equal(parsed("2027-01-02").value, 0x0B6451BF8D2ABA56u);
}

static void a_seed_ignores_case_and_outer_spaces(void **)
{
    Seed seed = parsed("  Misty Isle\r\n");
    assert_string_equal(seed.text, "misty isle");
    assert_int_equal(seed.value, parsed("misty isle").value);
    assert_int_not_equal(seed.value, parsed("misty isles").value);
}

static void a_random_seed_can_be_typed_again(void **)
{
    Seed seed = seed_from_entropy(UINT64_MAX);
    assert_int_equal(parsed(seed.text).value, seed.value);
}

static void a_blank_long_or_unprintable_seed_is_refused(void **)
{
    Seed seed;
    Error error;
    assert_false(seed_parse(&seed, "  ", &error));
    assert_false(seed_parse(&seed, "123456789012345678901234567890123", &error));
    assert_non_null(strstr(error.message, "32"));
    assert_false(seed_parse(&seed, "a\033[2J", &error));
    assert_null(strchr(error.message, '\033'));
}

static void outside_text_is_cut_and_made_printable(void **)
{
    char text[6];
    text_copy_printable(text, sizeof text, "a\033\0\xC3zlong", 9);
    assert_string_equal(text, "a\?\?\?z");
}

static void a_buffer_keeps_its_bytes_as_it_grows(void **)
{
    Buffer buffer = {};
    for (int i = 0; i < 1000; i++) buffer_printf(&buffer, "%04d", i);
    buffer_consume(&buffer, 3992);
    assert_int_equal(buffer.size, 8);
    assert_memory_equal(buffer.bytes, "09980999", 8);
    buffer_free(&buffer);
}

static void a_bucket_allows_its_burst_and_then_its_rate(void **)
{
    BucketRate rate = {.count = 10, .period = 1000000, .burst = 3};
    Bucket bucket = {};
    int taken = 0;
    for (uint64_t now = 5000000; now <= 7000000; now += 1000)
        taken += bucket_take(&bucket, rate, 1, now);
    assert_int_equal(taken, 3 + 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeds_keep_their_numbers_between_releases),
        cmocka_unit_test(a_seed_ignores_case_and_outer_spaces),
        cmocka_unit_test(a_random_seed_can_be_typed_again),
        cmocka_unit_test(a_blank_long_or_unprintable_seed_is_refused),
        cmocka_unit_test(outside_text_is_cut_and_made_printable),
        cmocka_unit_test(a_buffer_keeps_its_bytes_as_it_grows),
        cmocka_unit_test(a_bucket_allows_its_burst_and_then_its_rate),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
