#include "tests/support/runner.h"

#include <stdlib.h>
#include <string.h>

#include "common/scenes/run/bot.h"
#include "common/scenes/table.h"

enum { COLS = 120, ROWS = 40 };

Seed runner_seed(const char *text)
{
    Seed seed;
    Error error;
    if (!seed_parse(&seed, text, &error)) abort();
    return seed;
}

void runner_play_to(Attempt *attempt, uint32_t metres)
{
    Bot bot = {.style = BOT_HOLDS};
    while (game_score(&attempt->live) < metres && !attempt_is_over(attempt)) {
        unsigned buttons = bot_play(&bot, &attempt->live);
        if (buttons) attempt_button(attempt, buttons, 0);
        attempt_step(attempt);
    }
}

Replay *runner_replay(const char *seed, uint32_t metres, const char *nickname)
{
    Attempt attempt = {};
    attempt_start(&attempt, runner_seed(seed));
    runner_play_to(&attempt, metres);
    while (!attempt_is_over(&attempt)) attempt_step(&attempt);
    Replay *replay = attempt_replay(&attempt, nickname);
    attempt_free(&attempt);
    return replay;
}

static void take_requests(Rig *rig)
{
    for (int i = 0; i < rig->outbox.count; i++) {
        Request request = rig->outbox.requests[i];
        free(rig->last[request.kind].replay);
        rig->last[request.kind] = request;
        rig->counts[request.kind]++;
    }
    rig->outbox.count = 0;
}

void rig_open(Rig *rig, const char *scene, const char *seed)
{
    Error error;
    *rig = (Rig){.type = scene_find(scene, &error)};
    rig->scene =
        rig->type->create(&(SceneSetup){.seed = runner_seed(seed), .outbox = &rig->outbox});
    take_requests(rig);
}

void rig_leave(Rig *rig)
{
    if (rig->scene) rig->type->destroy(rig->scene);
    rig->scene = nullptr;
    take_requests(rig);
}

void rig_free(Rig *rig)
{
    rig_leave(rig);
    canvas_free(&rig->canvas);
    for (int kind = 0; kind <= REQUEST_SPECTATE; kind++) free(rig->last[kind].replay);
}

void rig_step(Rig *rig, int ticks)
{
    while (ticks-- > 0) {
        rig->type->step(rig->scene);
        take_requests(rig);
    }
}

void rig_event(Rig *rig, InputEvent event)
{
    rig->type->event(rig->scene, &event);
    take_requests(rig);
}

void rig_press(Rig *rig, uint32_t key)
{
    rig_event(rig, (InputEvent){.key = key});
}

void rig_reply(Rig *rig, Reply reply)
{
    rig->type->reply(rig->scene, &reply);
    take_requests(rig);
}

void rig_draw(Rig *rig, int cols, int rows, Look look)
{
    if (!canvas_begin(&rig->canvas, cols, rows, look)) abort();
    rig->type->draw(rig->scene, &rig->canvas);
}

bool rig_shows(Rig *rig, const char *words)
{
    rig_draw(rig, COLS, ROWS, (Look){COLORS_TRUE, GLYPHS_BLOCKS});
    for (int row = 0; row < ROWS; row++) {
        char line[COLS + 1] = "";
        for (int col = 0; col < COLS; col++) {
            char letter = rig->canvas.text[row * COLS + col].letter;
            line[col] = letter ? letter : ' ';
        }
        if (strstr(line, words)) return true;
    }
    return false;
}
