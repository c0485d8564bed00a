#include "server/net/web_wishes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/seed.h"
#include "common/base/text.h"

static const Size SIZE_MOST = {UINT16_MAX, UINT16_MAX};

/* `choices` ends with NULL. */
static bool choose(const char *name, const char *text, const char *const *choices, int *index,
                   Error *error)
{
    char list[64] = "";
    for (*index = 0; choices[*index]; ++*index) {
        if (strcasecmp(text, choices[*index]) == 0) return true;
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", choices[*index]);
    }
    return error_set(error, "%s: '%.20s' is not one of %s", name, text, list);
}

static bool apply_look(const WebWishes *wishes, TerminalHints *hints, Error *error)
{
    int colors = 0, glyphs = 0;
    if ((wishes->colors && !choose("colors", wishes->colors, COLOR_DEPTH_NAMES, &colors, error)) ||
        (wishes->glyphs && !choose("glyphs", wishes->glyphs, GLYPH_SET_NAMES, &glyphs, error)))
        return false;
    hints->look = (Look){.colors = (ColorDepth)colors, .glyphs = (GlyphSet)glyphs};
    hints->names_colors = wishes->colors;
    hints->names_glyphs = wishes->glyphs;
    return true;
}

bool web_wishes_apply(const WebWishes *wishes, const char *scene, Visit *visit, Error *error)
{
    Seed seed = {0};
    Size size = {0};
    if (wishes->seed && !seed_parse(&seed, wishes->seed, error)) return false;
    if (wishes->size && !parse_size(wishes->size, (Size){1, 1}, SIZE_MOST, &size, error))
        return false;
    TerminalHints *hints = &visit->hints;
    *hints = (TerminalHints){0};
    if (wishes->term)
        text_copy_printable(hints->term, sizeof hints->term, wishes->term, strlen(wishes->term));
    snprintf(visit->command, sizeof visit->command, "%s %s", scene, seed.text);
    visit->cols = size.width;
    visit->rows = size.height;
    visit->has_terminal = true;
    return apply_look(wishes, hints, error);
}

bool web_wishes_read_resize(const char *message, Size *size)
{
    static const char WORD[] = "resize ";
    Error ignored;
    return strncmp(message, WORD, strlen(WORD)) == 0 &&
           parse_size(message + strlen(WORD), (Size){0, 0}, SIZE_MOST, size, &ignored);
}
