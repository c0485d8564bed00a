/* The rooftop runner: its title, the run, and the ending. */
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/run/controls.h"
#include "common/scenes/run/picture.h"
#include "common/scenes/run/screens.h"
#include "common/scenes/scene.h"
#include "common/scenes/scores/ending.h"

enum {
    GHOST_LEAD_TICKS = 26, /* or it would hide behind the runner */
    BROADCAST_TICKS = TICKS_PER_SECOND / 4,
    NOTICE_TICKS = 2 * TICKS_PER_SECOND,
    LEAST_SAVED_METRES = 100,
    HINT_BELOW_METRES = 200,

    /* Keys that were meant for the run must not dismiss its ending or type a nickname. So the
     * ending listens only after a moment, and after a lull in the keys. */
    DEAF_TICKS = 24,
    LULL_TICKS = 30,
    PROMPT_LULL_TICKS = 54,
    IMPATIENCE_TICKS = 110, /* from then on, steady tapping does restart */
};

static_assert((int)PICTURE_PAUSE_TICKS == (int)REWIND_TICKS, "blood shows when the death is final");

typedef enum { PHASE_TITLE, PHASE_RUNNING, PHASE_ENDING } Phase;

typedef struct {
    SceneSetup setup;
    Phase phase;
    int64_t tick;
    int64_t ended_at, listens_at;
    Demo demo;
    Attempt attempt;
    Controls controls;
    bool jumped_with[128]; /* by ASCII key, in this run */
    Playback ghost;
    Keeper keeper;
} Run;

static void *run_create(const SceneSetup *setup)
{
    Run *run = calloc(1, sizeof *run);
    if (!run) return nullptr;
    run->setup = *setup;
    demo_start(&run->demo, setup->seed.value);
    if (setup->unattended) return run;
    keeper_open(&run->keeper, setup->outbox, RUN_GAME, LEAST_SAVED_METRES);
    outbox_post(setup->outbox, (Request){.kind = REQUEST_GHOST,
                                         .game = RUN_GAME,
                                         .rules = RUN_RULES,
                                         .seed = setup->seed});
    return run;
}

static uint32_t course_best(const Run *run)
{
    return run->ghost.replay ? run->ghost.replay->score : 0;
}

static void offer_ghost(Run *run, const Replay *replay)
{
    if (replay && replay->seed.value == run->setup.seed.value && replay->score > course_best(run))
        playback_load(&run->ghost, replay);
}

static void broadcast(Run *run)
{
    Replay *replay = attempt_replay(&run->attempt, run->keeper.standings.nickname);
    if (replay)
        outbox_post(run->setup.outbox,
                    (Request){.kind = REQUEST_BROADCAST, .game = RUN_GAME, .replay = replay});
}

static void start(Run *run)
{
    run->phase = PHASE_RUNNING;
    memset(run->jumped_with, 0, sizeof run->jumped_with);
    attempt_start(&run->attempt, run->setup.seed);
    if (run->ghost.replay) playback_rewind(&run->ghost);
}

static void wait_for_lull(Run *run)
{
    int lull = run->keeper.state == SAVE_NAMING ? PROMPT_LULL_TICKS : LULL_TICKS;
    run->listens_at = MAX(run->listens_at, run->controls.tick + lull);
}

static void finish(Run *run)
{
    run->phase = PHASE_ENDING;
    broadcast(run);
    uint32_t to_beat = course_best(run);
    Replay *replay = attempt_replay(&run->attempt, "you");
    if (replay && replay->score >= LEAST_SAVED_METRES) offer_ghost(run, replay);
    keeper_finish(&run->keeper, replay, to_beat);

    run->ended_at = run->tick;
    run->listens_at = run->tick + DEAF_TICKS;
    wait_for_lull(run);
    /* The last key may still be down, with its repeats yet to begin. */
    if (!run->controls.releases)
        run->listens_at = MAX(run->listens_at, run->controls.tick + REPEAT_DELAY_TICKS + 1);
}

static bool is_listening(const Run *run)
{
    return run->phase == PHASE_ENDING && run->tick >= run->listens_at;
}

/* A quick typist starts before the lull. A key that never jumped may begin a nickname, which a
 * space then shows to have been mashing after all. */
static void type_early(Run *run, const InputEvent *event)
{
    bool begun = run->keeper.typed[0];
    bool begins = text_is_printable(event->key) && !run->jumped_with[event->key];
    if (event->key == ' ')
        memset(run->keeper.typed, 0, sizeof run->keeper.typed);
    else if (begun || begins)
        keeper_type(&run->keeper, event);
}

