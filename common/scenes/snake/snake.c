/* Snake: the keys, the clock and the scores around its rules. */
#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/scenes/hud.h"
#include "common/scenes/scores/ending.h"
#include "common/scenes/snake/field.h"

#define SNAKE_GAME "snake"
#define SNAKE_UNIT " points"

enum {
    TURNS_MAX = 3,    /* that wait for their moves */
    MERCY_TICKS = 14, /* for which a fatal move waits, in case a turn is on its way */
    DEAF_TICKS = 72,  /* after the end, so that keys meant for the game do not type or restart */
    LEAST_SAVED_POINTS = 3 * APPLE_POINTS,
    /* A byte of a replay is a heading in its top two bits, and how many moves went that way. */
    TAPE_HEADING_SHIFT = 6,
};

static_assert(FIELD_COLS < 1 << TAPE_HEADING_SHIFT, "a straight run fits in a byte");

typedef enum { PHASE_READY, PHASE_PLAYING, PHASE_ENDING } Phase;

typedef struct {
    SceneSetup setup;
    Phase phase;
    Serpent serpent;
    Heading turns[TURNS_MAX];
    int turn_count;
    int wait_ticks; /* until the next move, or until the ending listens */
    bool reprieved; /* this move has had its mercy */
    uint32_t ticks;
    Buffer tape;
    Keeper keeper;
} Snake;

static void start(Snake *snake, Phase phase)
{
    serpent_start(&snake->serpent, snake->setup.seed.value);
    buffer_free(&snake->tape);
    snake->phase = phase;
    snake->ticks = snake->turn_count = 0;
    snake->wait_ticks = 1;
}

static void *snake_create(const SceneSetup *setup)
{
    Snake *snake = calloc(1, sizeof *snake);
    if (!snake) return nullptr;
    snake->setup = *setup;
    start(snake, setup->unattended ? PHASE_PLAYING : PHASE_READY);
    if (!setup->unattended)
        keeper_open(&snake->keeper, setup->outbox, SNAKE_GAME, LEAST_SAVED_POINTS);
    return snake;
}

static void finish(Snake *snake)
{
    snake->phase = PHASE_ENDING;
    snake->wait_ticks = DEAF_TICKS;
    if (snake->setup.unattended) return;
    Replay heading = {.game = SNAKE_GAME,
                      .rules = SNAKE_RULES,
                      .seed = snake->setup.seed,
                      .score = snake->serpent.score,
                      .ticks = snake->ticks,
                      .finished = true};
    keeper_finish(&snake->keeper, replay_from(&heading, &snake->tape), UINT32_MAX);
}

static void record(Buffer *tape, Heading heading)
{
    uint8_t *last = tape->size ? tape->bytes + tape->size - 1 : nullptr;
    if (last && *last >> TAPE_HEADING_SHIFT == heading)
        ++*last;
    else
        buffer_append(tape, &(uint8_t){heading << TAPE_HEADING_SHIFT | 1}, 1);
}

static void move(Snake *snake)
{
    Serpent *serpent = &snake->serpent;
    Heading heading = snake->turn_count ? snake->turns[0] : serpent->heading;
    if (snake->setup.unattended) heading = serpent_advice(serpent);
    snake->reprieved = !snake->reprieved && !serpent_can_move(serpent, heading);
    if (snake->reprieved) {
        snake->wait_ticks = MERCY_TICKS;
        return;
    }
    if (snake->turn_count)
        memmove(snake->turns, snake->turns + 1, (size_t)--snake->turn_count * sizeof *snake->turns);
    record(&snake->tape, heading);
    serpent_move(serpent, heading);
    snake->wait_ticks = serpent_move_ticks(serpent);
    if (serpent->over || snake->tape.size == REPLAY_INPUTS_MAX) finish(snake);
}

static void snake_step(void *scene)
{
    Snake *snake = scene;
    keeper_step(&snake->keeper);
    if (snake->phase == PHASE_PLAYING) {
        snake->ticks++;
        if (--snake->wait_ticks == 0) move(snake);
    } else if (snake->phase == PHASE_ENDING && snake->wait_ticks) {
        if (--snake->wait_ticks == 0 && snake->setup.unattended) start(snake, PHASE_PLAYING);
    }
}

