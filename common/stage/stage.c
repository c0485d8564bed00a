#include "common/stage/stage.h"

#include <stdio.h>
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/table.h"
#include "common/stage/address.h"
#include "common/stage/backlog.h"
#include "common/stage/caption.h"
#include "common/stage/help.h"
#include "common/stage/menu.h"

typedef enum { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_MENU } Overlay;

struct Stage {
    const SceneType *type;
    void *scene;
    SceneSetup setup;
    Outbox outbox;
    StageWishes wishes;
    Backlog backlog;
    bool paused; /* by `p` */

    Overlay overlay;
    Help help;
    Menu menu;
    Preview preview;
    Caption caption;
    bool has_saved_news; /* not yet shown */
    bool shows_figures;
    Figures figures;
};

Stage *stage_create(void)
{
    return calloc(1, sizeof(Stage));
}

void stage_close(Stage *stage)
{
    preview_close(&stage->preview);
    if (stage->scene) stage->type->destroy(stage->scene);
    stage->scene = nullptr;
}

void stage_destroy(Stage *stage)
{
    if (!stage) return;
    stage_close(stage);
    outbox_clear(&stage->outbox);
    free(stage);
}

SceneStatus stage_status(const Stage *stage)
{
    if (!stage->scene || !stage->type->status) return (SceneStatus){};
    return stage->type->status(stage->scene);
}

/* Any key ends a pause. `p`, Space and Enter do no more than that, or a runner would jump at once.
 * Returns whether the scene must not see `key`. */
static bool press_for_pause(Stage *stage, uint32_t key)
{
    SceneStatus status = stage_status(stage);
    bool is_p = input_lower(key) == 'p';
    if (stage->paused) {
        stage->paused = false;
        return is_p || key == ' ' || key == KEY_ENTER;
    }
    if (!is_p || status.typing || stage->type->pauses_itself) return false;
    stage->paused = !status.still;
    return true;
}

static bool is_key_press(const InputEvent *event)
{
    return event->action == INPUT_PRESS && !input_is_mouse(event);
}

static void deliver(Stage *stage, const InputEvent *event)
{
    if (!is_key_press(event) || !press_for_pause(stage, event->key))
        stage->type->event(stage->scene, event);
}

static void deliver_backlog(Stage *stage)
{
    for (int i = 0; i < stage->backlog.count; i++) deliver(stage, &stage->backlog.events[i]);
    stage->backlog.count = stage->backlog.ticks_left = 0;
}

bool stage_open(Stage *stage, const SceneType *type, SceneSetup setup)
{
    setup.outbox = &stage->outbox;
    void *scene = type->needs_world && !setup.world ? nullptr : type->create(&setup);
    if (!scene) return false;
    stage_close(stage);
    stage->type = type;
    stage->scene = scene;
    stage->setup = setup;
    stage->menu.current = type;
    stage->menu.current_seed = setup.seed;
    stage->paused = false;
    caption_remind(&stage->caption);
    deliver_backlog(stage);
    return true;
}

static bool is_paused(const Stage *stage)
{
    return stage->paused || (stage->overlay != OVERLAY_NONE && stage_status(stage).playing);
}

static CaptionMode caption_mode(const Stage *stage)
{
    SceneStatus status = stage_status(stage);
    if (stage->paused || status.paused) return CAPTION_PAUSED;
    return status.playing ? CAPTION_QUIET : CAPTION_USUAL;
}

static void press_in_menu(Stage *stage, uint32_t key)
{
    MenuChoice choice = menu_press(&stage->menu, key);
    if (choice.close) stage->overlay = OVERLAY_NONE;
    if (choice.open) {
        stage->wishes.open = choice.open;
        stage->wishes.seed = choice.seed;
        stage->wishes.fresh_seed = false;
        backlog_begin(&stage->backlog);
    }
}

/* The keys that are commands except while the visitor is typing. Returns whether `key` is one. */
static bool press_command(Stage *stage, uint32_t key)
{
    switch (input_lower(key)) {
    case 'q':
        stage->wishes.leave = true;
        return true;
    case 'n':
        if (!stage->wishes.open) stage->wishes.open = stage->type;
        stage->wishes.seed = (Seed){};
        stage->wishes.fresh_seed = true;
        backlog_begin(&stage->backlog);
        return true;
    case 'i':
        stage->shows_figures = !stage->shows_figures;
        return true;
    case '?':
        stage->overlay = stage->overlay == OVERLAY_HELP ? OVERLAY_NONE : OVERLAY_HELP;
        stage->help = (Help){};
        return true;
    default:
        return false;
    }
}

