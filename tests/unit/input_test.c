#include <string.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "tests/support/dialogue.h"
#include "tests/support/unit.h"

typedef struct {
    const char *bytes;
    InputEvent event;
} Encoding;

static const Encoding ENCODINGS[] = {
    {"q", {.key = 'q'}},
    {"\u00E9", {.key = 0xE9}},
    {"\u20AC", {.key = 0x20AC}},
    {"\U0001F600", {.key = 0x1F600}},
    {"\003", {.key = 'c', .control = true}},
    {"\004", {.key = 'd', .control = true}},
    {"\t", {.key = KEY_TAB}},
    {"\b", {.key = KEY_BACKSPACE}},
    {"\177", {.key = KEY_BACKSPACE}},
    {"\r", {.key = KEY_ENTER}},
    {"\n", {.key = KEY_ENTER}},
    {"\r\n", {.key = KEY_ENTER}},
    {"\033OM", {.key = KEY_ENTER}},
    {"\033x", {.key = 'x', .alt = true}},
    {"\033[A", {.key = KEY_UP}},
    {"\033OB", {.key = KEY_DOWN}},
    {"\233C", {.key = KEY_RIGHT}},
    {"\033[d", {.key = KEY_LEFT}},
    {"\033[1;5D", {.key = KEY_LEFT, .control = true}},
    {"\033O5A", {.key = KEY_UP, .control = true}},
    {"\033[1;3C", {.key = KEY_RIGHT, .alt = true}},
    {"\033[H", {.key = KEY_HOME}},
    {"\033[1~", {.key = KEY_HOME}},
    {"\033[8~", {.key = KEY_END}},
    {"\033[2$", {.key = KEY_INSERT}},
    {"\033[3;2~", {.key = KEY_DELETE}},
    {"\033[5~", {.key = KEY_PAGE_UP}},
    {"\033[6^", {.key = KEY_PAGE_DOWN}},
    {"\033Ou", {.key = '5'}},
    {"\033OR", {.key = KEY_FUNCTION}},
    {"\033[R", {.key = KEY_FUNCTION}},
    {"\033[1;2R", {.key = KEY_FUNCTION}},
    {"\033[24~", {.key = KEY_FUNCTION}},
    {"\033[[C", {.key = KEY_FUNCTION}},
    {"\033[27;5;99~", {.key = 'c', .control = true}},

    {"\033[113u", {.key = 'q'}},
    {"\033[113;129;113u", {.key = 'q'}}, /* Num Lock */
    {"\033[113;65u", {.key = 'Q'}},      /* Caps Lock */
    {"\033[27u", {.key = KEY_ESCAPE}},
    {"\033[13u", {.key = KEY_ENTER}},
    {"\033[47:63;2u", {.key = '?'}},
    {"\033[47;2;63u", {.key = '?'}},
    {"\033[99;5u", {.key = 'c', .control = true}},
    {"\033[1089::99;5u", {.key = 'c', .control = true}}, /* on a Russian layout */
    {"\033[32;1:2;32u", {.key = ' ', .action = INPUT_REPEAT}},
    {"\033[32;1:3u", {.key = ' ', .action = INPUT_RELEASE}},
    {"\033[1;1:3A", {.key = KEY_UP, .action = INPUT_RELEASE}},
    {"\033[57414u", {.key = KEY_ENTER}},
    {"\033[57419u", {.key = KEY_UP}},

    {"\033[<0;300;7M", {.key = KEY_MOUSE_LEFT, .will_release = true, .col = 299, .row = 6}},
    {"\033[<18;1;2m", {.key = KEY_MOUSE_RIGHT, .action = INPUT_RELEASE, .control = true, .row = 1}},
    {"\033[<33;2;1M", {.key = KEY_MOUSE_MIDDLE, .action = INPUT_MOVE, .col = 1}},
    {"\033[<35;1;1M", {.key = KEY_MOUSE_NONE, .action = INPUT_MOVE}},
    {"\033[<65;1;1M", {.key = KEY_WHEEL_DOWN}},
    {"\033[M q\377", {.key = KEY_MOUSE_LEFT, .will_release = true, .col = 80, .row = 222}},
    {"\033[M#!!", {.key = KEY_MOUSE_LEFT, .action = INPUT_RELEASE}},
    {"\033[M`!!", {.key = KEY_WHEEL_UP}},
};

