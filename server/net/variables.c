#include "server/net/variables.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

/* A locale variable overrides those before it. */
enum { TERM, COLORTERM, NO_COLOR, LANG };
static const char *const NAMES[] = {"TERM", "COLORTERM", "NO_COLOR", "LANG", "LC_CTYPE", "LC_ALL"};

bool variables_apply(Variables *seen, const char *name, const char *value, TerminalHints *hints)
{
    int row = 0;
    while (strcmp(name, NAMES[row]) != 0)
        if (++row == (int)COUNT_OF(NAMES)) return false;

    size_t length = strlen(value);
    if (length == 0) return true;
    if (row == TERM) text_copy_printable(hints->term, sizeof hints->term, value, length);
    if (row == COLORTERM)
        text_copy_printable(hints->colorterm, sizeof hints->colorterm, value, length);
    if (row == NO_COLOR) hints->no_color = true;
    if (row >= LANG && row >= seen->locale_rank) {
        seen->locale_rank = row;
        text_copy_printable(hints->locale, sizeof hints->locale, value, length);
    }
    return true;
}

void variables_apply_own(TerminalHints *hints)
{
    Variables seen = {};
    for (size_t row = 0; row < COUNT_OF(NAMES); row++) {
        const char *value = getenv(NAMES[row]);
        if (value) variables_apply(&seen, NAMES[row], value, hints);
    }
}