/* Returns whether the stage took the key for itself. */
static bool press(Stage *stage, const InputEvent *event)
{
    uint32_t key = event->key;
    if (event->control && (key == 'c' || key == 'd')) {
        stage->wishes.leave = true;
        return true;
    }
    bool typing = stage->overlay == OVERLAY_MENU
                      ? menu_takes_as_text(&stage->menu, key)
                      : stage->overlay == OVERLAY_NONE && stage_status(stage).typing;
    if (!typing && !event->control && press_command(stage, key)) return true;

    if (stage->overlay == OVERLAY_MENU) {
        press_in_menu(stage, key);
    } else if (key == KEY_TAB) {
        menu_open(&stage->menu, stage->type, stage->setup.seed);
        stage->overlay = OVERLAY_MENU;
    } else if (stage->overlay == OVERLAY_HELP) {
        if (!help_press(&stage->help, key)) stage->overlay = OVERLAY_NONE;
    } else if (key == KEY_ESCAPE && !typing) {
        stage->shows_figures = false;
        caption_remind(&stage->caption);
    } else {
        return false;
    }
    return true;
}

static bool repeats_in_menu(const Stage *stage, uint32_t key)
{
    return stage->overlay == OVERLAY_MENU && key != KEY_TAB && key != KEY_ENTER &&
           (stage->menu.typing || key >= KEY_UP);
}

/* An overlay would cover the notice until it had gone. */
static void show_saved_news(Stage *stage)
{
    if (!stage->has_saved_news || stage->overlay != OVERLAY_NONE) return;
    stage->has_saved_news = false;
    stage_notify(stage, "Your score is saved now");
}

void stage_event(Stage *stage, const InputEvent *event)
{
    if (is_key_press(event) && press(stage, event)) {
        show_saved_news(stage);
        return;
    }
    if (event->action == INPUT_REPEAT && repeats_in_menu(stage, event->key))
        press_in_menu(stage, event->key);
    /* A release gets through an overlay, or the scene would think the key is still held. */
    if (stage->overlay != OVERLAY_NONE && event->action != INPUT_RELEASE) return;
    if (!backlog_hold(&stage->backlog, event)) deliver(stage, event);
}

void stage_reply(Stage *stage, const Reply *reply)
{
    if (reply->kind == REPLY_CAUGHT_UP) stage->has_saved_news = true;
    show_saved_news(stage);
    if (stage->type->reply) stage->type->reply(stage->scene, reply);
}

void stage_advance(Stage *stage, int ticks)
{
    caption_advance(&stage->caption, ticks);
    preview_advance(&stage->preview, ticks);
    stage->backlog.ticks_left = MAX(stage->backlog.ticks_left - ticks, 0);
    if (!stage->backlog.ticks_left) deliver_backlog(stage);
    for (int tick = 0; tick < ticks && !is_paused(stage); tick++) stage->type->step(stage->scene);
}

void stage_draw(Stage *stage, Canvas *canvas)
{
    stage->type->draw(stage->scene, canvas);
    if (stage->setup.unattended) return;

    caption_draw(&stage->caption, canvas, stage->type, &stage->setup.seed, caption_mode(stage));
    if (stage->shows_figures) figures_draw(&stage->figures, canvas);
    if (stage->overlay == OVERLAY_HELP) help_draw(&stage->help, canvas, stage->type);

    const SceneType *chosen = stage->overlay == OVERLAY_MENU ? menu_scene(&stage->menu) : nullptr;
    preview_choose(&stage->preview, chosen, stage->type, &stage->setup);
    if (stage->overlay == OVERLAY_MENU) menu_draw(&stage->menu, &stage->preview, canvas);
}

void stage_set_ssh_port(Stage *stage, const char *port)
{
    stage->menu.ssh_port = port;
}

void stage_draw_band(const Stage *stage, Canvas *canvas, int band)
{
    stage->type->draw_band(stage->scene, canvas, band);
}

void stage_notify(Stage *stage, const char *text)
{
    caption_notify(&stage->caption, text);
}

void stage_recommend_ssh(Stage *stage)
{
    char advice[sizeof stage->caption.notice];
    snprintf(advice, sizeof advice, "It looks far better with: %s",
             address_of(stage->type, stage->menu.ssh_port).text);
    stage_notify(stage, advice);
}

void stage_set_figures(Stage *stage, Figures figures)
{
    stage->figures = figures;
}

Look stage_look(const Stage *stage, Look detected)
{
    return menu_look(&stage->menu, detected);
}

bool stage_is_still(const Stage *stage)
{
    return (stage_status(stage).still || is_paused(stage)) && !stage->backlog.ticks_left &&
           caption_is_still(&stage->caption, caption_mode(stage)) && !stage->shows_figures &&
           preview_is_still(&stage->preview);
}

int stage_still_ticks(const Stage *stage)
{
    bool has_news = stage->overlay != OVERLAY_NONE || stage->backlog.ticks_left ||
                    !caption_is_still(&stage->caption, caption_mode(stage));
    return has_news || stage->paused ? 0 : stage_status(stage).still_ticks;
}

StageWishes stage_take_wishes(Stage *stage)
{
    StageWishes wishes = stage->wishes;
    if (stage->outbox.open && !wishes.open) {
        wishes.open = scene_find(stage->outbox.open, &(Error){""});
        wishes.seed = stage->setup.seed;
        wishes.spot = stage->outbox.spot;
    }
    stage->outbox.open = nullptr;
    stage->wishes = (StageWishes){};
    return wishes;
}

Outbox *stage_outbox(Stage *stage)
{
    return &stage->outbox;
}
