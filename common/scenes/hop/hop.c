/* A small platformer: level after level of coins, pits, spikes and beetles. */
#include <stdio.h>
#include <stdlib.h>

#include "common/scenes/hop/pad.h"
#include "common/scenes/hop/scenery.h"
#include "common/scenes/hud.h"
#include "common/scenes/scores/card.h"

enum { DEAF_TICKS = TICKS_PER_SECOND }; /* after the goal, so that a late jump starts nothing */

typedef enum { PHASE_READY, PHASE_PLAYING, PHASE_WON } Phase;

typedef struct {
    SceneSetup setup;
    Phase phase;
    int deaf_ticks;
    Level level;
    Hero hero;
    Pad pad;
} Hop;

static void start(Hop *hop, int number)
{
    level_generate(&hop->level, hop->setup.seed.value, number);
    hero_start(&hop->hero, &hop->level);
    hop->phase = hop->setup.unattended ? PHASE_PLAYING : PHASE_READY;
}

static void *hop_create(const SceneSetup *setup)
{
    Hop *hop = calloc(1, sizeof *hop);
    if (!hop) return nullptr;
    hop->setup = *setup;
    start(hop, 1);
    return hop;
}

static void hop_event(void *scene, const InputEvent *event)
{
    Hop *hop = scene;
    if (input_is_mouse(event)) return;
    if (event->action == INPUT_PRESS && hop->phase == PHASE_WON) {
        if (!hop->deaf_ticks && (event->key == ' ' || event->key == KEY_ENTER))
            start(hop, hop->level.number + 1);
        return;
    }
    if (event->action == INPUT_PRESS) hop->phase = PHASE_PLAYING;
    pad_event(&hop->pad, event);
}

static void hop_step(void *scene)
{
    Hop *hop = scene;
    Hero *hero = &hop->hero;
    if (hop->deaf_ticks && --hop->deaf_ticks == 0 && hop->setup.unattended)
        start(hop, hop->level.number + 1);
    if (hop->phase != PHASE_PLAYING) return;
    if (hop->setup.unattended)
        hop->pad.intent =
            (Intent){.run = 1,
                     .jump = hero->tick % ADVICE_TICKS == 0 && hero_should_jump(hero, &hop->level)};
    hero_step(hero, &hop->level, &hop->pad.intent);
    pad_step(&hop->pad);
    /* With no release to come, the hero would run off from the flag by itself. */
    if ((hero->hurt || hero->won) && !hop->pad.releases) hop->pad.intent.run = 0;
    if (!hero->won) return;
    hop->phase = PHASE_WON;
    hop->deaf_ticks = DEAF_TICKS;
}

static void draw_card(const Hop *hop, Canvas *canvas)
{
    const Hero *hero = &hop->hero;
    Card card = {};
    if (hop->phase == PHASE_WON) {
        card_add(&card, LABEL_ACCENT, hero->coins == hop->level.coins ? "Every coin!" : "Made it!");
        card_add(&card, LABEL_DIM, "%.1f s, %d %s", (double)hero->tick / TICKS_PER_SECOND,
                 hero->falls, hero->falls == 1 ? "fall" : "falls");
        card_add(&card, LABEL_INK, "%s",
                 card_pick(canvas, "Space starts the next level", "Space goes on"));
    } else {
        card_add(&card, LABEL_ACCENT, "H O P");
        card_add(&card, LABEL_INK, "%s",
                 card_pick(canvas, "Left, Right run   Space jumps", "Space jumps"));
        if (!hop->pad.releases)
            card_add(&card, LABEL_DIM, "%s",
                     card_pick(canvas, "If you keep running, Down stops you", "Down stops"));
    }
    card_draw_high(&card, canvas);
}

static void hop_draw(void *scene, Canvas *canvas)
{
    const Hop *hop = scene;
    scenery_draw(canvas, &hop->level, &hop->hero);
    char level[24];
    snprintf(level, sizeof level, "level %d", hop->level.number);
    Hud hud = {.name = level};
    snprintf(hud.score, sizeof hud.score, "$ %d/%d", hop->hero.coins, hop->level.coins);
    hud_draw(canvas, &hud);
    if (hop->phase != PHASE_PLAYING && !hop->setup.unattended) draw_card(hop, canvas);
}

static SceneStatus hop_status(const void *scene)
{
    const Hop *hop = scene;
    return (SceneStatus){.still = hop->phase != PHASE_PLAYING && !hop->deaf_ticks,
                         .playing = hop->phase == PHASE_PLAYING};
}

static const KeyHelp KEYS[] = {
    {"Left, Right", "run"},
    {"Space, Up", "jump; land on beetles"},
    {"Down", "stop, or cut a jump short"},
    {},
};

const SceneType HOP_SCENE = {
    .name = "hop",
    .title = "A small platformer",
    .about = "Coins, springs, spikes and beetles. Every level can be finished.",
    .keys = KEYS,
    .is_game = true,
    .previews = true,
    .wants_key_releases = true,
    .create = hop_create,
    .event = hop_event,
    .step = hop_step,
    .draw = hop_draw,
    .status = hop_status,
    .destroy = free,
};
