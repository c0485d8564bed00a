#include <string.h>

#include "tests/support/dialogue.h"
#include "tests/support/unit.h"

static const TerminalHints XTERM = {.term = "xterm", .interactive = true, .sends_resizes = true};
static const TerminalWants EVERYTHING = {.mouse = true, .key_releases = true};

static bool speak(Dialogue *dialogue, TerminalWants wants)
{
    return terminal_speak(dialogue->terminal, wants, dialogue->now, &dialogue->out);
}

static bool mark(Dialogue *dialogue, uint32_t number)
{
    return terminal_mark(dialogue->terminal, number, &dialogue->out);
}

static Dialogue *open_and_probe(TerminalHints hints, int cols, int rows)
{
    Dialogue *dialogue = dialogue_open(hints, cols, rows);
    dialogue_finish_probe(dialogue);
    return dialogue;
}

/* Answers the round that is out with `answers` in place of libvterm's own, all but the last. */
static void answer_round_as(Dialogue *dialogue, const char *answers)
{
    const char *last = strrchr(dialogue_play(dialogue), '\033');
    dialogue_send(dialogue, answers);
    dialogue_send(dialogue, last);
}

/* Answers the first round as a UTF-8 terminal, and has the second asked. */
static Dialogue *open_as(const char *attributes)
{
    Dialogue *dialogue = dialogue_open(XTERM, 80, 24);
    dialogue_send(dialogue, "\033[24;80R\033[1;2R");
    answer_round_as(dialogue, attributes);
    assert_true(speak(dialogue, (TerminalWants){}));
    return dialogue;
}

static Dialogue *open_as_kitty(void)
{
    Dialogue *dialogue = open_as("\033[>1;4000;42c");
    answer_round_as(dialogue,
                    "\033[1;5R\033[1;6R\033[1;7R\033P>|kitty(0.42.1)\033\\\033[?0u\033[1;7R");
    return dialogue;
}

static void assert_blank(const Screen *screen, int cols, int rows)
{
    for (int i = 0; i < cols * rows; i++) {
        ScreenCell cell = screen_cell(screen, i % cols, i / cols);
        assert_int_equal(cell.code, ' ');
        assert_int_equal(cell.bg, SCREEN_DEFAULT);
    }
}

/* As a shell would find it: plain pens, and lines that wrap. The screen is 20 cells wide. */
static void assert_usable(Screen *screen)
{
    static const char LINE[] = "\033[H12345678901234567890x";
    ScreenModes modes = screen_modes(screen);
    assert_true(!modes.alternate && modes.cursor_visible && !modes.mouse && !modes.scrolled_lines);
    screen_feed(screen, LINE, strlen(LINE));
    ScreenCell wrapped = screen_cell(screen, 0, 1);
    assert_int_equal(wrapped.code, 'x');
    assert_int_equal(wrapped.bg, SCREEN_DEFAULT);
}

static void the_probe_finds_out_libvterm_and_leaves_no_trace(void **)
{
    Dialogue *dialogue = dialogue_open(XTERM, 20, 8);
    assert_int_equal(terminal_caps(dialogue->terminal).look.colors, COLORS_256);
    assert_false(dialogue_said(dialogue, "\033P") || dialogue_said(dialogue, "$"));
    dialogue_finish_probe(dialogue);

    TerminalCaps caps = terminal_caps(dialogue->terminal);
    assert_string_equal(caps.name, "libvterm");
    assert_int_equal(caps.look.colors, COLORS_TRUE);
    assert_true(caps.savers.repeat);
    assert_true(dialogue->cols == 20 && dialogue->rows == 8 && dialogue->event_count == 0);
    assert_false(terminal_owes_reply(dialogue->terminal));
    assert_blank(dialogue->screen, 20, 8);
    dialogue_destroy(dialogue);
}

