#include "common/term/kinds.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"

enum {
    ERASE = 1, /* erasing fills with the background pen */
    SHIFT = 2,
    MISREADS_RGB = 4,   /* even if COLORTERM, which it inherits, says otherwise */
    PRINTS_QUERIES = 8, /* ask it nothing past DA2 */
};

typedef enum { BY_VERSION, BY_ATTRIBUTES, BY_TERM } Clue;

typedef struct {
    const char *name;
    Clue clue;
    const char *pattern; /* as for the shell, in any letter case */
    ColorDepth colors;
    GlyphSet glyphs;
    int traits;
    int since; /* the least version, as version_number counts */
} Kind;

/* The first row that fits wins. Sextants and octants go only to terminals that draw them without
 * the font's help, since no query can tell a glyph from an empty box. */
static const Kind KINDS[] = {
    {"kitty", BY_VERSION, "kitty*", COLORS_TRUE, GLYPHS_OCTANTS, ERASE | SHIFT, 40},
    {"kitty", BY_VERSION, "kitty*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 0},
    {"foot", BY_VERSION, "foot*", COLORS_TRUE, GLYPHS_OCTANTS, ERASE | SHIFT, 1020},
    {"foot", BY_VERSION, "foot*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 0},
    {"Ghostty", BY_VERSION, "ghostty*", COLORS_TRUE, GLYPHS_OCTANTS, ERASE | SHIFT, 1002},
    {"Ghostty", BY_VERSION, "ghostty*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 0},
    {"VTE", BY_VERSION, "VTE*", COLORS_TRUE, GLYPHS_OCTANTS, ERASE | SHIFT, 7800},
    {"VTE", BY_VERSION, "VTE*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 0},
    {"WezTerm", BY_VERSION, "WezTerm*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 20210814},
    {"Konsole", BY_VERSION, "Konsole*", COLORS_TRUE, GLYPHS_SEXTANTS, ERASE | SHIFT, 22004},
    {"iTerm2", BY_VERSION, "iTerm2*", COLORS_TRUE, GLYPHS_BLOCKS, SHIFT, 0},
    {"xterm", BY_VERSION, "XTerm(*", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},

    {"tmux", BY_ATTRIBUTES, "84;*", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"GNU screen", BY_ATTRIBUTES, "83;*", COLORS_256, GLYPHS_BLOCKS, SHIFT | MISREADS_RGB, 0},
    {"mosh", BY_ATTRIBUTES, "1;10;0", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"Terminal.app", BY_ATTRIBUTES, "1;95;0", COLORS_256, GLYPHS_HALF, SHIFT | PRINTS_QUERIES, 0},
    {"Windows Terminal", BY_ATTRIBUTES, "0;10;1", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"Alacritty", BY_ATTRIBUTES, "0;*;1", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"xterm.js", BY_ATTRIBUTES, "0;276;0", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"PuTTY", BY_ATTRIBUTES, "0;136;0", COLORS_TRUE, GLYPHS_HALF, ERASE | SHIFT, 0},
    {"libvterm", BY_ATTRIBUTES, "0;100;0", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"Konsole", BY_ATTRIBUTES, "[01];115;0", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"VTE", BY_ATTRIBUTES, "6[15];????;1", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},

    {"kitty", BY_TERM, "xterm-kitty", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"Ghostty", BY_TERM, "xterm-ghostty", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"foot", BY_TERM, "foot*", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"WezTerm", BY_TERM, "wezterm*", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"Alacritty", BY_TERM, "alacritty*", COLORS_TRUE, GLYPHS_BLOCKS, ERASE | SHIFT, 0},
    {"tmux", BY_TERM, "tmux*", COLORS_256, GLYPHS_BLOCKS, SHIFT, 0},
    {"GNU screen", BY_TERM, "screen*-direct", COLORS_TRUE, GLYPHS_BLOCKS, SHIFT, 0},
    {"GNU screen", BY_TERM, "screen*", COLORS_256, GLYPHS_BLOCKS, SHIFT | MISREADS_RGB, 0},
    {"xterm-like", BY_TERM, "xterm*", COLORS_256, GLYPHS_BLOCKS, SHIFT, 0},
    {"Linux console", BY_TERM, "linux*", COLORS_16, GLYPHS_HALF, SHIFT, 0},
    {"Windows telnet", BY_TERM, "ansi", COLORS_16, GLYPHS_ASCII, 0, 0},
    {"Windows telnet", BY_TERM, "vtnt", COLORS_16, GLYPHS_ASCII, 0, 0},
    {"VT100", BY_TERM, "vt[0-9]*", COLORS_16, GLYPHS_ASCII, 0, 0},
    {"dumb", BY_TERM, "dumb", COLORS_NONE, GLYPHS_ASCII, 0, 0},
};

static const Kind UNKNOWN = {.name = "unknown", .colors = COLORS_256, .glyphs = GLYPHS_HALF};

static bool matches(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_CASEFOLD) == 0;
}

/* "foot(1.20.2)" is 1020, and "VTE(7800)" is 7800. */
static double version_number(const char *version)
{
    char *rest = nullptr;
    double major = (double)strtoul(version + strcspn(version, "0123456789"), &rest, 10);
    return *rest == '.' ? major * 1000 + (double)strtoul(rest + 1, nullptr, 10) : major;
}

static const Kind *find_kind(const char *term, const TerminalFacts *facts)
{
    const char *clues[] = {
        [BY_VERSION] = facts->version, [BY_ATTRIBUTES] = facts->attributes, [BY_TERM] = term};
    double version = version_number(facts->version);
    for (const Kind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++)
        if (version >= kind->since && matches(kind->pattern, clues[kind->clue])) return kind;
    return &UNKNOWN;
}

static ColorDepth choose_colors(const Kind *kind, const TerminalHints *hints,
                                const TerminalFacts *facts)
{
    if (hints->names_colors) return hints->look.colors;
    if (hints->no_color) return COLORS_NONE;
    if (kind->traits & MISREADS_RGB) return kind->colors;
    if (facts->echoes_true_color || matches("*-direct", hints->term) ||
        matches("truecolor", hints->colorterm) || matches("24bit", hints->colorterm))
        return COLORS_TRUE;
    if (matches("*-m", hints->term) || matches("*-mono", hints->term)) return COLORS_NONE;
    if (matches("*-16color", hints->term)) return COLORS_16;
    return kind->colors;
}

static GlyphSet choose_glyphs(const Kind *kind, const TerminalHints *hints,
                              const TerminalFacts *facts)
{
    if (hints->names_glyphs) return hints->look.glyphs;
    /* A locale with no charset, such as C, says nothing: it is often just not set up. */
    bool other_locale = matches("*.*", hints->locale) && !matches("*.utf*8*", hints->locale);
    if (facts->charset == CHARSET_8BIT || (facts->charset == CHARSET_UNKNOWN && other_locale))
        return GLYPHS_ASCII;

    GlyphSet glyphs = kind->glyphs;
    if (glyphs == GLYPHS_OCTANTS && !facts->narrow_octants) glyphs = GLYPHS_SEXTANTS;
    if (glyphs == GLYPHS_SEXTANTS && !facts->narrow_sextants) glyphs = GLYPHS_BLOCKS;
    return glyphs;
}

TerminalCaps kinds_choose(const TerminalHints *hints, const TerminalFacts *facts)
{
    const Kind *kind = find_kind(hints->term, facts);
    return (TerminalCaps){
        .name = kind->name,
        .look = {.colors = choose_colors(kind, hints, facts),
                 .glyphs = choose_glyphs(kind, hints, facts)},
        .savers = {.repeat = facts->repeats,
                   .erase = kind->traits & ERASE,
                   .shift = kind->traits & SHIFT && !hints->only_watches},
    };
}

bool kinds_may_ask_version(const TerminalFacts *facts)
{
    return facts->attributes[0] && !(find_kind("", facts)->traits & PRINTS_QUERIES);
}

bool kinds_may_ask_pen(const TerminalHints *hints, const TerminalFacts *facts)
{
    return facts->version[0] && find_kind("", facts) == &UNKNOWN &&
           kinds_choose(hints, facts).look.colors == COLORS_256;
}
