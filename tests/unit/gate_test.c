#include <stdlib.h>

#include "common/base/numbers.h"
#include "server/base/clock.h"
#include "server/net/endpoint.h"
#include "server/net/gate.h"
#include "tests/support/unit.h"

enum { ADMITTED = -1 };

static Settings settings;

static int make_gate(void **state)
{
    settings = (Settings){
        .max_sessions = 2, .max_per_address = 2, .max_handshakes = 2, .connects_per_minute = 6};
    *state = calloc(1, sizeof(Gate));
    gate_init(*state, &settings, 1);
    return 0;
}

static int free_gate(void **state)
{
    free(*state);
    return 0;
}

static int verdict(Gate *gate, uint64_t address, uint64_t now)
{
    Refusal refusal;
    return gate_admits(gate, address, now, &refusal) ? ADMITTED : (int)refusal;
}

static Endpoint parsed(const char *text)
{
    Endpoint endpoint;
    assert_true(endpoint_parse(&endpoint, text, &(Error){""}));
    return endpoint;
}

static bool share_limits(const char *one, const char *other)
{
    Endpoint first = parsed(one), second = parsed(other);
    return gate_address(&first) == gate_address(&second);
}

static void ipv6_counts_by_its_64_and_mapped_ipv4_as_ipv4(void **)
{
    assert_true(share_limits("[2001:db8:0:1::1]:1", "[2001:db8:0:1:ffff::2]:2"));
    assert_false(share_limits("[2001:db8:0:1::1]:1", "[2001:db8:0:2::1]:1"));
    assert_true(share_limits("192.0.2.1:1", "[::ffff:192.0.2.1]:2"));
    assert_false(share_limits("[::ffff:192.0.2.1]:1", "[::ffff:192.0.2.2]:1"));
    assert_false(share_limits("192.0.2.1:1", "[0:0:c000:201::]:1"));
}

static void an_address_has_a_limit_that_refused_connections_do_not_use(void **state)
{
    Ticket tickets[2] = {{.phase = TICKET_VOID, .address = 7},
                         {.phase = TICKET_VOID, .address = 7}};
    gate_move(*state, &tickets[0], TICKET_VISITING);
    gate_move(*state, &tickets[1], TICKET_GREETING);
    assert_int_equal(verdict(*state, 7, 0), REFUSED_ADDRESS);
    assert_int_equal(verdict(*state, 8, 0), ADMITTED);
    gate_move(*state, &tickets[1], TICKET_REFUSED);
    assert_int_equal(verdict(*state, 7, 0), ADMITTED);
}

static void connects_flow_back_with_time(void **state)
{
    for (int i = 0; i < 6; i++) assert_int_equal(verdict(*state, 7, 0), ADMITTED);
    assert_int_equal(verdict(*state, 7, 9 * SECOND), REFUSED_CONNECT_RATE);
    assert_int_equal(verdict(*state, 7, 10 * SECOND), ADMITTED);
    assert_int_equal(verdict(*state, 7, 10 * SECOND), REFUSED_CONNECT_RATE);
    settings.max_per_address = 0;
    assert_int_equal(verdict(*state, 7, 10 * SECOND), ADMITTED);
}

static void a_flood_of_addresses_does_not_make_the_gate_forget_a_busy_one(void **state)
{
    for (int i = 0; i < 6; i++) verdict(*state, 7, 0);
    for (uint64_t address = 100; address < 200000; address++)
        assert_int_equal(verdict(*state, address, SECOND), ADMITTED);
    assert_int_equal(verdict(*state, 7, SECOND), REFUSED_CONNECT_RATE);
}

static void the_oldest_handshake_is_the_surplus_and_a_visit_never_is(void **state)
{
    Ticket tickets[3];
    for (size_t i = 0; i < COUNT_OF(tickets); i++) {
        assert_null(gate_surplus(*state, TICKET_GREETING));
        tickets[i] = (Ticket){.phase = TICKET_VOID, .address = i};
        gate_move(*state, &tickets[i], TICKET_GREETING);
    }
    assert_ptr_equal(gate_surplus(*state, TICKET_GREETING), &tickets[0]);
    assert_false(gate_is_full(*state));
    for (size_t i = 0; i < COUNT_OF(tickets); i++) gate_move(*state, &tickets[i], TICKET_VISITING);
    assert_true(gate_is_full(*state));
    assert_null(gate_surplus(*state, TICKET_VISITING));
}

static void endpoints_format_as_they_parse(void **)
{
    const char *cases[][2] = {{"127.0.0.1:23", "127.0.0.1:23"},
                              {"localhost:0", "127.0.0.1:0"},
                              {"[::1]:65535", "[::1]:65535"},
                              {":2222", "[::]:2222"},
                              {"LocalHost:1", "127.0.0.1:1"},
                              {"OFF", "off"},
                              {"off", "off"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Endpoint endpoint = parsed(cases[i][0]);
        EndpointText formatted = endpoint_format(&endpoint);
        assert_string_equal(formatted.text, cases[i][1]);
    }
}

static void malformed_endpoints_are_refused(void **)
{
    const char *cases[] = {"",    "23",    ":",      ":65536",       ":-1",
                           ":2x", "[]:23", "::1:23", "[1.2.3.4]:23", "host:23"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(endpoint_parse(&(Endpoint){}, cases[i], &(Error){""}));
}

#define WITH_GATE(test) cmocka_unit_test_setup_teardown(test, make_gate, free_gate)

static void only_a_balancer_has_no_limits(void **state)
{
    Endpoint loopback = parsed("[::1]:1");
    assert_int_not_equal(gate_address(&loopback), GATE_UNLIMITED);
    for (int i = 0; i <= settings.connects_per_minute; i++)
        assert_int_equal(verdict(*state, GATE_UNLIMITED, MINUTE), ADMITTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ipv6_counts_by_its_64_and_mapped_ipv4_as_ipv4),
        WITH_GATE(an_address_has_a_limit_that_refused_connections_do_not_use),
        WITH_GATE(only_a_balancer_has_no_limits),
        WITH_GATE(connects_flow_back_with_time),
        WITH_GATE(a_flood_of_addresses_does_not_make_the_gate_forget_a_busy_one),
        WITH_GATE(the_oldest_handshake_is_the_surplus_and_a_visit_never_is),
        cmocka_unit_test(endpoints_format_as_they_parse),
        cmocka_unit_test(malformed_endpoints_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
