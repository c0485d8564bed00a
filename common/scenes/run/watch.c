/* Shows the runner being played: a live run, a little behind; else the best replays; else the bot.
 * A run comes as its inputs, and is played again here. */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/run/picture.h"
#include "common/scenes/run/screens.h"
#include "common/scenes/scene.h"

enum {
    POLL_TICKS = TICKS_PER_SECOND / 4,
    REPLAY_POLL_TICKS = 5 * TICKS_PER_SECOND,
    /* A live run is shown this far behind its last news, so that it does not stop between polls. */
    DELAY_TICKS = 3 * POLL_TICKS,
    SILENCE_TICKS = 2 * TICKS_PER_SECOND, /* after which a live run is given up */
    LINGER_TICKS = 5 * TICKS_PER_SECOND / 2,
    SEEK_TICKS = 2000, /* the most that one step catches up, to bound its cost */
};

typedef enum { SHOW_BOT, SHOW_REPLAY, SHOW_LIVE } Show;

typedef struct {
    SceneSetup setup;
    int64_t tick;
    Show show;
    bool spent; /* what is on show only fills the time until there is another */
    Demo demo;
    Playback playback;
    uint32_t live_index, replay_index; /* on show, or to ask for next */
    int starved_ticks;                 /* for which the live run has had no news to show */
    /* A run that has gone silent is still offered for a while, and must not be taken up again. */
    uint32_t silent_index, silent_ticks;
} Watch;

static const KeyHelp KEYS[] = {{"Space", "next run"}, {}};

static void ask(Watch *watch, RequestKind kind, uint32_t index)
{
    outbox_post(watch->setup.outbox,
                (Request){.kind = kind, .game = RUN_GAME, .rules = RUN_RULES, .index = index});
}

static void *watch_create(const SceneSetup *setup)
{
    Watch *watch = calloc(1, sizeof *watch);
    if (!watch) return nullptr;
    watch->setup = *setup;
    demo_start(&watch->demo, setup->seed.value);
    ask(watch, REQUEST_SPECTATE, 0);
    ask(watch, REQUEST_REPLAY, 0);
    return watch;
}

static void move_on(Watch *watch)
{
    if (watch->show == SHOW_LIVE) watch->live_index++;
    watch->spent = true;
    watch->starved_ticks = 0;
    ask(watch, REQUEST_SPECTATE, watch->live_index);
    ask(watch, REQUEST_REPLAY, watch->replay_index);
}

static void watch_event(void *scene, const InputEvent *event)
{
    Watch *watch = scene;
    if (event->action != INPUT_PRESS || input_is_mouse(event) || watch->spent) return;
    if (watch->show == SHOW_BOT)
        demo_start(&watch->demo, random_mix(watch->demo.seed + 1));
    else
        move_on(watch);
}

static bool take_up(Watch *watch, Show show, const Replay *replay)
{
    if (!playback_load(&watch->playback, replay)) return false;
    watch->show = show;
    watch->spent = false;
    watch->starved_ticks = show == SHOW_LIVE;
    return true;
}

static void hear_live(Watch *watch, const Replay *replay, uint32_t index)
{
    if (watch->show == SHOW_LIVE && !watch->spent) {
        if (index == watch->live_index) playback_extend(&watch->playback, replay);
        return;
    }
    bool silent = index == watch->silent_index && replay->ticks == watch->silent_ticks;
    if (replay->finished || silent)
        watch->live_index = index + 1;
    else if (take_up(watch, SHOW_LIVE, replay))
        watch->live_index = index;
}

static void watch_reply(void *scene, const Reply *reply)
{
    Watch *watch = scene;
    if (!reply->replay) return;
    if (reply->kind == REQUEST_SPECTATE) hear_live(watch, reply->replay, reply->index);
    if (reply->kind == REQUEST_REPLAY && (watch->show == SHOW_BOT || watch->spent)) {
        watch->replay_index = reply->index + 1;
        take_up(watch, SHOW_REPLAY, reply->replay);
    }
}

static void step_live(Watch *watch)
{
    Playback *playback = &watch->playback;
    int ahead = (int)playback->replay->ticks - playback->game.tick;
    int steps = ahead > 2 * DELAY_TICKS ? MIN(ahead - DELAY_TICKS, SEEK_TICKS) : 1;
    /* Having run dry, it waits for some news in hand rather than stutter. */
    if (!playback->replay->finished && ahead < (watch->starved_ticks ? 2 * POLL_TICKS : 1)) {
        if (++watch->starved_ticks < SILENCE_TICKS) return;
        watch->silent_index = watch->live_index;
        watch->silent_ticks = playback->replay->ticks;
        move_on(watch);
        return;
    }
    watch->starved_ticks = 0;
    while (steps--) playback_step(playback);
}

static void watch_step(void *scene)
{
    Watch *watch = scene;
    if (++watch->tick % POLL_TICKS == 0) ask(watch, REQUEST_SPECTATE, watch->live_index);
    if (watch->show == SHOW_BOT) {
        if (watch->tick % REPLAY_POLL_TICKS == 0) ask(watch, REQUEST_REPLAY, watch->replay_index);
        demo_step(&watch->demo);
    } else if (watch->spent) {
        if (++watch->starved_ticks < DELAY_TICKS) return;
        watch->show = SHOW_BOT;
        watch->spent = false;
    } else if (game_ticks_over(&watch->playback.game) > LINGER_TICKS) {
        move_on(watch);
    } else if (watch->show == SHOW_LIVE) {
        step_live(watch);
    } else {
        playback_step(&watch->playback);
    }
}

static void watch_draw(void *scene, Canvas *canvas)
{
    const Watch *watch = scene;
    const Replay *replay = watch->show == SHOW_BOT ? nullptr : watch->playback.replay;
    const Game *game = replay ? &watch->playback.game : &watch->demo.game;
    const char *who = !replay ? "The bot" : replay->nickname[0] ? replay->nickname : "A guest";
    picture_draw(canvas, game, (PictureExtras){});

    static const char *const NAMES[] = {
        [SHOW_BOT] = "bot", [SHOW_REPLAY] = "replay", [SHOW_LIVE] = "live"};
    Hud hud = {.name = NAMES[watch->show], .hints = KEYS};
    hud_add_state(&hud, "%s", replay ? who : "nobody is running just now");
    if (replay && watch->show == SHOW_REPLAY) hud_add_state(&hud, "%u m", replay->score);
    if (replay) hud_add_state(&hud, "seed %s", replay->seed.text);
    screens_draw_hud(canvas, hud, game, 0, nullptr);
    if (game_ticks_over(game) >= PICTURE_PAUSE_TICKS) screens_draw_epitaph(canvas, game, who);
}

static void watch_destroy(void *scene)
{
    Watch *watch = scene;
    playback_free(&watch->playback);
    free(watch);
}

const SceneType WATCH_SCENE = {
    .name = "watch",
    .title = "Live runs and replays",
    .about = "Look on as others run the rooftops, or replay the best runs.",
    .previews = true,
    .keys = KEYS,
    .unseeded = true,
    .create = watch_create,
    .event = watch_event,
    .reply = watch_reply,
    .step = watch_step,
    .draw = watch_draw,
    .destroy = watch_destroy,
};
