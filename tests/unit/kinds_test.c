#include <stdio.h>

#include "common/base/numbers.h"
#include "common/term/kinds.h"
#include "tests/support/unit.h"

typedef struct {
    const char *term, *attributes, *version;
    const char *gets;
} Client;

static const Client CLIENTS[] = {
    {"xterm-kitty", "1;4000;42", "kitty(0.42.1)", "kitty true octants erase shift"},
    {"xterm-kitty", "1;4000;26", "kitty(0.26.5)", "kitty true sextants erase shift"},
    {"foot", "1;12002;0", "foot(1.20.2)", "foot true octants erase shift"},
    {"foot", "1;10902;0", "foot(1.9.2)", "foot true sextants erase shift"},
    {"xterm-ghostty", "1;10;0", "ghostty 1.2.0", "Ghostty true octants erase shift"},
    {"xterm-ghostty", "1;10;0", "ghostty 1.1.3", "Ghostty true sextants erase shift"},
    {"xterm-256color", "61;7802;1", "VTE(7802)", "VTE true octants erase shift"},
    {"xterm-256color", "61;7600;1", "VTE(7600)", "VTE true sextants erase shift"},
    {"xterm-256color", "65;7006;1", "", "VTE true blocks erase shift"},
    {"xterm", "1;277;0", "WezTerm 20240203-110809-5046fc22", "WezTerm true sextants erase shift"},
    {"xterm-256color", "1;115;0", "Konsole 23.08.1", "Konsole true sextants erase shift"},
    {"xterm-256color", "0;115;0", "", "Konsole true blocks erase shift"},
    {"xterm-256color", "64;2500;0", "iTerm2 3.5.0", "iTerm2 true blocks shift"},
    {"XTERM", "41;379;0", "XTerm(379)", "xterm true blocks erase shift"},
    {"screen-256color", "84;0;0", "tmux 3.3a", "tmux true blocks erase shift"},
    {"xterm-256color", "83;40900;0", "", "GNU screen 256 blocks shift"},
    {"xterm-256color", "1;10;0", "", "mosh true blocks erase shift"},
    {"xterm-256color", "1;95;0", "", "Terminal.app 256 half shift"},
    {"xterm-256color", "0;10;1", "", "Windows Terminal true blocks erase shift"},
    {"xterm-256color", "0;2400;1", "", "Alacritty true blocks erase shift"},
    {"xterm-256color", "0;276;0", "", "xterm.js true blocks erase shift"},
    {"xterm", "0;136;0", "", "PuTTY true half erase shift"},
    {"xterm", "0;100;0", "", "libvterm true blocks erase shift"},
    {"xterm-kitty", "", "", "kitty true blocks erase shift"},
    {"xterm-ghostty", "", "", "Ghostty true blocks erase shift"},
    {"foot-extra", "", "", "foot true blocks erase shift"},
    {"wezterm", "", "", "WezTerm true blocks erase shift"},
    {"ALACRITTY", "", "", "Alacritty true blocks erase shift"},
    {"tmux-256color", "", "", "tmux 256 blocks shift"},
    {"screen-direct", "", "", "GNU screen true blocks shift"},
    {"screen.xterm-256color", "", "", "GNU screen 256 blocks shift"},
    {"xterm-256color", "", "", "xterm-like 256 blocks shift"},
    {"XTERM-DIRECT", "", "", "xterm-like true blocks shift"},
    {"xterm-16color", "", "", "xterm-like 16 blocks shift"},
    {"xterm-mono", "", "", "xterm-like none blocks shift"},
    {"linux", "", "", "Linux console 16 half shift"},
    {"ANSI", "", "", "Windows telnet 16 ascii"},
    {"VTNT", "", "", "Windows telnet 16 ascii"},
    {"vt100", "", "", "VT100 16 ascii"},
    {"dumb", "", "", "dumb none ascii"},
    {"vte-256color", "", "", "unknown 256 half"},
    {"", "", "", "unknown 256 half"},
};

static const TerminalFacts KITTY = {.version = "kitty(0.42.1)",
                                    .charset = CHARSET_UTF8,
                                    .narrow_sextants = true,
                                    .narrow_octants = true};

static Look look_of(TerminalHints hints, TerminalFacts facts)
{
    return kinds_choose(&hints, &facts).look;
}

static void every_known_terminal_gets_its_row(void **)
{
    for (const Client *client = CLIENTS; client < CLIENTS + COUNT_OF(CLIENTS); client++) {
        TerminalHints hints = {};
        TerminalFacts facts = KITTY;
        snprintf(hints.term, sizeof hints.term, "%s", client->term);
        snprintf(facts.attributes, sizeof facts.attributes, "%s", client->attributes);
        snprintf(facts.version, sizeof facts.version, "%s", client->version);

        TerminalCaps caps = kinds_choose(&hints, &facts);
        char gets[80];
        snprintf(gets, sizeof gets, "%s %s %s%s%s", caps.name, COLOR_DEPTH_NAMES[caps.look.colors],
                 GLYPH_SET_NAMES[caps.look.glyphs], caps.savers.erase ? " erase" : "",
                 caps.savers.shift ? " shift" : "");
        assert_string_equal(gets, client->gets);
    }
}

static void no_color_beats_everything(void **)
{
    TerminalHints hints = {.term = "xterm-direct", .colorterm = "truecolor", .no_color = true};
    assert_int_equal(look_of(hints, KITTY).colors, COLORS_NONE);
}

static void colorterm_gives_true_colour_except_in_screen(void **)
{
    TerminalHints hints = {.term = "xterm", .colorterm = "24bit"};
    assert_int_equal(look_of(hints, (TerminalFacts){}).colors, COLORS_TRUE);
    assert_int_equal(look_of(hints, (TerminalFacts){.attributes = "83;40900;0"}).colors,
                     COLORS_256);
}

static void a_glyph_of_the_wrong_width_is_not_used(void **)
{
    TerminalFacts facts = KITTY;
    facts.narrow_octants = false;
    assert_int_equal(look_of((TerminalHints){}, facts).glyphs, GLYPHS_SEXTANTS);
    facts.narrow_sextants = false;
    assert_int_equal(look_of((TerminalHints){}, facts).glyphs, GLYPHS_BLOCKS);
    facts.charset = CHARSET_8BIT;
    assert_int_equal(look_of((TerminalHints){}, facts).glyphs, GLYPHS_ASCII);
}

static void the_locale_counts_only_until_the_charset_is_measured(void **)
{
    TerminalHints latin = {.locale = "de_DE.ISO-8859-1"};
    assert_int_equal(look_of(latin, (TerminalFacts){}).glyphs, GLYPHS_ASCII);
    assert_int_equal(look_of(latin, KITTY).glyphs, GLYPHS_OCTANTS);
    assert_int_equal(look_of((TerminalHints){.locale = "C"}, (TerminalFacts){}).glyphs,
                     GLYPHS_HALF);
    TerminalHints utf8 = {.locale = "en_GB.utf8"};
    assert_int_equal(look_of(utf8, (TerminalFacts){}).glyphs, GLYPHS_HALF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_known_terminal_gets_its_row),
        cmocka_unit_test(no_color_beats_everything),
        cmocka_unit_test(colorterm_gives_true_colour_except_in_screen),
        cmocka_unit_test(a_glyph_of_the_wrong_width_is_not_used),
        cmocka_unit_test(the_locale_counts_only_until_the_charset_is_measured),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
