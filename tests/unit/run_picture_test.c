/* The runner's picture at every size and look, and the sprites that it is made of. */
#include "tests/support/unit.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/canvas/draw.h"
#include "common/scenes/run/bot.h"
#include "common/scenes/run/picture.h"
#include "common/scenes/run/view.h"
#include "tests/support/runner.h"

enum { UNPAINTED = 1 << 30 };

static const Look FINE = {COLORS_TRUE, GLYPHS_BLOCKS};
static const int SIZES[][2] = {{20, 8},   {60, 16},  {80, 24}, {120, 40},
                               {240, 70}, {400, 12}, {21, 120}};

static int count_of(const Canvas *canvas, Color color)
{
    int count = 0;
    for (int i = 0; i < canvas->width * canvas->height; i++) count += canvas->pixels[i] == color;
    return count;
}

static int letters_in(const Canvas *canvas, Color color)
{
    int count = 0;
    for (int i = 0; i < canvas->cols * canvas->rows; i++) count += canvas->text[i].fg == color;
    return count;
}

static void begin_unpainted(Canvas *canvas, int cols, int rows, Look look)
{
    assert_true(canvas_begin(canvas, cols, rows, look));
    draw_fill_rect(canvas, 0, 0, canvas->width, canvas->height, UNPAINTED);
}

static void every_size_shows_the_same_stretch_of_course(void **)
{
    Canvas canvas = {};
    Demo demo;
    demo_start(&demo, 1);
    while (game_score(&demo.game) < 100) demo_step(&demo);
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        assert_true(canvas_begin(&canvas, SIZES[i][0], SIZES[i][1], FINE));
        View view = view_make(&canvas, &demo.game);
        assert_in_range(view_x(&view, demo.game.x + SIGHT_AHEAD), canvas.width - 2 * CELL_WIDTH,
                        canvas.width + CELL_WIDTH);
        assert_in_range(view_y(&view, ROOF_HIGHEST, ROOF_HIGHEST + 48 * UNIT), 0, canvas.height);
    }
    canvas_free(&canvas);
}

static void every_pixel_is_painted_and_the_runner_is_vital_at_any_size_and_look(void **)
{
    Canvas canvas = {};
    Random random = {1};
    for (int i = 0; i < 300; i++) {
        Game game;
        game_start(&game, (uint64_t)i);
        Bot bot = {.wobble_ticks = i % 24, .random = random};
        for (int ticks = i % 96 ? random_between(&random, 0, 9000) : RUN_TICKS_MAX;
             ticks && game_ticks_over(&game) < i; ticks--)
            game_step(&game, bot_play(&bot, &game));
        Look look = {random_between(&random, 0, COLORS_COUNT - 1),
                     random_between(&random, 0, GLYPHS_COUNT - 1)};
        const int *size = SIZES[i % COUNT_OF(SIZES)];
        bool odd = i % 5 == 0;
        begin_unpainted(&canvas, odd ? 1 + i / 2 : size[0], odd ? 1 + i % 37 : size[1], look);
        picture_draw(&canvas, &game, (PictureExtras){});
        assert_int_equal(count_of(&canvas, UNPAINTED), 0);
        if (odd || game.fate != FATE_RUNNING || game.y < ROOF_LOWEST) continue;
        if (typeset_suits(look))
            assert_true(letters_in(&canvas, palette_at(0, look).paints->runner));
        else
            assert_true(count_of(&canvas, palette_at(0, look).paints->runner | COLOR_VITAL));
    }
    canvas_free(&canvas);
}

static void drawing_at_any_size_leaves_the_run_as_it_is(void **)
{
    Rig rigs[2];
    for (int drawn = 0; drawn < 2; drawn++) {
        Rig *rig = &rigs[drawn];
        rig_open(rig, "run", "5");
        rig_step(rig, 1);
        for (size_t i = 0; i < 60; i++) {
            const int *size = SIZES[i % COUNT_OF(SIZES)];
            if (drawn) rig_draw(rig, size[0], size[1], FINE);
            if (i % 3 == 1) rig_press(rig, ' ');
            rig_step(rig, 40);
        }
    }
    const Replay *first = rigs[0].last[REQUEST_BROADCAST].replay,
                 *second = rigs[1].last[REQUEST_BROADCAST].replay;
    assert_int_equal(first->score, second->score);
    assert_int_equal(first->ticks, second->ticks);
    assert_int_equal(first->finished, second->finished);
    assert_int_equal(first->input_size, second->input_size);
    assert_memory_equal(first->inputs, second->inputs, first->input_size);
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
}

static const Sprite CORNERS = SPRITE(4, "#... ....", "...+ .o..");

/* The first row of pixels of each row of dots, as the letters of a sprite. */
static void assert_drawn(Look look, SpritePlace place, const char *expected)
{
    Canvas canvas = {};
    begin_unpainted(&canvas, 2, 1, look);
    memcpy(place.inks, (Color[]){'#', '+', 'o'}, sizeof place.inks);
    sprite_draw(&canvas, &CORNERS, &place);
    char letters[9] = "";
    for (int i = 0; i < 8; i++) {
        Color pixel = canvas.pixels[i / 4 * DOT_HEIGHT * canvas.width + i % 4];
        letters[i] = pixel == UNPAINTED ? '.' : (char)pixel;
    }
    assert_string_equal(letters, expected);
    canvas_free(&canvas);
}

static void a_sprite_is_drawn_as_it_is_written_and_clips(void **)
{
    assert_drawn(FINE, (SpritePlace){.width = 4, .height = 4}, "#......+");
    assert_drawn(FINE, (SpritePlace){.width = 4, .height = 4, .frame = 1}, ".....o..");
    assert_drawn(FINE, (SpritePlace){.width = 4, .height = 4, .turned = true}, "+......#");
    assert_drawn(FINE, (SpritePlace){.width = 4, .height = 4, .x = -3, .y = -2}, "+.......");
    assert_drawn(FINE, (SpritePlace){.width = 8, .height = 8, .x = 1}, ".##..##.");
}

static void a_sprite_keeps_thin_lines_where_dots_are_coarse(void **)
{
    assert_drawn((Look){COLORS_TRUE, GLYPHS_HALF}, (SpritePlace){.width = 4, .height = 4, .x = 1},
                 "##....++");
    assert_drawn(FINE, (SpritePlace){.width = 2, .height = 2}, "#+......");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_shows_the_same_stretch_of_course),
        cmocka_unit_test(every_pixel_is_painted_and_the_runner_is_vital_at_any_size_and_look),
        cmocka_unit_test(drawing_at_any_size_leaves_the_run_as_it_is),
        cmocka_unit_test(a_sprite_is_drawn_as_it_is_written_and_clips),
        cmocka_unit_test(a_sprite_keeps_thin_lines_where_dots_are_coarse),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