/* A turn is across the one before it, so neither a reversal nor a held key counts. */
static void steer(Snake *snake, Heading heading)
{
    Heading last = snake->turn_count ? snake->turns[snake->turn_count - 1] : snake->serpent.heading;
    if ((heading + last) % 2 && snake->turn_count < TURNS_MAX) {
        snake->turns[snake->turn_count++] = heading;
        if (snake->reprieved && serpent_can_move(&snake->serpent, snake->turns[0]))
            snake->wait_ticks = 1;
    }
}

static void snake_event(void *scene, const InputEvent *event)
{
    static const uint32_t ARROWS[HEADING_COUNT] = {KEY_UP, KEY_RIGHT, KEY_DOWN, KEY_LEFT};
    Snake *snake = scene;
    if (snake->setup.unattended || input_is_mouse(event) || event->action == INPUT_RELEASE) return;
    uint32_t key = event->key;
    if (snake->phase == PHASE_ENDING) {
        if (snake->wait_ticks) return;
        bool naming = snake->keeper.state == SAVE_NAMING;
        if (naming) keeper_type(&snake->keeper, event);
        if (key == ' ' || (key == KEY_ENTER && !naming)) start(snake, PHASE_READY);
    } else if (key == ' ' || key == KEY_ENTER) {
        snake->phase = PHASE_PLAYING;
    }
    for (Heading heading = 0; heading < HEADING_COUNT && snake->phase != PHASE_ENDING; heading++)
        if (input_arrow(key) == ARROWS[heading]) {
            snake->phase = PHASE_PLAYING;
            steer(snake, heading);
        }
}

static void snake_reply(void *scene, const Reply *reply)
{
    keeper_reply(&((Snake *)scene)->keeper, reply);
}

static void draw_ending(const Snake *snake, Canvas *canvas)
{
    static const EndingKeys KEYS = {
        .again = {"Space plays again   n takes a new seed", "Space plays again", LABEL_INK},
        .save_and_again = {"Enter saves   Space saves and plays again", "Enter saves", LABEL_DIM},
    };
    Card card = {.unit = SNAKE_UNIT, .score = snake->serpent.score, .score_color = LABEL_INK};
    card_add(&card, LABEL_DIM, "%d squares long", snake->serpent.length);
    ending_draw(&card, canvas, &snake->keeper, &KEYS, true);
}

static void draw_hud(const Snake *snake, Canvas *canvas)
{
    Hud hud = {};
    hud_set_score(&hud, snake->serpent.score, SNAKE_UNIT, snake->keeper.standings.personal_best);
    hud_draw(canvas, &hud);
}

static void snake_draw(void *scene, Canvas *canvas)
{
    const Snake *snake = scene;
    field_draw(canvas, &snake->serpent);
    if (snake->phase == PHASE_ENDING && !snake->wait_ticks)
        draw_ending(snake, canvas);
    else
        draw_hud(snake, canvas);
    if (snake->phase != PHASE_READY) return;
    Card card = {};
    card_add(&card, LABEL_ACCENT, "S N A K E");
    card_add(&card, LABEL_INK, "%s", card_pick(canvas, "Arrows steer   p pauses", "Arrows steer"));
    card_draw_high(&card, canvas);
    ending_draw_save(canvas, &snake->keeper);
}

static SceneStatus snake_status(const void *scene)
{
    const Snake *snake = scene;
    bool counting =
        snake->phase == PHASE_PLAYING || (snake->phase == PHASE_ENDING && snake->wait_ticks);
    return (SceneStatus){.still = !counting && snake->keeper.state != SAVE_SENT,
                         .still_ticks = counting ? snake->wait_ticks : 0,
                         .typing = snake->keeper.state == SAVE_NAMING,
                         .playing = snake->phase == PHASE_PLAYING};
}

static void snake_destroy(void *scene)
{
    Snake *snake = scene;
    /* A game that is cut off counts as it stands. */
    if (snake->phase != PHASE_ENDING && snake->serpent.score) finish(snake);
    keeper_close(&snake->keeper);
    buffer_free(&snake->tape);
    free(snake);
}

const SceneType SNAKE_SCENE = {
    .name = SNAKE_GAME,
    .title = "Snake, with a leaderboard",
    .about = "Every apple makes you longer and faster. Gold does not wait.",
    .keys = (const KeyHelp[]){{"Arrows", "steer"}, {"Space", "start, or play again"}, {}},
    .is_game = true,
    .previews = true,
    .create = snake_create,
    .event = snake_event,
    .reply = snake_reply,
    .step = snake_step,
    .draw = snake_draw,
    .status = snake_status,
    .destroy = snake_destroy,
};
