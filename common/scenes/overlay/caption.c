#include "common/scenes/overlay/caption.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/label.h"

enum {
    REMINDER_TICKS = 8 * TICKS_PER_SECOND,
    NOTICE_TICKS = 6 * TICKS_PER_SECOND,
    FADE_TICKS = TICKS_PER_SECOND / 2,
};

/* The longest that fits is shown. Only the first speaks of seeds. */
static const char *const REMINDERS[] = {
    " Tab menu   ? keys   n new seed   q leave ",
    " Tab menu  ? keys  q leave ",
    " ? keys ",
};

void caption_remind(Caption *caption)
{
    caption->reminder_ticks = REMINDER_TICKS;
}

void caption_notify(Caption *caption, const char *text)
{
    snprintf(caption->notice, sizeof caption->notice, "%s", text);
    caption->notice_ticks = NOTICE_TICKS;
}

void caption_advance(Caption *caption, int ticks)
{
    caption->reminder_ticks = MAX(caption->reminder_ticks - ticks, 0);
    caption->notice_ticks = MAX(caption->notice_ticks - ticks, 0);
}

bool caption_is_still(const Caption *caption)
{
    return caption->reminder_ticks == 0 && caption->notice_ticks == 0;
}

static int fade(int ticks_left)
{
    return 256 - 256 * MIN(ticks_left, (int)FADE_TICKS) / FADE_TICKS;
}

void caption_draw(const Caption *caption, Canvas *canvas, const SceneType *type, const Seed *seed,
                  bool quiet)
{
    int row = canvas->rows - 1;
    if (caption->notice_ticks) {
        LabelStyle style = {.fg = LABEL_PANEL, .bg = LABEL_ACCENT};
        int spare = canvas->cols - (int)strlen(caption->notice) - 2;
        label_print(canvas, MAX(spare / 2, 0), quiet ? row : row - 1, style, " %s ",
                    caption->notice);
    }
    if (quiet) return;

    LabelStyle style = {.fg = LABEL_DIM, .bg = LABEL_PANEL};
    int used = type->unseeded ? label_print(canvas, 0, row, style, " %s ", type->name)
                              : label_print(canvas, 0, row, style, " seed %s ", seed->text);
    style = (LabelStyle){.fg = LABEL_INK,
                         .bg = LABEL_PANEL,
                         .align = ALIGN_RIGHT,
                         .fade = fade(caption->reminder_ticks)};
    for (size_t i = type->unseeded; i < COUNT_OF(REMINDERS); i++)
        if (used + (int)strlen(REMINDERS[i]) <= canvas->cols) {
            label_print(canvas, canvas->cols, row, style, "%s", REMINDERS[i]);
            break;
        }
}