static void kitty_gets_octants_and_key_releases_only_while_wanted(void **)
{
    Dialogue *dialogue = open_as_kitty();
    assert_int_equal(terminal_caps(dialogue->terminal).look.glyphs, GLYPHS_OCTANTS);
    assert_false(speak(dialogue, (TerminalWants){}));
    assert_int_equal(dialogue->out.size, 0);

    speak(dialogue, EVERYTHING);
    assert_true(dialogue_said(dialogue, "\033[>31u"));
    /* PuTTY ignores 1003, so the plainer modes come first. */
    assert_true(dialogue_said(dialogue, "\033[?1000h\033[?1002h\033[?1003h"));
    dialogue_play(dialogue);
    assert_true(screen_modes(dialogue->screen).mouse);
    dialogue_send(dialogue, "\033[32;;32u");
    assert_true(dialogue->events[0].will_release);
    speak(dialogue, EVERYTHING);
    assert_int_equal(dialogue->out.size, 0);

    speak(dialogue, (TerminalWants){});
    assert_true(dialogue_said(dialogue, "\033[<u"));
    assert_true(dialogue_said(dialogue, "\033[?1003l\033[?1002l\033[?1000l"));
    dialogue_play(dialogue);
    assert_false(screen_modes(dialogue->screen).mouse);
    dialogue_destroy(dialogue);
}

static void terminals_that_would_print_a_query_are_not_asked_it(void **)
{
    static const char *const ATTRIBUTES[] = {"\033[>1;95;0c", ""};
    for (int i = 0; i < 2; i++) {
        Dialogue *dialogue = open_as(ATTRIBUTES[i]);
        assert_false(dialogue_said(dialogue, "\033[>0q") || dialogue_said(dialogue, "\033[?u"));
        answer_round_as(dialogue, "\033[1;2R\033[1;3R\033[1;3R\033[1;3R");
        assert_false(terminal_caps(dialogue->terminal).savers.repeat);
        assert_false(speak(dialogue, (TerminalWants){.key_releases = true}));
        assert_int_equal(dialogue->out.size, 0);
        dialogue_destroy(dialogue);
    }
}

static void a_stranger_with_a_version_can_prove_true_colour(void **)
{
    Dialogue *dialogue = open_as("\033[>1;1;0c");
    answer_round_as(dialogue, "\033[1;5R\033[1;6R\033[1;7R\033P>|newterm 1.0\033\\\033[1;7R");
    assert_int_equal(terminal_caps(dialogue->terminal).look.colors, COLORS_256);
    assert_true(speak(dialogue, (TerminalWants){}));
    answer_round_as(dialogue, "\033P1$r0;48:2::1:2:3m\033\\");
    assert_int_equal(terminal_caps(dialogue->terminal).look.colors, COLORS_TRUE);
    dialogue_destroy(dialogue);
}

static void the_probe_stops_once_a_query_was_printed(void **)
{
    Dialogue *dialogue = open_as("\033[>1;1;0c");
    answer_round_as(dialogue, "\033[1;5R\033[1;6R\033[1;7R\033P>|newterm 1.0\033\\\033[1;8R");
    assert_false(speak(dialogue, (TerminalWants){}));
    dialogue_destroy(dialogue);
}

static void an_eight_bit_terminal_is_sent_no_block(void **)
{
    Dialogue *dialogue = dialogue_open(XTERM, 80, 24);
    answer_round_as(dialogue, "\033[24;80R\033[1;3R\033[>41;379;0c");
    assert_int_equal(terminal_caps(dialogue->terminal).look.glyphs, GLYPHS_ASCII);
    assert_true(speak(dialogue, (TerminalWants){}));
    for (size_t i = 0; i < dialogue->out.size; i++) assert_true(dialogue->out.bytes[i] < 0x80);
    dialogue_destroy(dialogue);
}

