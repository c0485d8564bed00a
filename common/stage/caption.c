#include "common/stage/caption.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/scenes/hud.h"

enum {
    REMINDER_TICKS = 8 * TICKS_PER_SECOND,
    NOTICE_TICKS = 6 * TICKS_PER_SECOND,
};

static const KeyHelp SEEDED_HINTS[] = {
    {"?", "keys"}, {"Tab", "menu"}, {"q", "leave"}, {"n", "new seed"}, {}};
static const KeyHelp UNSEEDED_HINTS[] = {{"?", "keys"}, {"Tab", "menu"}, {"q", "leave"}, {}};
static const KeyHelp PAUSED_HINTS[] = {
    {"p", "resume"}, {"?", "keys"}, {"Tab", "menu"}, {"q", "leave"}, {}};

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

bool caption_is_still(const Caption *caption, CaptionMode mode)
{
    return !caption->notice_ticks && (mode != CAPTION_USUAL || !caption->reminder_ticks);
}

void caption_draw(const Caption *caption, Canvas *canvas, const SceneType *type, const Seed *seed,
                  CaptionMode mode)
{
    const LabelStyle badge = {.fg = LABEL_PANEL, .bg = LABEL_ACCENT};
    int row = canvas->rows - 1;
    if (caption->notice_ticks) {
        int spare = canvas->cols - (int)strlen(caption->notice) - 2;
        label_print(canvas, MAX(spare / 2, 0), mode == CAPTION_QUIET ? row : row - 1, badge, " %s ",
                    caption->notice);
    }
    if (mode == CAPTION_QUIET) return;

    bool paused = mode == CAPTION_PAUSED;
    int used = paused ? label_print(canvas, 0, row, badge, " paused ") : 0;
    if (!type->unseeded)
        used += label_print(canvas, used, row, (LabelStyle){.fg = LABEL_DIM, .bg = LABEL_PANEL},
                            " seed %s ", seed->text);
    const KeyHelp *usual = type->unseeded ? UNSEEDED_HINTS : SEEDED_HINTS;
    hud_draw_hints(canvas, row, used, canvas->cols, paused ? PAUSED_HINTS : usual,
                   paused ? 0 : hud_fade(caption->reminder_ticks));
}
