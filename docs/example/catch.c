/* A whole game: catch the ball with the bat. */
#include <stdlib.h>

#include "common/base/numbers.h"
#include "common/base/random.h"
#include "common/canvas/pen.h"
#include "common/scenes/hud.h"

enum { WIDTH = 160, HEIGHT = 96, BAT_Y = 84, BAT_REACH = 14, BAT_STEP = 8 };

static const KeyHelp KEYS[] = {{"Left, Right", "move the bat"}, {}};

typedef struct {
    Random random;
    int bat_x, ball_x, ball_y, score;
} Catch;

static void *create(const SceneSetup *setup)
{
    Catch *game = malloc(sizeof *game);
    if (game) *game = (Catch){random_start(setup->seed.value, 0), WIDTH / 2, WIDTH / 2, 0, 0};
    return game;
}

static void event(void *scene, const InputEvent *input)
{
    Catch *game = scene;
    uint32_t key = input_arrow(input->key);
    int way = (key == KEY_RIGHT) - (key == KEY_LEFT);
    game->bat_x = CLAMP(game->bat_x + way * BAT_STEP, 0, WIDTH);
}

static void step(void *scene)
{
    Catch *game = scene;
    if (++game->ball_y < BAT_Y) return;
    game->score += abs(game->ball_x - game->bat_x) <= BAT_REACH;
    game->ball_x = random_between(&game->random, 0, WIDTH);
    game->ball_y = -HEIGHT;
}

static void draw(void *scene, Canvas *canvas)
{
    const Catch *game = scene;
    Pen pen;
    pen_start(&pen, canvas);
    pen_scale(&pen, (float)canvas->width / WIDTH, (float)canvas->height / HEIGHT);
    pen_clear_rect(&pen, 0, 0, WIDTH, HEIGHT);
    pen_fill_rect(&pen, game->bat_x - BAT_REACH, BAT_Y, 2 * BAT_REACH, 4);
    pen.style.fill = 0xFFD166;
    pen_fill_circle(&pen, game->ball_x, game->ball_y, 5);

    Hud hud = {.hints = KEYS};
    hud_set_score(&hud, (uint32_t)game->score, " caught", 0);
    hud_draw(canvas, &hud);
}

const SceneType CATCH_SCENE = {
    .name = "catch",
    .title = "Catch the ball",
    .keys = KEYS,
    .is_game = true,
    .create = create,
    .event = event,
    .step = step,
    .draw = draw,
    .destroy = free,
};