static void f3_fools_neither_the_probe_nor_the_marks(void **)
{
    Dialogue *dialogue = dialogue_open(XTERM, 80, 24);
    dialogue_send(dialogue, "\033[1;5R");
    dialogue_finish_probe(dialogue);
    assert_int_equal(terminal_caps(dialogue->terminal).look.glyphs, GLYPHS_BLOCKS);
    assert_true(dialogue->cols == 80 && dialogue->measured_count == 1);

    mark(dialogue, 1);
    dialogue_send(dialogue, "\033[1;2R");
    assert_int_equal(dialogue->shown_count, 0);
    assert_int_equal(dialogue->events[0].key, KEY_FUNCTION);
    dialogue_destroy(dialogue);
}

static void each_mark_comes_back_at_any_size(void **)
{
    static const int SIZES[][2] = {{20, 8}, {300, 100}, {100, 3}, {5, 2}, {40, 1}};
    for (int i = 0; i < 5; i++) {
        Dialogue *dialogue = dialogue_open(XTERM, SIZES[i][0], SIZES[i][1]);
        dialogue_finish_probe(dialogue);
        assert_true(dialogue->cols == SIZES[i][0] && dialogue->rows == SIZES[i][1]);
        for (uint32_t number = 1; number < 250; number++) {
            assert_true(mark(dialogue, number));
            dialogue_exchange(dialogue);
            assert_int_equal(dialogue->shown, number);
        }
        assert_int_equal(dialogue->event_count, 0);
        dialogue_destroy(dialogue);
    }
}

static void lost_answers_do_not_shift_the_later_ones(void **)
{
    Dialogue *dialogue = open_and_probe(XTERM, 80, 24);
    uint32_t number = 0;
    for (int lost = 0; lost < 200; lost += 7) {
        for (int i = 0; i < lost; i++) assert_true(mark(dialogue, ++number));
        dialogue_play(dialogue);
        mark(dialogue, ++number);
        dialogue->shown_count = 0;
        dialogue_exchange(dialogue);
        assert_true(dialogue->shown == number && dialogue->shown_count == 1);
        assert_false(terminal_owes_reply(dialogue->terminal));
    }
    dialogue_destroy(dialogue);
}

static void a_silent_terminal_is_asked_only_so_often_until_it_answers(void **)
{
    Dialogue *dialogue = dialogue_open(XTERM, 80, 24);
    uint32_t asked = 0;
    while (asked < 100 && mark(dialogue, asked + 1)) asked++;
    assert_in_range(asked, 30, 64);
    assert_false(terminal_has_answered(dialogue->terminal));
    assert_false(terminal_owes_reply(dialogue->terminal));

    dialogue_finish_probe(dialogue);
    assert_int_equal(dialogue->shown, asked);
    assert_string_equal(terminal_caps(dialogue->terminal).name, "libvterm");
    assert_true(mark(dialogue, asked + 1));
    dialogue_destroy(dialogue);
}

static void a_resize_is_noticed_where_the_transport_reports_none(void **)
{
    for (int trusted = 0; trusted < 2; trusted++) {
        TerminalHints hints = {.interactive = true, .sends_resizes = trusted};
        Dialogue *dialogue = open_and_probe(hints, 80, 24);
        screen_resize(dialogue->screen, 255, 50);
        for (uint32_t second = 0; second < 3; second++) {
            dialogue_wait(dialogue, 1000);
            mark(dialogue, second);
            speak(dialogue, (TerminalWants){});
            dialogue_exchange(dialogue);
        }
        assert_int_equal(dialogue->measured_count, trusted ? 1 : 2);
        assert_int_equal(dialogue->cols, trusted ? 80 : 255);
        assert_int_equal(dialogue->shown_count, 3);
        dialogue_destroy(dialogue);
    }
}

