#include <string.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "server/net/endpoint.h"
#include "tests/support/unit.h"

static bool holds(const char *list, const char *peer)
{
    Networks networks;
    Endpoint endpoint;
    Error error;
    assert_true(networks_parse(&networks, list, &error) && endpoint_parse(&endpoint, peer, &error));
    return networks_contain(&networks, &endpoint);
}

static void a_range_ends_at_its_prefix(void **)
{
    assert_true(holds("10.0.0.8/29", "10.0.0.15:1"));
    assert_false(holds("10.0.0.8/29", "10.0.0.16:1"));
    assert_false(holds("10.0.0.8/29", "10.0.0.7:1"));
    assert_false(holds("10.0.0.8", "10.0.0.9:1"));
    assert_true(holds("10.0.0.8 fd00::/9", "[fd7f::1]:1"));
    assert_false(holds("10.0.0.8 fd00::/9", "[fd80::1]:1"));
    assert_false(holds("none", "127.0.0.1:1"));
    assert_false(holds("0.0.0.0/0, ::/0", "off"));
}

static void mapped_addresses_are_ipv4_and_no_ipv6_range_holds_them(void **)
{
    assert_true(holds("10.0.0.0/8", "[::ffff:10.1.2.3]:1"));
    assert_true(holds("::ffff:10.0.0.0/104", "10.1.2.3:1"));
    assert_false(holds("::/0", "[::ffff:10.1.2.3]:1"));
    assert_false(holds("::/0", "10.1.2.3:1"));
    assert_false(holds("0.0.0.0/0", "[::1]:1"));
}

static void a_list_is_read_as_people_type_it(void **)
{
    Networks networks;
    assert_true(networks_parse(&networks, " 10.1.2.3/8,FD00::1 ,\t::/0,\r\n", &(Error){""}));
    assert_string_equal(networks_format(&networks).text, "10.0.0.0/8, fd00::1/128, ::/0");
    assert_true(networks_parse(&networks, "None", &(Error){""}));
    assert_string_equal(networks_format(&networks).text, "none");
}

static void a_bad_entry_is_named_and_changes_nothing(void **)
{
    static const char *const BAD[] = {"balancer",    "10.0.0",       "10.0.0.1:23", "[::1]",
                                      "10.0.0.0/",   "10.0.0.0/33",  "::/129",      "10.0.0.0/-0",
                                      "10.0.0.0/8x", "10.0.0.0/8/8", "/8"};
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        Networks networks = {.count = 1};
        Error error;
        assert_false(networks_parse(&networks, BAD[i], &error));
        assert_non_null(strstr(error.message, BAD[i]));
        assert_int_equal(networks.count, 1);
    }
}

static void the_longest_list_is_printed_whole_and_a_longer_one_is_refused(void **)
{
    Buffer list = {};
    for (int i = 0; i < NETWORKS_MAX; i++)
        buffer_printf(&list, "%sffff:ffff:ffff:ffff:ffff:ffff:ffff:ffff/128", i ? ", " : "");
    buffer_append(&list, "\0::1", sizeof "\0::1");
    char *text = (char *)list.bytes;
    Networks networks;
    Error error;
    assert_true(networks_parse(&networks, text, &error));
    assert_string_equal(networks_format(&networks).text, text);
    text[strlen(text)] = ' ';
    assert_false(networks_parse(&networks, text, &error));
    assert_non_null(strstr(error.message, "more than 64"));
    buffer_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_ends_at_its_prefix),
        cmocka_unit_test(mapped_addresses_are_ipv4_and_no_ipv6_range_holds_them),
        cmocka_unit_test(a_list_is_read_as_people_type_it),
        cmocka_unit_test(a_bad_entry_is_named_and_changes_nothing),
        cmocka_unit_test(the_longest_list_is_printed_whole_and_a_longer_one_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
