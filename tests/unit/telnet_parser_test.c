#include <string.h>

#include "server/net/telnet_parser.h"
#include "tests/support/unit.h"

#define WILL "\377\373"
#define WONT "\377\374"
#define DO "\377\375"
#define DONT "\377\376"
#define SB "\377\372"
#define SE "\377\360"
#define INTERRUPT "\377\364"
#define BINARY "\000"
#define ECHO "\001"
#define SGA "\003"
#define MARK "\006"
#define TTYPE "\030"
#define NAWS "\037"
#define ENVIRON "\047"

typedef struct {
    const char *bytes;
    size_t size;
} Bytes;

#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})
#define EXPECT(parser, input, keys, replies)                                                       \
    expect(parser, BYTES(input), BYTES(keys), BYTES(replies))

static void assert_holds(Buffer *buffer, Bytes expected)
{
    assert_int_equal(buffer->size, expected.size);
    if (expected.size) assert_memory_equal(buffer->bytes, expected.bytes, expected.size);
    buffer_free(buffer);
}

/* Feeds one byte at a time. The fuzz target checks that splitting makes no difference. */
static void expect(TelnetParser *parser, Bytes input, Bytes keys, Bytes replies)
{
    Buffer typed = {}, said = {};
    for (size_t i = 0; i < input.size; i++) {
        uint8_t byte = (uint8_t)input.bytes[i];
        buffer_append(&typed, &byte, telnet_parser_feed(parser, &byte, 1, &said));
    }
    assert_holds(&typed, keys);
    assert_holds(&said, replies);
}

static TelnetParser started(void)
{
    TelnetParser parser;
    Buffer greeting = {};
    telnet_parser_start(&parser, &greeting);
    assert_holds(&greeting, BYTES(WILL ECHO WILL SGA WILL BINARY DO NAWS DO TTYPE));
    return parser;
}

static void settles_only_when_size_and_type_have_come(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, DO ECHO DO SGA DO BINARY WILL NAWS WILL TTYPE, "", SB TTYPE "\001" SE);
    EXPECT(&parser, SB NAWS "\000\120\000\030" SE, "", "");
    assert_false(telnet_parser_is_settled(&parser));
    EXPECT(&parser, SB TTYPE "\000X\033TERM" SE, "", "");
    assert_true(telnet_parser_is_settled(&parser));
    assert_string_equal(parser.hints.term, "X?TERM");
    assert_true(parser.hints.interactive && parser.hints.sends_resizes);
}

static void a_refusal_is_an_answer(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, DONT ECHO DONT SGA DONT BINARY WONT NAWS WONT TTYPE, "", "");
    assert_true(telnet_parser_is_settled(&parser));
    assert_false(parser.hints.interactive);
}

static void busybox_is_not_trusted_to_send_resizes(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, DO ECHO DO SGA DONT BINARY WILL NAWS, "", "");
    assert_true(parser.hints.interactive);
    assert_false(parser.hints.sends_resizes);
}

static void only_a_change_is_answered(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, WILL ENVIRON WONT ENVIRON DO ENVIRON DONT ENVIRON, "",
           DONT ENVIRON WONT ENVIRON);
    EXPECT(&parser, WILL SGA WILL SGA WONT SGA WONT SGA, "", DO SGA DONT SGA);
    EXPECT(&parser, DO ECHO DO ECHO DONT ECHO DONT ECHO DO ECHO, "", WONT ECHO WILL ECHO);
    EXPECT(&parser, WILL ECHO, "", DONT ECHO);
}

static void a_size_of_255_may_be_doubled_or_not(void **)
{
    const struct {
        Bytes input;
        int cols, rows;
    } cases[] = {
        {BYTES(SB NAWS "\000\377\377\000\062" SE "k"), 255, 50},
        {BYTES(SB NAWS "\000\377\000\062" SE "k"), 255, 50},
        {BYTES(SB NAWS "\000\120\000\377\377" SE "k"), 80, 255},
        {BYTES(SB NAWS "\000\120\000\377" SE "k"), 80, 255},
        {BYTES(SB NAWS "\000\377\377\000\377\377" SE "k"), 255, 255},
        {BYTES(SB NAWS "\000\377\000\377" SE "k"), 255, 255},
        {BYTES(SB NAWS "\000\360\000\360" SE "k"), 240, 240},
        {BYTES(SB NAWS "\377\377\377\377\377\377\377\377" SE "k"), 65535, 65535},
        {BYTES(SB NAWS "\000\120" SE "k"), 0, 0},
        {BYTES(SB NAWS "\000\120\000\030\001" SE "k"), 0, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        TelnetParser parser = started();
        expect(&parser, cases[i].input, BYTES("k"), BYTES(""));
        assert_int_equal(parser.cols, cases[i].cols);
        assert_int_equal(parser.rows, cases[i].rows);
    }
}

static void every_form_of_enter_is_one_key(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, "a\r\000b\r\nc\rd\ne\r\r\n\n", "a\rb\rc\rd\ne\r\r\n", "");
}

static void an_interrupt_waits_for_its_timing_mark(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, INTERRUPT, "", "");
    assert_true(parser.holds_interrupt);
    EXPECT(&parser, DO MARK, "\003", WILL MARK);
    EXPECT(&parser, DO MARK, "", WILL MARK);
}

static void commands_and_long_subnegotiations_are_never_keys(void **)
{
    TelnetParser parser = started();
    EXPECT(&parser, "\377\361a\377\377" SE SB ENVIRON "q\377\377\360q" SE "b", "a\377b", "");
    EXPECT(&parser, SB TTYPE "\000", "", "");
    for (int i = 0; i < 10000; i++) EXPECT(&parser, "qqqqqqqq", "", "");
    EXPECT(&parser, SE "c", "c", "");
    assert_int_equal(strlen(parser.hints.term), sizeof parser.hints.term - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settles_only_when_size_and_type_have_come),
        cmocka_unit_test(a_refusal_is_an_answer),
        cmocka_unit_test(busybox_is_not_trusted_to_send_resizes),
        cmocka_unit_test(only_a_change_is_answered),
        cmocka_unit_test(a_size_of_255_may_be_doubled_or_not),
        cmocka_unit_test(every_form_of_enter_is_one_key),
        cmocka_unit_test(an_interrupt_waits_for_its_timing_mark),
        cmocka_unit_test(commands_and_long_subnegotiations_are_never_keys),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