static const char *const NO_KEYS[] = {
    "\033[?64;1;2c",  "\033[?2026;2$y",    "\033[I",
    "\033[5 q",       "\033[12;40R",       "\033P1$r0m\033\\",
    "\033]11;q\007",  "\033_Gi=1;q\033\\", "\033[57441;2u",
    "\033[113;9u",    "\033[99999999u",    "\033[55296u",
    "\033[<128;1;1M", "\033[<0;1M",        "\300\200",
    "\355\240\200",   "\364\220\200\200",  "\033[200~q\r\033[Aq\033[201~",
};

static int set_up(void **state)
{
    Dialogue *dialogue = *state = dialogue_open((TerminalHints){.interactive = true}, 80, 24);
    dialogue_finish_probe(dialogue);
    return 0;
}

static int tear_down(void **state)
{
    dialogue_destroy(*state);
    return 0;
}

static void send_in_two(Dialogue *dialogue, const char *text, size_t cut)
{
    terminal_feed(dialogue->terminal, (const uint8_t *)text, cut, dialogue->now);
    dialogue_wait(dialogue, 40);
    dialogue_send(dialogue, text + cut);
    dialogue_wait(dialogue, 200);
}

static void send_many(Dialogue *dialogue, const char *text, int times)
{
    while (times--) dialogue_send(dialogue, text);
}

/* Checks the keys since the last check. */
static void expect_keys(Dialogue *dialogue, const char *keys)
{
    assert_int_equal(dialogue->event_count, strlen(keys));
    for (int i = 0; keys[i]; i++) assert_int_equal(dialogue->events[i].key, keys[i]);
    dialogue->event_count = 0;
}

static bool same_event(const InputEvent *a, const InputEvent *b)
{
    return a->key == b->key && a->action == b->action && a->control == b->control &&
           a->alt == b->alt && a->will_release == b->will_release && a->col == b->col &&
           a->row == b->row;
}

static void every_encoding_is_one_event_wherever_it_is_split(void **state)
{
    Dialogue *dialogue = *state;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        for (size_t cut = 0; ENCODINGS[i].bytes[cut]; cut++) {
            dialogue_send(dialogue, "x");
            dialogue->event_count = 0;
            send_in_two(dialogue, ENCODINGS[i].bytes, cut);
            if (dialogue->event_count != 1 || !same_event(dialogue->events, &ENCODINGS[i].event))
                fail_msg("encoding %zu, cut at %zu", i, cut);
        }
    }
}

static void what_is_no_key_is_swallowed_whole_wherever_it_is_split(void **state)
{
    Dialogue *dialogue = *state;
    for (size_t i = 0; i < COUNT_OF(NO_KEYS); i++) {
        for (size_t cut = 0; NO_KEYS[i][cut]; cut++) {
            send_in_two(dialogue, NO_KEYS[i], cut);
            if (dialogue->event_count) fail_msg("sequence %zu, cut at %zu", i, cut);
            dialogue_send(dialogue, "x");
            expect_keys(dialogue, "x");
        }
    }
}

static void return_with_nul_is_one_enter_and_two_returns_are_two(void **state)
{
    Dialogue *dialogue = *state;
    terminal_feed(dialogue->terminal, (const uint8_t *)"\r\0\r\n\n", 5, dialogue->now);
    expect_keys(dialogue, "\r\r\r");
}

static void a_lone_escape_is_a_key_after_a_tenth_of_a_second(void **state)
{
    Dialogue *dialogue = *state;
    dialogue_send(dialogue, "\033");
    dialogue_wait(dialogue, 90);
    expect_keys(dialogue, "");
    dialogue_wait(dialogue, 10);
    expect_keys(dialogue, "\033");
    assert_int_equal(terminal_deadline(dialogue->terminal), UINT64_MAX);
    dialogue_send(dialogue, "q");
    assert_false(dialogue->events[0].alt);
    expect_keys(dialogue, "q");
}

static void escape_just_before_an_answer_is_a_key_and_the_answer_counts(void **state)
{
    Dialogue *dialogue = *state;
    terminal_mark(dialogue->terminal, 7, &dialogue->out);
    dialogue_send(dialogue, "\033");
    dialogue_exchange(dialogue);
    expect_keys(dialogue, "\033");
    assert_int_equal(dialogue->shown, 7);
}

static void the_late_rest_of_a_sequence_is_not_typed(void **state)
{
    Dialogue *dialogue = *state;
    dialogue_send(dialogue, "\033");
    dialogue_wait(dialogue, 400);
    dialogue_send(dialogue, "[12;40R");
    expect_keys(dialogue, "\033");
}

