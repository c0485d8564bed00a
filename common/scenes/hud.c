#include "common/scenes/hud.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { FADE_TICKS = TICKS_PER_SECOND / 2, NEWS_ROWS = 2 };

static LabelStyle style_of(Color ink, int fade)
{
    return (LabelStyle){.fg = ink, .bg = LABEL_PANEL, .fade = fade};
}

void hud_draw(Canvas *canvas, const Hud *hud)
{
    int start = 0, end = canvas->cols;
    if (hud->score[0]) {
        LabelStyle style = style_of(hud->is_record ? LABEL_ACCENT : LABEL_INK, hud->fade);
        style.align = ALIGN_RIGHT;
        end -= label_print(canvas, end, 0, style, " %s ", hud->score);
    }
    if (hud->name && end > 2)
        start = label_print(canvas, 0, 0, style_of(LABEL_ACCENT, hud->fade), " %.*s ", end - 2,
                            hud->name);
    int length = text_fit(hud->state, end - start - 2, ",");
    if (length)
        start += label_print(canvas, start, 0, style_of(LABEL_INK, hud->fade), " %.*s ", length,
                             hud->state);
    if (hud->hints) hud_draw_hints(canvas, 0, start, end, hud->hints, hud->fade);
}

void hud_add_state(Hud *hud, const char *format, ...)
{
    char clause[sizeof hud->state];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(clause, sizeof clause, format, arguments);
    va_end(arguments);
    size_t used = strlen(hud->state);
    if (used + strlen(", ") + strlen(clause) < sizeof hud->state)
        stpcpy(stpcpy(hud->state + used, used ? ", " : ""), clause);
}

void hud_set_score(Hud *hud, uint32_t score, const char *unit, uint32_t best)
{
    snprintf(hud->score, sizeof hud->score, "%u%s", score, unit);
    hud->is_record = best && score > best;
    if (best) hud_add_state(hud, "your best %u%s", best, unit);
}

void hud_draw_news(Canvas *canvas, Color ink, const char *text)
{
    for (int row = 1; row <= NEWS_ROWS && *text; row++) {
        int length = text_fit(text, canvas->cols - 2, " ");
        label_print(canvas, 0, row, style_of(ink, 0), " %.*s ", length, text);
        text += length + strspn(text + length, " ,;:");
    }
}

void hud_draw_hints(Canvas *canvas, int row, int start, int end, const KeyHelp *hints, int fade)
{
    int count = 0, col = end + 1;
    for (; hints[count].keys; count++) {
        int cols = (int)(strlen(hints[count].keys) + strlen(hints[count].action) + strlen("    "));
        if (col - cols < start) break;
        col -= cols;
    }
    for (int i = 0; i < count; i++) {
        col += label_print(canvas, col, row, style_of(LABEL_INK, fade), "%s%s", i ? "  " : " ",
                           hints[i].keys);
        col += label_print(canvas, col, row, style_of(LABEL_DIM, fade), " %s ", hints[i].action);
    }
}

int hud_fade(int ticks_left)
{
    return 256 - 256 * MIN(ticks_left, (int)FADE_TICKS) / FADE_TICKS;
}
