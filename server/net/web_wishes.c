#include "server/net/web_wishes.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/seed.h"
#include "common/base/text.h"
#include "common/term/encoder.h"
#include "server/base/settings.h"

/* A stream's terminal cannot be asked, and nearly all are like this one. */
#define USUAL_STREAM_TERM "xterm-256color"

/* A window is as large as it is, but a stream's size is typed, and a huge one is a slip. */
static const Size WINDOW_MOST = {UINT16_MAX, UINT16_MAX};
static const Size STREAM_MOST = {ENCODER_COLS_MAX, ENCODER_ROWS_MAX};

/* `choices` ends with nullptr. */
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

static TerminalHints hints_of(const WebWishes *wishes)
{
    TerminalHints hints = {.interactive = !wishes->is_stream,
                           .sends_resizes = !wishes->is_stream,
                           .only_watches = wishes->is_stream};
    const char *term = wishes->term || !wishes->is_stream ? wishes->term : USUAL_STREAM_TERM;
    if (term)
        text_copy_printable(hints.term, sizeof hints.term, term, strlen(term));
    else
        snprintf(hints.colorterm, sizeof hints.colorterm, "truecolor");
    return hints;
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
    Seed seed = {};
    Size size = {};
    if (wishes->seed && !seed_parse(&seed, wishes->seed, error)) return false;
    Size most = wishes->is_stream ? STREAM_MOST : WINDOW_MOST;
    if (wishes->size && !parse_size(wishes->size, (Size){1, 1}, most, &size, error)) return false;
    visit->fps = 0;
    if (wishes->fps && !parse_number(wishes->fps, 1, FPS_MAX, &visit->fps, error))
        return error_prefix(error, "fps");
    visit->hints = hints_of(wishes);
    snprintf(visit->command, sizeof visit->command, "%s %s", scene, seed.text);
    visit->cols = size.width;
    visit->rows = size.height;
    visit->has_terminal = true;
    return apply_look(wishes, &visit->hints, error);
}

bool web_wishes_read_resize(const char *message, Size *size)
{
    static const char WORD[] = "resize ";
    Error ignored;
    return strncmp(message, WORD, strlen(WORD)) == 0 &&
           parse_size(message + strlen(WORD), (Size){0, 0}, WINDOW_MOST, size, &ignored);
}