static void closing_restores_everything_and_drains_what_is_under_way(void **)
{
    Dialogue *dialogue = open_as_kitty();
    screen_resize(dialogue->screen, 20, 8);
    speak(dialogue, EVERYTHING);
    buffer_append_text(&dialogue->out, "\033[41mpicture");
    terminal_close(dialogue->terminal, &dialogue->out);
    assert_true(dialogue_said(dialogue, "\033[<u") && dialogue_said(dialogue, "\033[?2004l"));

    dialogue_send(dialogue, "\033[113;1:3u");
    assert_true(terminal_owes_reply(dialogue->terminal));
    dialogue_exchange(dialogue);
    assert_false(terminal_owes_reply(dialogue->terminal));
    assert_blank(dialogue->screen, 20, 8);
    assert_usable(dialogue->screen);
    dialogue_destroy(dialogue);
}

static void a_client_that_cannot_be_asked_is_usable_after_any_frame(void **)
{
    Dialogue *dialogue = dialogue_open((TerminalHints){}, 20, 8);
    speak(dialogue, EVERYTHING);
    buffer_append_text(&dialogue->out, "\033[41m\033[8;20Hxx");
    assert_false(mark(dialogue, 1));
    assert_false(dialogue_said(dialogue, "2004h"));
    assert_string_equal(dialogue_play(dialogue), "");
    assert_false(terminal_owes_reply(dialogue->terminal));
    assert_usable(dialogue->screen);

    dialogue_send(dialogue, "a\n");
    assert_true(speak(dialogue, EVERYTHING)); /* its echo has to be painted over */
    dialogue_destroy(dialogue);
}

static void a_client_that_proves_interactive_late_is_taken_over_once(void **)
{
    Dialogue *dialogue = dialogue_open((TerminalHints){}, 20, 8);
    assert_true(terminal_rehint(dialogue->terminal, &XTERM, dialogue->now, &dialogue->out));
    assert_false(terminal_rehint(dialogue->terminal, &XTERM, dialogue->now, &dialogue->out));
    dialogue_finish_probe(dialogue);
    assert_string_equal(terminal_caps(dialogue->terminal).name, "libvterm");
    assert_true(screen_modes(dialogue->screen).alternate);

    terminal_rehint(dialogue->terminal, &(TerminalHints){}, dialogue->now, &dialogue->out);
    terminal_close(dialogue->terminal, &dialogue->out);
    dialogue_exchange(dialogue);
    assert_usable(dialogue->screen);
    dialogue_destroy(dialogue);
}

/* tmux joins a stray lead byte to the next letter across escape sequences, but not across a CR. */
static void the_probe_ends_any_stray_character_before_it_measures_a_letter(void **)
{
    Dialogue *dialogue = dialogue_open(XTERM, 80, 24);
    const Buffer *out = &dialogue->out;
    const uint8_t *letter = memmem(out->bytes, out->size, "\u00E9", 2);
    assert_non_null(letter);
    assert_non_null(memchr(out->bytes, '\r', (size_t)(letter - out->bytes)));
    dialogue_destroy(dialogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_probe_finds_out_libvterm_and_leaves_no_trace),
        cmocka_unit_test(the_probe_ends_any_stray_character_before_it_measures_a_letter),
        cmocka_unit_test(kitty_gets_octants_and_key_releases_only_while_wanted),
        cmocka_unit_test(terminals_that_would_print_a_query_are_not_asked_it),
        cmocka_unit_test(a_stranger_with_a_version_can_prove_true_colour),
        cmocka_unit_test(the_probe_stops_once_a_query_was_printed),
        cmocka_unit_test(an_eight_bit_terminal_is_sent_no_block),
        cmocka_unit_test(f3_fools_neither_the_probe_nor_the_marks),
        cmocka_unit_test(each_mark_comes_back_at_any_size),
        cmocka_unit_test(lost_answers_do_not_shift_the_later_ones),
        cmocka_unit_test(a_silent_terminal_is_asked_only_so_often_until_it_answers),
        cmocka_unit_test(a_resize_is_noticed_where_the_transport_reports_none),
        cmocka_unit_test(closing_restores_everything_and_drains_what_is_under_way),
        cmocka_unit_test(a_client_that_cannot_be_asked_is_usable_after_any_frame),
        cmocka_unit_test(a_client_that_proves_interactive_late_is_taken_over_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