static void overlong_sequences_are_swallowed(void **state)
{
    Dialogue *dialogue = *state;
    dialogue_send(dialogue, "\033[");
    send_many(dialogue, "1;", 50000);
    dialogue_send(dialogue, "A\033P");
    send_many(dialogue, "q", 100000);
    dialogue_send(dialogue, "\033\\x");
    expect_keys(dialogue, "x");
}

static void a_release_names_its_press_though_shift_came_up_first(void **state)
{
    Dialogue *dialogue = *state;
    dialogue_send(dialogue, "\033[57441;2u\033[119:87;2;87u\033[57441;1:3u\033[119;1:3u");
    assert_int_equal(dialogue->events[1].action, INPUT_RELEASE);
    expect_keys(dialogue, "WW");
}

static void a_burst_of_text_is_not_keys_to_its_very_end(void **state)
{
    Dialogue *dialogue = *state;
    dialogue_send(dialogue, "quite a long line of prose, pasted by mistake\r");
    dialogue_wait(dialogue, 30);
    dialogue_send(dialogue, "eq.\r");
    expect_keys(dialogue, "");
    dialogue_wait(dialogue, 200);
    dialogue_send(dialogue, "q");
    expect_keys(dialogue, "q");
}

static void keys_that_a_slow_link_bunched_all_count(void **state)
{
    static const char *const BUNCHES[] = {"wwwwwwwwwwwwwwwwwwwwwwwwwwwwwwaaaaaaaaaadddddd q",
                                          "twelveletter\r"};
    Dialogue *dialogue = *state;
    for (size_t i = 0; i < COUNT_OF(BUNCHES); i++) {
        dialogue_wait(dialogue, 50);
        dialogue_send(dialogue, BUNCHES[i]);
        expect_keys(dialogue, BUNCHES[i]);
    }
    for (uint32_t mark = 0; mark < 30; mark++) {
        terminal_mark(dialogue->terminal, mark, &dialogue->out);
        dialogue_exchange(dialogue);
        dialogue_send(dialogue, "ad");
        expect_keys(dialogue, "ad");
    }
}

static void marks_are_answered_in_the_middle_of_a_paste(void **state)
{
    Dialogue *dialogue = *state;
    terminal_mark(dialogue->terminal, 3, &dialogue->out);
    dialogue_send(dialogue, "\033[200~q");
    dialogue_exchange(dialogue);
    dialogue_send(dialogue, "q\033[201~x");
    assert_int_equal(dialogue->shown, 3);
    expect_keys(dialogue, "x");
}

/* Leaves the parser in the middle of something. */
static void send_wreckage(Dialogue *dialogue, Random *random)
{
    static const char *const PIECES[] = {
        "\033", "\033[", "\033O", "\033P", "\033]",     "\033[M",
        "1;",   "\342",  "q",     "\r",    "\033[200~", "the text of a paste, with no end",
    };
    for (int count = random_between(random, 1, 6); count; count--)
        dialogue_send(dialogue, PIECES[random_between(random, 0, COUNT_OF(PIECES) - 1)]);
    dialogue->event_count = 0;
}

static void ctrl_c_acts_at_once_and_a_held_q_soon_in_any_state(void **state)
{
    Dialogue *dialogue = *state;
    Random random = random_start(1, 0);
    for (int trial = 0; trial < 3000; trial++) {
        send_wreckage(dialogue, &random);
        dialogue_send(dialogue, "\003");
        assert_true(dialogue->event_count > 0);
        const InputEvent *last = &dialogue->events[dialogue->event_count - 1];
        assert_true(last->key == 'c' && last->control);

        send_wreckage(dialogue, &random);
        for (int press = 0; press < 50; press++) {
            dialogue_wait(dialogue, 30);
            dialogue->event_count = 0;
            dialogue_send(dialogue, "q");
        }
        expect_keys(dialogue, "q");
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_encoding_is_one_event_wherever_it_is_split),
        TEST(what_is_no_key_is_swallowed_whole_wherever_it_is_split),
        TEST(return_with_nul_is_one_enter_and_two_returns_are_two),
        TEST(a_lone_escape_is_a_key_after_a_tenth_of_a_second),
        TEST(escape_just_before_an_answer_is_a_key_and_the_answer_counts),
        TEST(the_late_rest_of_a_sequence_is_not_typed),
        TEST(overlong_sequences_are_swallowed),
        TEST(a_release_names_its_press_though_shift_came_up_first),
        TEST(a_burst_of_text_is_not_keys_to_its_very_end),
        TEST(keys_that_a_slow_link_bunched_all_count),
        TEST(marks_are_answered_in_the_middle_of_a_paste),
        TEST(ctrl_c_acts_at_once_and_a_held_q_soon_in_any_state),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