static void press_at_ending(Run *run, const InputEvent *event)
{
    bool repeat = controls_note(&run->controls, event, run->tick);
    bool naming = run->keeper.state == SAVE_NAMING;
    bool impatient = !naming && !repeat && run->tick - run->ended_at >= IMPATIENCE_TICKS;
    if (!is_listening(run) && !impatient) {
        if (naming) type_early(run, event);
        wait_for_lull(run);
    } else if (naming) {
        keeper_type(&run->keeper, event);
        if (event->key == ' ') start(run);
    } else if (!repeat) {
        start(run);
    }
}

static SceneStatus run_status(const void *scene)
{
    const Run *run = scene;
    bool at_rest = is_listening(run) && game_ticks_over(&run->attempt.live) > PICTURE_STILL_TICKS;
    return (SceneStatus){.still = at_rest && run->keeper.state != SAVE_SENT,
                         .typing = run->keeper.state == SAVE_NAMING,
                         .playing = run->phase == PHASE_RUNNING};
}

static void run_event(void *scene, const InputEvent *event)
{
    Run *run = scene;
    if (run->setup.unattended || input_is_mouse(event)) return;
    bool erases =
        event->action == INPUT_REPEAT && event->key == KEY_BACKSPACE && run_status(run).typing;
    if (run->phase == PHASE_RUNNING) {
        if (text_is_printable(event->key)) run->jumped_with[event->key] = true;
        controls_play(&run->controls, event, run->tick, &run->attempt);
    } else if (run->phase == PHASE_ENDING && (event->action == INPUT_PRESS || erases)) {
        press_at_ending(run, event);
    } else if (event->action == INPUT_PRESS && event->key == KEY_BACKSPACE) {
        run->keeper.renaming = !run->keeper.renaming;
    } else if (event->action == INPUT_PRESS) {
        controls_note(&run->controls, event, run->tick);
        start(run);
    }
}

static void run_reply(void *scene, const Reply *reply)
{
    Run *run = scene;
    if (reply->kind == REQUEST_GHOST) offer_ghost(run, reply->replay);
    keeper_reply(&run->keeper, reply);
}

static void run_step(void *scene)
{
    Run *run = scene;
    run->tick++;
    keeper_step(&run->keeper);
    if (run->phase == PHASE_TITLE) {
        demo_step(&run->demo);
        return;
    }
    attempt_step(&run->attempt);
    if (run->phase != PHASE_RUNNING) return;
    while (run->ghost.replay && run->ghost.game.tick < run->attempt.live.tick + GHOST_LEAD_TICKS)
        playback_step(&run->ghost);
    if (attempt_is_over(&run->attempt))
        finish(run);
    else if (run->attempt.live.tick % BROADCAST_TICKS == 0)
        broadcast(run);
}

static void run_draw(void *scene, Canvas *canvas)
{
    const Run *run = scene;
    const Keeper *keeper = &run->keeper;
    const Game *game = run->phase == PHASE_TITLE ? &run->demo.game : &run->attempt.live;
    bool haunted = run->phase == PHASE_RUNNING && run->ghost.replay;
    picture_draw(
        canvas, game,
        (PictureExtras){.ghost = haunted ? &run->ghost : nullptr,
                        .under_title = run->phase == PHASE_TITLE && !run->setup.unattended});
    if (run->setup.unattended) {
        screens_draw_hud(canvas, (Hud){}, game, 0, nullptr);
    } else if (run->phase == PHASE_TITLE) {
        screens_draw_title(canvas, keeper, run->setup.daily);
    } else if (run->phase == PHASE_ENDING) {
        screens_draw_ending(canvas, game, keeper, is_listening(run));
    } else {
        screens_draw_hud(canvas, (Hud){}, game, keeper->standings.personal_best, run->ghost.replay);
        if (game->tick >= NOTICE_TICKS) return;
        ending_draw_save(canvas, keeper);
        if (keeper->standings.personal_best < HINT_BELOW_METRES)
            screens_draw_hint(canvas, run->controls.releases);
    }
}

static void run_destroy(void *scene)
{
    Run *run = scene;
    /* A run cut off by a slip of the finger or a dropped link goes on to its end, and counts. */
    if (run->phase == PHASE_RUNNING) {
        while (!attempt_is_over(&run->attempt)) attempt_step(&run->attempt);
        finish(run);
    }
    keeper_close(&run->keeper);
    playback_free(&run->ghost);
    attempt_free(&run->attempt);
    free(run);
}

static const KeyHelp KEYS[] = {
    {"Space", "jump; so does any free key"},
    {"Down", "hop, or cut a jump short"},
    {"Backspace", "new nickname, at the title"},
    {},
};

const SceneType RUN_SCENE = {
    .name = RUN_GAME,
    .title = "Rooftop runner",
    .about = "One button, one course a day, and the ghost of its best run to beat.",
    .previews = true,
    .keys = KEYS,
    .daily = true,
    .is_game = true,
    .wants_key_releases = true,
    .create = run_create,
    .event = run_event,
    .reply = run_reply,
    .step = run_step,
    .draw = run_draw,
    .status = run_status,
    .destroy = run_destroy,
};
